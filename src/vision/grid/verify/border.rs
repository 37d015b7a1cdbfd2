//! Whether the border is whole. A maze that is cut off, or a part of a larger one, has gaps or walls that run on.

use crate::geometry::Point;
use crate::vision::grid::cells::Cells;
use crate::vision::grid::edges::Edge;
use crate::vision::grid::extent::Extent;
use crate::vision::grid::reading::Reading;

/// On a side shorter than this, two gaps or one stub are more like a line inside a maze than like its border.
const SHORT_SIDE_CELLS: usize = 7;

/// For each side, whether it fails as the maze's border.
pub fn broken_sides(reading: &Reading) -> [bool; 4] {
    let (extent, standing) = (reading.extent, &reading.walls.standing);
    let sides = [0, 1, 2, 3].map(|side| extent.side(side).map(|edge| standing[edge]).collect::<Vec<_>>());
    let [left, top, right, bottom] = &sides;
    let round: Vec<bool> = left.iter().rev().chain(top).chain(right).chain(bottom.iter().rev()).copied().collect();
    let openings = (0..round.len()).filter(|&i| round[i] && !round[(i + 1) % round.len()]).count();
    // Contest mazes have an opening in each side.
    let most_openings = if round.len() < 4 * SHORT_SIDE_CELLS { 3 } else { 4 + round.len() / 60 };
    // A box in a table or a sudoku is closed too, but its lines go on at every corner.
    let corner_stubs = (0..4)
        .flat_map(|side| [0, sides[side].len()].map(|post| stub(extent, side, post)))
        .filter(|&edge| is_stub(reading, edge, true));
    let is_alone = corner_stubs.count() < 4;
    [0, 1, 2, 3].map(|side| {
        let (border, length) = (&sides[side], sides[side].len());
        let open = border.iter().filter(|&&wall| !wall).count();
        let gaps = border.chunk_by(|a, b| a == b).filter(|run| !run[0]).count();
        let is_too_open = open > (length / 4).max(if length > 4 || gaps == 2 { 2 } else { 1 })
            || gaps > 2 + length / 30
            || (openings > most_openings && gaps > 0);
        let walls_beyond = standing.count(extent.pushed_out(side).side(side));
        let is_hemmed_in = (1..length + usize::from(2 * open > length)).contains(&walls_beyond)
            || (2 * open > length && runs_on_faintly(reading, side));
        let is_an_inner_line = gaps > 1 && length < SHORT_SIDE_CELLS && (openings > 2 || is_hemmed_in);
        // What the frame cuts off reads as open, and would pass for a way in.
        let is_out_of_view = extent.side(side).any(|edge| !standing[edge] && !reading.cells.shows(edge.middle(), 0.15));
        // A line inside a maze seldom runs far without a gap, so it takes more stubs to condemn one that does.
        let stubs_allowed = match open {
            _ if !is_alone => length / SHORT_SIDE_CELLS,
            0 if openings == 0 && round.len() >= 20 => length / 2,
            0 | 1 if length >= SHORT_SIDE_CELLS - 1 => length / 3,
            _ => length / SHORT_SIDE_CELLS,
        };
        is_too_open || is_an_inner_line || is_out_of_view || runs_on(reading, side, border, stubs_allowed)
    })
}

/// Whether more than `allowed` walls leave a side outwards.
fn runs_on(reading: &Reading, side: usize, border: &[bool], allowed: usize) -> bool {
    let (extent, standing, length) = (reading.extent, &reading.walls.standing, border.len());
    let (axis, next_line) = (side % 2, extent.pushed_out(side).line(side));
    let stub = |post: usize| stub(extent, side, post);
    let stubs: Vec<usize> =
        (0..=length).filter(|&post| is_stub(reading, stub(post), post == 0 || post == length)).collect();
    // Walls often flank an opening, but then they lead nowhere, whereas a maze's walls turn.
    let flanks = |&&post: &&usize| border[post.saturating_sub(1)..(post + 1).min(length)].contains(&false);
    let turns = |&&post: &&usize| {
        [1, 0].into_iter().any(|back| standing[Edge { axis, line: next_line, span: stub(post).line - back }])
    };
    let meets_a_frame = length >= SHORT_SIDE_CELLS && 5 * standing.count(extent.along(axis, next_line)) > 4 * length;
    stubs.len() - stubs.iter().filter(flanks).count() > allowed
        || stubs.iter().filter(turns).count() > allowed.min(length / 5 + 1) + usize::from(meets_a_frame)
}

/// The edge that leaves a side outwards at one of its posts.
fn stub(extent: Extent, side: usize, post: usize) -> Edge {
    let axis = 1 - side % 2;
    Edge { axis, line: extent.from[axis] + post, span: extent.line(side) - usize::from(side < 2) }
}

/// Whether a wall leaves the border here, rather than a title or clutter that touches it.
fn is_stub(reading: &Reading, edge: Edge, at_corner: bool) -> bool {
    let (cells, wall) = (&reading.cells, reading.walls.levels.usual.wall);
    let is_inked = |at: Point| {
        cells.gray_at(at)
            < Cells::shade_of(0.4 * wall, cells.paper_in(reading.centre(reading.cell_near(edge.middle()))))
    };
    if at_corner {
        // A rough outline lets the border drift off its line as it runs on.
        let is_there = reading.walls.standing[edge] || reading.profiles.evidence_nearby(edge) > 0.6 * wall;
        return is_there && ![-0.45, 0.45].into_iter().any(|across| is_inked(edge.at(0.0, across)));
    }
    let reach = (0.36 - reading.lattice.thickness / 2.0).clamp(0.0, 0.2);
    let is_written_in = |across: f32| {
        let places =
            [-reach, 0.0, reach].into_iter().flat_map(|x| [-reach, 0.0, reach].map(|y| edge.at(x, across + y)));
        places.filter(|&at| is_inked(at)).count() >= 2
    };
    reading.walls.standing[edge] && !is_written_in(-0.5) && !is_written_in(0.5)
}

/// Whether any trace of ink goes on from a side's corners.
fn runs_on_faintly(reading: &Reading, side: usize) -> bool {
    let corners = [0, reading.extent.cells(1 - side % 2)].map(|post| stub(reading.extent, side, post));
    corners.into_iter().any(|edge| reading.walls.levels.scale(edge, reading.profiles.evidence_nearby(edge)) > 0.2)
}
