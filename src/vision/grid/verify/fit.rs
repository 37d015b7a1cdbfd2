//! Whether the lattice is the maze's own, and not half of it, double it, or a chance fit to something else.

use super::clarity::Clarity;
use super::{FEW_CELLS, THICK_CELLS};
use crate::vision::grid::edges::Edge;
use crate::vision::grid::extent::LEAST_CELLS;
use crate::vision::grid::reading::Reading;

/// Cells this much longer than wide may be two cells, or half of one.
const OBLONG: f32 = 1.4;

pub fn is_off_lattice(reading: &Reading, clarity: &Clarity, convincing: bool) -> bool {
    let (cells, spurs) = (reading.maze.cells().len(), spurs(reading));
    // A few such walls are a marker's or a shaky hand's.
    let has_walls_between_lines = spurs > cells / 40 || clarity.half_walls > 1 + cells / 16;
    // An unusual maze, and any small one, could be a chance pattern, so it must fit closely.
    let fits_closely = match cells < FEW_CELLS {
        true => is_flawless(reading, clarity, convincing),
        false => {
            convincing || (reading.lattice.explained >= 0.85 && reading.lattice.wander < 0.12 && spurs <= cells / 100)
        }
    };
    let is_too_fine = |axis: usize| {
        has_many_unused_lines(reading, axis) || [2, 3].into_iter().any(|step| uses_only_every(reading, axis, step))
    };
    has_walls_between_lines || !fits_closely || (0..2).any(|axis| is_too_fine(axis) || is_two_mazes(reading, axis))
}

/// How many walls the lattice has no line for.
fn spurs(reading: &Reading) -> usize {
    let Reading { walls, profiles, lattice, extent, .. } = reading;
    let inner = extent.inner_edges().flat_map(|edge| [(edge, false), (edge, true)]);
    let border = (0..4).flat_map(|side| extent.side(side).map(move |edge| (edge, side < 2)));
    let has_spur = |&(edge, forwards): &(Edge, bool)| {
        walls.standing[edge] && profiles.has_spur(edge, forwards, walls.levels.ink(edge, 0.6), lattice.thickness)
    };
    inner.chain(border).filter(has_spur).count()
}

/// What a small maze must be, to be told from a cartoon, a letter or a patch of texture.
fn is_flawless(reading: &Reading, clarity: &Clarity, convincing: bool) -> bool {
    let Reading { walls, lattice, extent, .. } = reading;
    let [across, down] = lattice.pitch_px();
    let is_attached = (0..4).any(|side| walls.standing.count(extent.branches(side, false)) > 0);
    let is_squeezed = lattice.thickness > THICK_CELLS && across.max(down) > OBLONG * across.min(down);
    let least_confidence = match (is_squeezed, convincing) {
        (true, _) => 0.75,
        (false, false) => 0.45,
        (false, true) => 0.0,
    };
    // A pencilled route is ink that the walls do not explain, but a shaky hand is no excuse for more of it.
    let least_explained = match (lattice.wander > 0.05, convincing) {
        (true, _) => 0.9,
        (false, false) => 0.78,
        (false, true) => 0.72,
    };
    is_attached
        && clarity.confidence >= least_confidence
        && walls.levels.usual.wall > 2.8 * walls.levels.usual.open
        && lattice.explained >= least_explained
        && lattice.wander <= 0.14
        && lattice.greatest_thickness <= 2.0 * lattice.thickness + 0.08
}

/// Whether a wall of the other axis ends at a post, or meets one of this axis there.
fn is_junction(post: [[bool; 2]; 2], axis: usize) -> bool {
    let (own, [before, after]) = (post[axis], post[1 - axis]);
    before != after || (before && own.contains(&true))
}

/// Whether over a third of the lines hold no wall and end none.
fn has_many_unused_lines(reading: &Reading, axis: usize) -> bool {
    let extent = reading.extent;
    let mut used = vec![false; extent.cells(axis)];
    for node in extent.inner_nodes() {
        let post = reading.walls.standing.at(node);
        used[node[axis] - extent.from[axis]] |= post[axis].contains(&true) || is_junction(post, axis);
    }
    3 * used[1..].iter().filter(|&&used| !used).count() > extent.cells(axis)
}

/// At half the true pitch, every second line meets no wall of the other axis. A pencilled route may lie on it.
fn uses_only_every(reading: &Reading, axis: usize, step: usize) -> bool {
    let extent = reading.extent;
    if extent.cells(axis) < LEAST_CELLS * step || !extent.cells(axis).is_multiple_of(step) {
        return false;
    }
    let is_on_step = |node: [usize; 2], axis: usize| (node[axis] - extent.from[axis]).is_multiple_of(step);
    let mut junctions = [0; 2];
    for node in extent.inner_nodes().filter(|&node| is_on_step(node, 1 - axis)) {
        junctions[usize::from(is_on_step(node, axis))] +=
            usize::from(is_junction(reading.walls.standing.at(node), axis));
    }
    let ([between, on], pitch) = (junctions, reading.lattice.pitch_px());
    on >= 2 && between * if pitch[1 - axis] > OBLONG * pitch[axis] { 3 } else { 12 } < on
}

/// Whether a bare lane, walled along both sides, runs right through: the gap between two mazes on a page.
fn is_two_mazes(reading: &Reading, axis: usize) -> bool {
    let (extent, standing) = (reading.extent, &reading.walls.standing);
    let across = |span: usize| {
        (extent.from[1 - axis]..=extent.to[1 - axis]).map(move |line| Edge { axis: 1 - axis, line, span })
    };
    let is_border = |line: usize| 5 * standing.count(extent.along(axis, line)) >= 4 * extent.cells(1 - axis);
    let spans = extent.from[axis] + LEAST_CELLS..extent.to[axis] - LEAST_CELLS;
    let lanes: Vec<usize> = spans.filter(|&span| standing.count(across(span)) == 0).collect();
    lanes.chunk_by(|a, b| a + 1 == *b).any(|lane| is_border(lane[0]) && is_border(lane[lane.len() - 1] + 1))
}
