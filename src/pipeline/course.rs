//! A route as a robot drives it: straight legs, on the user's floor.

use super::searched::Searched;
use super::{Options, Reading};
use crate::geometry::{Point, Quad};
use crate::robot::{Floor, corners_of, straightened};
use crate::vision::Roadway;
use crate::{Error, Setting};

/// A free-form route's legs keep this many corridors from the edge of the road, where its middle does.
const LEG_CLEARANCE: f32 = 0.2;

#[derive(Default)]
pub struct Course {
    /// Not yet rounded.
    pub waypoints: Vec<[f64; 2]>,
    /// A free-form route down the middle of its corridors, in tiles.
    pub smooth_line: Vec<Point>,
}

impl Course {
    /// None without a route.
    pub fn of(reading: &Reading, searched: &Searched, floor: &Floor) -> Option<Self> {
        let path = &searched.outcome.route.as_ref()?.path;
        let corridor_cells = reading.sight().map_or(1.0, |sight| sight.corridor_cells);
        let [before, beyond] = [(0, path[0]), (1, path[path.len() - 1])]
            .map(|(end, cell)| searched.doors[end].map(|door| door.beyond(cell.centre())));
        let (corners, smooth_line) = if reading.free_sight().is_some() {
            let roadway = Roadway::of(searched.query(reading.maze()).maze, corridor_cells);
            let line = roadway.centred(path);
            // A clearance has narrowed the road by as much already.
            let at = path[0].centre();
            let tile = floor.distance(floor.place(at), at + Point::new(1.0, 0.0));
            let narrowing = searched.narrowed.as_ref().map_or(0.0, |(radius, _)| radius / tile) as f32;
            let legs = straightened(&line, &roadway, LEG_CLEARANCE * corridor_cells - narrowing);
            (before.into_iter().chain(legs).chain(beyond).collect(), line)
        } else {
            (corners_of(before.into_iter().chain(path.iter().map(|cell| cell.centre())).chain(beyond)), Vec::new())
        };
        Some(Self { waypoints: corners.into_iter().map(|corner| floor.place(corner)).collect(), smooth_line })
    }
}

/// The units that the options ask for.
pub fn floor(reading: &Reading, options: &Options) -> Result<Floor, Error> {
    let cells = Quad::rectangle(reading.maze().cols() as f32, reading.maze().rows() as f32);
    let scaled =
        |corners: Quad| corners.0.map(|corner| corner.widened().map(|at| at * options.cell_size.unwrap_or(1.0)));
    let floor = match (options.world, reading.free_sight()) {
        (Some(world), Some(sight)) => Floor::new(sight.outline(), world, None),
        (Some(world), None) => Floor::new(cells, world, reading.uneven_lattice().cloned()),
        (None, Some(sight)) => Floor::new(cells, scaled(sight.placement.corners()), None),
        (None, None) => Floor::new(cells, scaled(cells), None),
    };
    floor.ok_or_else(|| Error::of_setting(Setting::World, "the maze's corners cannot be put at those points"))
}
