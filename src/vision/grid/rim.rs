//! The border of a pale card on a dark table. Wall and table merge there, so only the wall's inner edge shows:
//! an opening is where the paper reaches further out than along the rest of the side.

use super::cells::Cells;
use super::edges::{Edge, Edges};
use super::extent::Extent;
use crate::geometry::Point;
use crate::maze::Side;
use crate::vision::quantile::quantile;

/// How far either side of the line the inner edge is looked for, in cells.
const REACH_CELLS: f32 = 0.36;
/// The edges on each side that show where the border runs.
const NEIGHBOURS: usize = 4;

pub struct Rim<'a> {
    pub cells: &'a Cells,
    /// The usual wall's darkness.
    pub wall_ink: f32,
    /// The usual wall's width, in cells.
    pub thickness: f32,
}

fn outwards(side: usize) -> Point {
    let (y, x) = Side::ALL[side].offset();
    Point::new(x as f32, y as f32)
}

impl Rim<'_> {
    /// A rough outline may fall a line short of the card's edge.
    pub fn card_around(&self, outlined: Extent) -> Extent {
        let is_short = |&side: &usize| {
            !self.is_dark_beyond(outlined, side) && self.is_dark_beyond(outlined.pushed_out(side), side)
        };
        (0..4).filter(is_short).fold(outlined, Extent::pushed_out)
    }

    /// Corrects the border where something dark lies against it from outside.
    pub fn correct(&self, scaled: &mut Edges<Option<f32>>, card: Extent) {
        for side in 0..4 {
            if self.is_dark_beyond(card, side) {
                for (edge, wall) in self.read(card, side) {
                    let shows_paper =
                        [-0.03, 0.03].iter().all(|&depth| self.shade(edge, side, depth) > self.split(edge, side));
                    scaled[edge] = scaled[edge].map(|seen| if shows_paper { seen.min(wall) } else { seen.max(wall) });
                }
            } else {
                for edge in card.side(side).filter(|&edge| self.is_wall_against_a_blot(edge, side)) {
                    scaled[edge] = scaled[edge].map(|seen| seen.max(1.0));
                }
            }
        }
    }

    /// Whether something as dark as a wall lies on the line all along, with paper right inside it.
    fn is_wall_against_a_blot(&self, edge: Edge, side: usize) -> bool {
        let inside = -self.thickness / 2.0 - 0.25;
        // Between thin walls the cell's corners show the paper too, where a marker's white rim does not reach.
        let corners =
            [-0.32, 0.32].map(|along| self.cells.gray_at(edge.at(along, 0.0) + outwards(side) * (inside + 0.1)));
        let at_most = if self.thickness < 0.25 { corners[0].max(corners[1]) } else { f32::MAX };
        let wall = Cells::shade_of(0.6 * self.wall_ink, self.shade(edge, side, inside).min(at_most));
        let reach = (self.thickness / 2.0 + 0.03).min(0.16);
        let is_dark = |along: f32| {
            [0.0, -1.0, -0.5, 0.5]
                .iter()
                .any(|depth| self.cells.gray_at(edge.at(along, 0.0) + outwards(side) * (depth * reach)) < wall)
        };
        [0.0, -0.2, 0.2, -0.38, 0.38].into_iter().all(is_dark)
    }

    fn is_dark_beyond(&self, extent: Extent, side: usize) -> bool {
        let is_dark = |&edge: &Edge| {
            let split = self.split(edge, side);
            [0.2, 0.32].iter().all(|depth| self.shade(edge, side, self.thickness / 2.0 + depth) < split)
        };
        self.thickness < 0.4 && 2 * extent.side(side).filter(is_dark).count() > extent.cells(1 - side % 2)
    }

    /// Each edge of a side, from 0 for open to 1 for a wall.
    fn read(&self, extent: Extent, side: usize) -> Vec<(Edge, f32)> {
        let found: Vec<Option<Point>> = extent.side(side).map(|edge| self.inner_edge(edge, side)).collect();
        let judge = |i: usize, edge: Edge| {
            let [inner, outer] = [0.0, self.thickness]
                .map(|depth| self.cells.placement.to_picture(edge.middle() + outwards(side) * depth));
            let near: Vec<Point> = found[i.saturating_sub(NEIGHBOURS)..(i + NEIGHBOURS + 1).min(found.len())]
                .iter()
                .flatten()
                .copied()
                .collect();
            let (from, direction) = innermost_line(&near, outer - inner)?;
            Some(1.0 - direction.cross(found[i]? - from) / direction.cross(outer - inner) / 0.8)
        };
        extent.side(side).enumerate().map(|(i, edge)| (edge, judge(i, edge).unwrap_or(0.0).clamp(0.0, 1.0))).collect()
    }

    /// The pixel at which the paper turns dark, going outwards.
    fn inner_edge(&self, edge: Edge, side: usize) -> Option<Point> {
        let (step_cells, split) = (1.0 / self.cells.side as f32, self.split(edge, side));
        let mut depths =
            (1..).map(|step| step as f32 * step_cells - REACH_CELLS).take_while(|&depth| depth <= REACH_CELLS);
        let depth = depths.find(|&depth| self.shade(edge, side, depth) < split)?;
        let (before, after) = (self.shade(edge, side, depth - step_cells), self.shade(edge, side, depth));
        let overshoot = ((split - after) / (before - after).max(1.0)).min(1.0) * step_cells;
        Some(self.cells.placement.to_picture(edge.middle() + outwards(side) * (depth - overshoot)))
    }

    /// The shade halfway between the paper inside an edge and a wall.
    fn split(&self, edge: Edge, side: usize) -> f32 {
        let paper = self.shade(edge, side, -REACH_CELLS).max(self.shade(edge, side, -0.5));
        Cells::shade_of(0.5 * self.wall_ink, paper)
    }

    fn shade(&self, edge: Edge, side: usize, depth: f32) -> f32 {
        let (at, along) = (edge.middle() + outwards(side) * depth, outwards((side + 1) % 4));
        [-0.15, 0.0, 0.15].map(|offset| self.cells.gray_at(at + along * offset)).into_iter().fold(0.0, f32::max)
    }
}

/// The line, as a point and a direction, that most of the points lie on with none far inside it.
fn innermost_line(points: &[Point], wall: Point) -> Option<(Point, Point)> {
    let misfit = |&(from, direction): &(Point, Point)| {
        let outside = || points.iter().map(|&point| direction.cross(point - from) / direction.cross(wall));
        outside().map(|walls| if walls < 0.0 { (-2.0 * walls).min(1.0) } else { walls.min(0.5) }).sum::<f32>()
            + quantile(outside(), 0.5).abs()
    };
    let lines = (0..points.len()).flat_map(|i| (0..i).map(move |j| (points[j], points[i] - points[j])));
    lines.map(|line| (misfit(&line), line)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
