//! The border of a pale card on a dark table. Wall and table merge there, so only the wall's inner edge shows:
//! an opening is where the paper reaches further out than along the rest of the side.

use super::cells::Cells;
use super::extent::{Edge, Extent};
use super::table::quantile;
use crate::geometry::Point;

/// How far either side of the line the inner edge is looked for, in cells.
const REACH_CELLS: f32 = 0.36;
/// The edges on each side that show where the border runs.
const NEIGHBOURS: usize = 4;

/// For each edge of a side, from 0 for open to 1 for a wall; none unless it is dark beyond that side.
/// `wall_ink` is the usual wall's darkness, and `thickness` its width in cells.
pub fn read_rim(cells: &Cells, extent: Extent, side: usize, wall_ink: f32, thickness: f32) -> Option<Vec<(Edge, f32)>> {
    let edges: Vec<Edge> = extent.side(side).collect();
    let outwards = [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)].map(|(x, y)| Point::new(x, y))[side];
    let along = Point::new(outwards.y, outwards.x);
    let shade = |edge: Edge, depth: f32| {
        [-0.15, 0.0, 0.15]
            .map(|offset| cells.gray_at(edge.middle() + outwards * depth + along * offset))
            .into_iter()
            .fold(0.0, f32::max)
    };
    let paper = |edge: Edge| shade(edge, -REACH_CELLS).max(shade(edge, -0.5));
    let split = |edge: Edge| paper(edge) - 0.5 * wall_ink / 255.0 * (paper(edge) + 20.0);
    let dark_beyond =
        |&&edge: &&Edge| [0.0, 0.12].iter().all(|more| shade(edge, thickness / 2.0 + 0.2 + more) < split(edge));
    if thickness > 0.4 || 2 * edges.iter().filter(dark_beyond).count() < edges.len() {
        return None;
    }

    let steps = (2.0 * REACH_CELLS * cells.side as f32) as usize;
    let inner_edge = |&edge: &Edge| {
        let (depth, split) = (|step: usize| step as f32 / cells.side as f32 - REACH_CELLS, split(edge));
        let step = (1..=steps).find(|&step| shade(edge, depth(step)) < split)?;
        let (before, after) = (shade(edge, depth(step - 1)), shade(edge, depth(step)));
        let short = ((split - after) / (before - after).max(1.0)).min(1.0) / cells.side as f32;
        Some(cells.placement.to_picture(edge.middle() + outwards * (depth(step) - short)))
    };
    let found: Vec<Option<Point>> = edges.iter().map(inner_edge).collect();
    let judge = |i: usize| {
        let (own, middle) = (found[i]?, edges[i].middle());
        let wall = cells.placement.to_picture(middle + outwards * thickness) - cells.placement.to_picture(middle);
        let near: Vec<Point> = found[i.saturating_sub(NEIGHBOURS)..(i + NEIGHBOURS + 1).min(found.len())]
            .iter()
            .flatten()
            .copied()
            .collect();
        let (from, direction) = innermost_line(&near, wall)?;
        Some(1.0 - direction.cross(own - from) / direction.cross(wall) / 0.8)
    };
    Some((0..edges.len()).map(|i| (edges[i], judge(i).unwrap_or(0.0).clamp(0.0, 1.0))).collect())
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
