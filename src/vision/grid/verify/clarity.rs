//! How clearly each edge was decided. One misread wall can change the route, so the least clear one counts.

use super::regions::Regions;
use super::{FEW_CELLS, MOST_CELLS_OF_A_BOARD};
use crate::geometry::Point;
use crate::vision::grid::cells::Cells;
use crate::vision::grid::edges::Edge;
use crate::vision::grid::fault::Fault;
use crate::vision::grid::levels::SPLIT;
use crate::vision::grid::reading::Reading;

/// An edge nearer than this to the split between open and wall is undecided.
const LEAST_MARGIN: f32 = 0.1;
/// Edges nearer than this are decided, but reported as doubtful.
const CLEAR_MARGIN: f32 = 0.22;
/// Beside a marker there is less of an edge to go by.
const MARKER_PENALTY: f32 = 0.08;
/// Open edges that reach higher on the scale than this leave less room between the classes.
const USUAL_GRAIN: f32 = 0.2;
/// A gap under this share of the usual one may be a break in a wall.
const LEAST_GAP: f32 = 0.36;
/// A gap under this share of the usual one has a wall running halfway along it.
const HALF_WALL_GAP: f32 = 0.62;
/// An open edge with this much ink near it all along may be what is left of a wall.
const TRACE: f32 = 0.25;
/// With more loops and sealed regions than this, a maze is meant to have them.
const FEW_ODDITIES: usize = 3;

pub struct Clarity {
    /// The doubtful edges with their margins, the least clear first.
    pub doubtful: Vec<(Edge, f32)>,
    /// From 0 to 1: the least margin.
    pub confidence: f32,
    /// The share of all edges that are undecided.
    pub undecided_share: f32,
    pub(super) half_walls: usize,
}

impl Clarity {
    pub fn of(reading: &Reading) -> Self {
        let Reading { walls, profiles, extent, .. } = reading;
        let (mut doubtful, mut least, mut half_walls, mut edges) = (Vec::new(), SPLIT, 0, 0);
        for (edge, on_border) in
            extent.inner_edges().map(|edge| (edge, false)).chain(extent.border().map(|edge| (edge, true)))
        {
            // A marker that fills a place in the border stands in an opening.
            let if_hidden = if on_border { CLEAR_MARGIN } else { 0.0 };
            let mut margin = walls.scaled[edge].map_or(if_hidden, |scaled| (scaled - SPLIT).abs());
            let is_suspect = match (walls.standing[edge], on_border) {
                (true, true) => false,
                (true, false) => is_blot(reading, edge) || is_of_another_colour(reading, edge),
                (false, true) => is_barred(reading, edge),
                (false, false) => has_a_wall_nearby(reading, edge) || may_hide_in_a_step(reading, edge),
            };
            if !walls.standing[edge] {
                let gap = reading.gap(edge, 0.5);
                half_walls += usize::from(gap < HALF_WALL_GAP);
                margin = margin.min((LEAST_MARGIN + gap - LEAST_GAP).max(0.01));
            }
            let penalty = 0.5 * (walls.levels.grain - USUAL_GRAIN).max(0.0)
                + if profiles.is_near_marker(edge) { MARKER_PENALTY } else { 0.0 };
            let margin = if is_suspect { 0.0 } else { (margin - penalty).max(0.0) };
            doubtful.extend((margin < CLEAR_MARGIN).then_some((edge, margin)));
            (least, edges) = (least.min(margin), edges + 1);
        }
        doubtful.sort_by(|a, b| a.1.total_cmp(&b.1));
        let undecided = doubtful.partition_point(|edge| edge.1 < LEAST_MARGIN);
        Self { doubtful, confidence: least / SPLIT, undecided_share: undecided as f32 / edges as f32, half_walls }
    }

    /// The least clear edge, if it is undecided.
    pub(super) fn fault(&self, reading: &Reading) -> Option<Fault> {
        let (cell, side) = reading.name(self.doubtful.first()?.0);
        // On a patterned floor a wall can hide in a seam, so nothing short of a clear reading will do.
        let least = if has_seams(reading) { CLEAR_MARGIN } else { LEAST_MARGIN };
        let count = self.doubtful.partition_point(|edge| edge.1 < least);
        (count > 0).then_some(Fault::Unclear { cell, side, count })
    }

    /// A doubtful edge that makes nearly the only loop or sealed region of a large maze is too likely a misreading.
    pub(super) fn lone_oddity(&self, reading: &Reading, regions: &Regions) -> Option<Fault> {
        if reading.maze.cells().len() < 2 * FEW_CELLS || !(1..=FEW_ODDITIES).contains(&regions.oddities()) {
            return None;
        }
        // A wall that is faint and a little off its line can pass for a clear gap.
        let Reading { walls, profiles, extent, .. } = reading;
        let trace =
            |edge: Edge| walls.levels.scale(edge, profiles.evidence_nearby(edge).max(profiles.evidence_of_most(edge)));
        let mut traces: Vec<(Edge, f32)> = extent
            .inner_edges()
            .filter(|&edge| !walls.standing[edge])
            .map(|edge| (edge, trace(edge)))
            .filter(|open| open.1 > TRACE)
            .collect();
        traces.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.doubtful.iter().take(8).chain(traces.iter().take(8)).find_map(|&(edge, _)| {
            let ((cell, side), mut other) = (reading.name(edge), reading.maze.clone());
            other.set_wall(cell, side, !reading.walls.standing[edge]);
            (Regions::of(&other).oddities() < regions.oddities()).then_some(Fault::Unclear { cell, side, count: 1 })
        })
    }
}

/// Ink that spreads well to both sides of a line is a picture or a blot, which may or may not hide a wall.
fn is_blot(reading: &Reading, edge: Edge) -> bool {
    let (thickness, wall) = (reading.lattice.greatest_thickness, reading.walls.levels.ink(edge, 0.6));
    let beside = thickness / 2.0 + 0.12;
    let corners = [(-0.06, -beside), (-0.06, beside), (0.06, -beside), (0.06, beside)];
    thickness < 0.35 && corners.into_iter().all(|(along, across)| reading.cells.ink_at(edge.at(along, across)) > wall)
}

/// Among coloured walls, a grey line is a seam or a shadow.
fn is_of_another_colour(reading: &Reading, edge: Edge) -> bool {
    reading.maze.cells().len() <= MOST_CELLS_OF_A_BOARD
        && reading.colours.lacks_the_walls_colour(&reading.cells.placement, edge)
}

fn has_a_wall_nearby(reading: &Reading, edge: Edge) -> bool {
    reading.walls.levels.scale(edge, reading.profiles.evidence_nearby(edge)) > 0.55
}

/// Whether ink bars every way through a seeming opening, as a border does that strays far off its line.
fn is_barred(reading: &Reading, edge: Edge) -> bool {
    const STEPS_A_CELL: f32 = 32.0;
    let outwards = if edge.line == reading.extent.from[edge.axis] { -1.0 } else { 1.0 } / STEPS_A_CELL;
    let beyond = [-0.45, 0.5].map(|across| reading.cells.gray_at(edge.at(0.0, outwards * STEPS_A_CELL * across)));
    // A table's edge may lie just outside a card's opening.
    let steps_out = match reading.lattice.is_hand_drawn() {
        true => 20,
        false if beyond[1] < 0.6 * beyond[0] => 2,
        false => 12,
    };
    let wall = reading.walls.levels.ink(edge, 0.55);
    // A wall that merges with a title is too broad to count as ink, so on the line itself the shade is asked too.
    let dark = Cells::shade_of(wall, beyond[0]);
    let is_dark = |at: Point, step: i32| {
        reading.cells.ink_at(at) > wall || (steps_out > 2 && step.abs() <= 8 && reading.cells.gray_at(at) < dark)
    };
    let is_barred = |along: f32| (-10..=steps_out).any(|step| is_dark(edge.at(along, outwards * step as f32), step));
    [-0.35, -0.2, 0.0, 0.2, 0.35].into_iter().all(is_barred)
}

/// Whether the shade steps along the whole edge, by so much that a wall on the step would not show as ink:
/// a faint wall on a shadow's border, or the top of a wall that is no darker than its side.
fn may_hide_in_a_step(reading: &Reading, edge: Edge) -> bool {
    let lattice = &reading.lattice;
    let (share, reach) = if lattice.has_only_tops() { (0.5, 0.06) } else { (0.9, 0.05 + lattice.thickness / 2.0) };
    lattice.greatest_thickness < 0.3
        && steps(&reading.cells, edge, reach, &[0.0, -0.35, 0.35], reading.walls.levels.ink(edge, share))
}

/// Whether the floor changes its shade across many of the open edges.
fn has_seams(reading: &Reading) -> bool {
    let open = || reading.extent.inner_edges().filter(|&edge| !reading.walls.standing[edge]);
    let is_seam =
        |&edge: &Edge| steps(&reading.cells, edge, 0.3, &[-0.12, 0.12], 0.5 * reading.walls.levels.usual.wall);
    3 * open().filter(is_seam).count() > open().count()
}

/// Whether one side of an edge is darker than the other by `ink`, at each of these places along it.
fn steps(cells: &Cells, edge: Edge, reach: f32, places: &[f32], ink: f32) -> bool {
    let is_darker = |along: f32, across: f32| {
        cells.gray_at(edge.at(along, across)) < Cells::shade_of(ink, cells.gray_at(edge.at(along, -across)))
    };
    [-reach, reach].into_iter().any(|across| places.iter().all(|&along| is_darker(along, across)))
}
