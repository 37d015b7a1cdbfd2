//! From the finder's phases to the place of every post. The lines follow a bent page and a wandering pen.

use super::edges::{Edge, Edges};
use super::extent::Extent;
use super::settle::{self, Sighted};
use crate::geometry::{Homography, Placement, Point, Quad};
use crate::maze::{Cell, Side};
use crate::vision::cells::{middle_of, outwards};
use crate::vision::network::probability;
use crate::vision::quantile::quantile;
use crate::vision::sighting::{FEWEST_CELLS, MOST_CELLS};
use crate::vision::survey::{Bounds, Survey};
use crate::vision::table::Table;

/// Kept round the outline, to show frames, and walls that run on: these many cells, and one more for every so many.
const MARGIN_CELLS: u32 = 2;
const CELLS_FOR_ONE_MORE: u32 = 40;
/// How much of a place's say is left one place away. Within a sharp outline, the lines need bend only a little.
const SUPPLE: f32 = 0.3;
const STIFF: f32 = 0.72;
const SETTLING_ROUNDS: usize = 6;

#[derive(Clone)]
pub struct Lattice {
    pub placement: Placement,
    /// The part that the region's outline encloses.
    pub outlined: Extent,
}

impl Lattice {
    pub fn even(outline: Quad, rows: u32, cols: u32) -> Option<Self> {
        let flat = Placement::flat(rows, cols, outline)?;
        Self::through(rows, cols, |cells| flat.to_picture(cells))
    }

    pub fn seen_in(survey: &Survey) -> Option<Self> {
        let pitch = [survey.pitch.x, survey.pitch.y];
        let [across, down] = [0, 1].map(|axis| shifts(survey, axis, pitch[axis]));
        let cells_at = |at: Point| {
            let shift = |shifts: &Table<f32>| shifts.sample(at.y - 0.5, at.x - 0.5);
            Point::new(at.x / pitch[0] + shift(&across), at.y / pitch[1] + shift(&down))
        };
        // Each side of the outline lies on the line that most of it is nearest to.
        let sides = survey.region.outline.map(|corner| survey.chart.place_of(corner)).sides();
        let line = |side: usize, axis: fn(Point) -> f32| {
            let (from, to) = sides[side];
            quantile((1..16u8).map(|step| axis(cells_at(from.lerp(to, f32::from(step) / 16.0)))), 0.5).round()
        };
        let first = Point::new(line(3, |at| at.x), line(0, |at| at.y));
        let (rows, cols) = ((line(2, |at| at.y) - first.y) as u32, (line(1, |at| at.x) - first.x) as u32);
        if rows.min(cols) < FEWEST_CELLS || rows.max(cols) > MOST_CELLS {
            return None;
        }
        let in_places = |cells: Point| Point::new(cells.x * pitch[0], cells.y * pitch[1]);
        let offset = sides[0].0 - in_places(first);
        Self::through(rows, cols, |cells| {
            let wanted = first + cells;
            let settle = |at: Point, _| at + in_places(wanted - cells_at(at)) * 0.8;
            survey.chart.pixel_at((0..SETTLING_ROUNDS).fold(in_places(wanted) + offset, settle))
        })
    }

    /// The same lattice, moved onto the walls within a part of it.
    pub fn settled(&self, edges: &Edges, part: Extent) -> Option<Self> {
        let [left, top, ..] = part.0;
        let (origin, corners) = (Point::new(left as f32, top as f32), self.placement_of(part)?.corners());
        let placed = Quad::rectangle(part.cols() as f32, part.rows() as f32).map(|corner| corner + origin);
        let plane = Homography::between(placed, corners)?;
        let sighted = |edge @ (cell, side): (Cell, Side)| {
            let Edge { wall, hidden, aside } = edges.edge(edge);
            let (middle, is_upright) =
                (middle_of(cell) + outwards(side) * 0.5, matches!(side, Side::Left | Side::Right));
            let aside = if is_upright { Point::new(aside, 0.0) } else { Point::new(0.0, aside) };
            let seen = plane.inverse().apply(self.placement.to_picture(middle + aside));
            Sighted { edge: middle, is_upright, seen, weight: probability(wall - 2.0) * probability(-hidden) }
        };
        let walls: Vec<Sighted> = part.edges().filter(|&edge| edges.edge(edge).wall > 0.0).map(sighted).collect();
        let posts = settle::posts(&walls, self.size())?;
        let post = |row: u32, col: u32| plane.apply(posts[(row as usize, col as usize)]);
        let placement = Placement::through_nodes(posts.rows as u32 - 1, posts.cols as u32 - 1, post)?;
        Some(Self { placement, outlined: self.outlined })
    }

    /// How far a point of this lattice lies from the same point of another, in cells along each axis.
    pub fn shift_from(&self, other: &Self, cells: Point) -> Point {
        let at = |aside: Point| self.placement.to_picture(cells + aside);
        let [across, down] = [Point::new(0.5, 0.0), Point::new(0.0, 0.5)].map(|half| at(half) - at(half * -1.0));
        let shift = at(Point::default()) - other.placement.to_picture(cells);
        Point::new(shift.cross(down), across.cross(shift)) * (1.0 / across.cross(down))
    }

    /// The lattice whose posts lie in the middles of these cells.
    pub fn dual(&self, part: Extent) -> Option<Self> {
        let origin = Point::new(part.0[0] as f32 + 0.5, part.0[1] as f32 + 0.5);
        let (rows, cols) = (part.rows() - 1, part.cols() - 1);
        Self::through(rows, cols, |cells| self.placement.to_picture(origin + cells))
            .filter(|_| rows.min(cols) >= FEWEST_CELLS)
    }

    /// `to_picture` takes cells from the outline's corner.
    fn through(rows: u32, cols: u32, to_picture: impl Fn(Point) -> Point) -> Option<Self> {
        let margin = MARGIN_CELLS + rows.max(cols) / CELLS_FOR_ONE_MORE;
        let node = |row: u32, col: u32| to_picture(Point::new(col as f32 - margin as f32, row as f32 - margin as f32));
        let placement = Placement::through_nodes(rows + 2 * margin, cols + 2 * margin, node)?;
        Some(Self { placement, outlined: Extent([margin, margin, margin + cols, margin + rows]) })
    }

    /// The columns and rows, margin included.
    pub fn size(&self) -> Point {
        let [margin, _, right, bottom] = self.outlined.0;
        Point::new((right + margin) as f32, (bottom + margin) as f32)
    }

    pub fn placement_of(&self, part: Extent) -> Option<Placement> {
        let [left, top, ..] = part.0;
        let node = |row: u32, col: u32| self.placement.to_picture(Point::new((left + col) as f32, (top + row) as f32));
        Placement::through_nodes(part.rows(), part.cols(), node)
    }
}

/// For each place, how far the lines of one axis lie from multiples of the pitch, in cells.
/// Where the finder is unsure, and beyond the maze, that is borrowed from the nearest places where it is sure.
fn shifts(survey: &Survey, axis: usize, pitch: f32) -> Table<f32> {
    let places = &survey.chart.places;
    let arrows = Table::from_fn(places.rows, places.cols, |row, col| {
        let own = survey.mask[(col as u32, row as u32)][0] != 0;
        places[(row, col)].phase[axis] * if own { 1.0 } else { 1e-3 }
    });
    let turns = arrows.unwrapped();
    let mut sums = Table::from_fn(places.rows, places.cols, |row, col| {
        let even = ([col, row][axis] as f32 + 0.5) / pitch;
        Point::new(turns[(row, col)] - even, 1.0) * arrows[(row, col)].length().powi(8).min(1.0)
    });
    let decay = if survey.region.bounds == Bounds::Fitted { STIFF } else { SUPPLE };
    sums.spread(decay, decay);
    sums.map(|sum| sum.x / sum.y.max(f32::MIN_POSITIVE))
}
