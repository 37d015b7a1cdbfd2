//! Whether an arrow at an opening points in or out.

use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::raster::halve;
use crate::vision::network::DOORS;
use crate::vision::view::view;

/// The view is square, and runs outwards from left to right. The opening is this far from its left edge.
pub const DOOR_VIEW_PX: u32 = 64;
const GATE_PX: f32 = 14.0;
/// It is this many cells wide, or this share of the maze if that is more, as arrows grow with their maze.
const LEAST_CELLS: f32 = 2.8;
const SHARE: f32 = 0.22;
/// The way out is bare if a strip of this length varies by less than this.
const STRIP_PX: u32 = 40;
const LEAST_CONTRAST: u8 = 16;
/// Below this logit, the network's leanings are noise.
const NO_ARROW: f32 = -1.5;

/// The point that a pixel of the view shows: in cells outwards from the middle of the opening, and sideways.
pub fn door_view(maze_cells: f32, px: Point) -> Point {
    let side = DOOR_VIEW_PX as f32;
    (px - Point::new(GATE_PX, side / 2.0)) * (LEAST_CELLS.max(SHARE * maze_cells) / side)
}

/// The logit that an arrow points in, less the logit that one points out. `to_picture` takes the points of `door_view`.
pub fn inwardness(picture: &Picture, maze_cells: f32, to_picture: impl Fn(Point) -> Point) -> Result<f32, Error> {
    let (side, to_picture) = (DOOR_VIEW_PX as f32, |px| to_picture(door_view(maze_cells, px)));
    let strip = view(picture, (STRIP_PX, 4), |px| to_picture(px + Point::new(GATE_PX - 4.0, side / 2.0 - 2.0)))?;
    // Means along the way out, which noise does not move.
    let means = halve(&halve(&strip));
    if means.pixels().all(|pixel| (0..3).all(|i| pixel[i].abs_diff(means[(0, 0)][i]) < LEAST_CONTRAST)) {
        return Ok(0.0);
    }
    let answers = DOORS.run(picture, Point::new(side, side), to_picture)?;
    let [inwards, outwards] = [0, 1].map(|way| answers.values.iter().map(|it| it[way]).fold(NO_ARROW, f32::max));
    Ok(inwards - outwards)
}
