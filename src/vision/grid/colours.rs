//! The cells in colour, which tells markers and thumbs from walls and paper.

use image::RgbImage;

use super::cells::{Cells, to_level};
use super::edges::Edge;
use super::extent::Extent;
use super::walls::Walls;
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::raster::warp;
use crate::vision::markers::{Paper, Spot, coloured_spots, same_hue};
use crate::vision::planes::Planes;

/// Pixels to a cell. Markers are large, so this is coarse.
const SIDE: usize = 6;
/// JPEG leaves smaller specks of colour all along coloured walls.
const LEAST_PATCH_PX: f32 = 3.4;
/// Thin lines keep a colour this strong even through JPEG.
const STRONG_TINT: f32 = 60.0;

/// A patch of colour, measured in cells of the lattice.
#[derive(Clone, Copy)]
pub struct Patch {
    pub from: Point,
    pub to: Point,
    area: f32,
    pub spot: Spot,
}

impl Patch {
    pub fn centre(&self) -> Point {
        self.from.lerp(self.to, 0.5)
    }

    /// Its narrower and its wider side.
    fn sides(&self) -> (f32, f32) {
        let size = self.to - self.from;
        (size.x.min(size.y), size.x.max(size.y))
    }

    /// Unlike a wall or a route of another colour, a thing that lies on the maze is broad and fills much of its box.
    pub fn is_compact(&self, wall_cells: f32) -> bool {
        let (narrower, wider) = self.sides();
        let least = if wider <= 1.5 * narrower { 0.2 } else { (1.3 * wall_cells).clamp(0.2, 0.45) };
        self.area >= 0.35 * narrower * wider && (least..=2.5).contains(&narrower) && wider < 4.0
    }
}

pub struct Colours<'a> {
    view: &'a RgbImage,
    level: u32,
    cells: RgbImage,
    pub paper: Paper,
    wall_tint: Point,
    pub patches: Vec<Patch>,
}

impl<'a> Colours<'a> {
    pub fn sample(planes: &Planes<'a>, cells: &Cells, walls: &Walls, extent: Extent) -> Result<Self, Error> {
        let level = cells.level.min(planes.colour_level);
        let view = planes.picture.view(level)?;
        let [width, height] = walls.standing.cells().map(|cells| (cells * SIDE) as u32);
        let coarse = warp(view, (width, height), u8::MAX, to_level(&cells.placement, SIDE, level));
        let usual_colour = |standing: bool| {
            let edges = extent.inner_edges().filter(move |&edge| walls.standing[edge] == standing);
            let some = edges.step_by(1 + extent.area() / 300);
            let darkest = |edge: Edge| {
                let across = (-3..=3).map(|step| edge.at(0.0, step as f32 * 0.04));
                across
                    .max_by(|&a, &b| cells.ink_at(a).total_cmp(&cells.ink_at(b)))
                    .filter(|_| standing)
                    .unwrap_or(edge.middle())
            };
            Paper::of(some.filter_map(|edge| exact(view, level, &cells.placement, darkest(edge))))
        };
        let paper = usual_colour(false);
        let wall_tint = paper.tint(usual_colour(true).colour());
        let (spots, _) = coloured_spots(&coarse, paper, wall_tint);
        let in_cells = |x: u32, y: u32| Point::new(x as f32, y as f32) * (1.0 / SIDE as f32);
        let patches = spots.into_iter().filter(|spot| spot.piece.area > 1).map(|spot| Patch {
            from: in_cells(spot.piece.left, spot.piece.top),
            to: in_cells(spot.piece.right, spot.piece.bottom),
            area: spot.piece.area as f32 / (SIDE * SIDE) as f32,
            spot,
        });
        let patches = patches
            .filter(|patch| extent.depth_of(patch.centre()) > -1.5 && patch.sides().0 * cells.pitch_px > LEAST_PATCH_PX)
            .collect();
        Ok(Self { view, level, cells: coarse, paper, wall_tint, patches })
    }

    /// The colour near a point of the lattice.
    pub fn at(&self, at: Point) -> [u8; 3] {
        self.cells.get_pixel((at.x * SIDE as f32) as u32, (at.y * SIDE as f32) as u32).0
    }

    /// Whether the patch's colour shows at exactly this point, rather than paper or a wall.
    pub fn shows(&self, patch: &Patch, placement: &Placement, at: Point) -> bool {
        let tint = patch.spot.tint;
        exact(self.view, self.level, placement, at)
            .is_some_and(|pixel| self.paper.tint(pixel).dot(tint) > 0.5 * tint.dot(tint))
    }

    /// Where walls are strongly coloured, whether an edge is not: a seam or a shadow rather than one of them.
    pub fn lacks_the_walls_colour(&self, placement: &Placement, edge: Edge) -> bool {
        let mut across =
            (-6..=6).filter_map(|step| exact(self.view, self.level, placement, edge.at(0.0, step as f32 * 0.03)));
        self.wall_tint.length() > STRONG_TINT
            && across.all(|pixel| self.paper.tint(pixel).length() < 0.4 * self.wall_tint.length())
    }

    /// The patches that may mark an end. Many alike are a drawn route, a decoration or JPEG fringes.
    pub fn markers(&self, wall_cells: f32) -> Vec<Patch> {
        let is_common = |patch: &Patch| {
            let alike = self
                .patches
                .iter()
                .filter(|other| same_hue(patch.spot.tint, other.spot.tint) && 2.2 * other.area > patch.area);
            alike.take(3).count() == 3
        };
        let is_marker = |patch: &&Patch| {
            patch.is_compact(wall_cells) && patch.sides().1 <= 3.2 * patch.sides().0 && !is_common(patch)
        };
        self.patches.iter().filter(is_marker).take(8).copied().collect()
    }
}

fn exact(view: &RgbImage, level: u32, placement: &Placement, at: Point) -> Option<[u8; 3]> {
    let pixel = to_level(placement, 1, level)(at);
    view.get_pixel_checked(pixel.x as u32, pixel.y as u32).map(|pixel| pixel.0)
}
