//! Whether a border is whole. A maze that is cut off, or a part of a larger one, has gaps or walls that run on.

use super::extent::{Edge, Edges, Extent, count};

/// For each side, whether it fails as the maze's border.
/// `is_stub` tells a wall that leaves the border, at a corner or elsewhere, from a title or clutter that touches it.
pub fn broken_sides(walls: &Edges<bool>, extent: Extent, is_stub: impl Fn(Edge, bool) -> bool) -> [bool; 4] {
    let sides = [0, 1, 2, 3].map(|side| extent.side(side).map(|edge| walls[edge]).collect::<Vec<_>>());
    let (all_gaps, half_way_round) = (openings(walls, extent), extent.cells(0) + extent.cells(1));
    let too_many_gaps = all_gaps > if half_way_round < 14 { 3 } else { 4 + half_way_round / 30 };
    [0, 1, 2, 3].map(|side| {
        let (border, length) = (&sides[side], sides[side].len());
        let open = border.iter().filter(|&&wall| !wall).count();
        let gaps = border.chunk_by(|a, b| a == b).filter(|run| !run[0]).count();
        let too_open = open > (length / 4).max(if length > 4 || gaps == 2 { 2 } else { 1 }) || gaps > 2 + length / 30;
        // A line inside a maze seldom runs far without a gap, so it takes more stubs to condemn one that does.
        let stubs_allowed = match open {
            0 if all_gaps == 0 && half_way_round >= 10 => length / 2,
            0 | 1 if length >= 6 => length / 3,
            _ => length / 7,
        };
        let is_beyond = |edge: Edge| walls[Edge { line: extent.pushed_out(side).line(side), ..edge }];
        let is_an_inner_line = gaps > 1
            && length < 7
            && (all_gaps > 2 || (1..length).contains(&extent.side(side).filter(|&edge| is_beyond(edge)).count()));
        too_open
            || (too_many_gaps && gaps > 0)
            || is_an_inner_line
            || runs_on(walls, extent, side, border, stubs_allowed, &is_stub)
    })
}

/// How many gaps the border has. One at a corner counts once.
fn openings(walls: &Edges<bool>, extent: Extent) -> usize {
    let clockwise = (0..4).flat_map(|side| {
        let mut edges: Vec<bool> = extent.side(side).map(|edge| walls[edge]).collect();
        if side == 0 || side == 3 {
            edges.reverse();
        }
        edges
    });
    let round: Vec<bool> = clockwise.collect();
    (0..round.len()).filter(|&i| round[i] && !round[(i + 1) % round.len()]).count()
}

fn runs_on(
    walls: &Edges<bool>,
    extent: Extent,
    side: usize,
    border: &[bool],
    allowed: usize,
    is_stub: impl Fn(Edge, bool) -> bool,
) -> bool {
    let (axis, next_line) = (side % 2, extent.pushed_out(side).line(side));
    let span = next_line.min(extent.line(side));
    let is_stub = |line: usize| {
        is_stub(Edge { axis: 1 - axis, line, span }, line == extent.from[1 - axis] || line == extent.to[1 - axis])
    };
    // Walls often flank an opening.
    let flanks = |post: usize| border[post.saturating_sub(1)..(post + 1).min(border.len())].contains(&false);
    let unflanking = (0..=border.len()).filter(|&post| is_stub(extent.from[1 - axis] + post) && !flanks(post)).count();
    if unflanking > allowed {
        return true;
    }
    // Flanking walls and overshot corners lead nowhere, whereas a maze's walls turn or go on.
    let leads_on = |line: usize| {
        let turns = [line - 1, line].into_iter().any(|span| walls[Edge { axis, line: next_line, span }]);
        is_stub(line) && turns
    };
    let next_is_frame =
        5 * count(walls, extent.side(side).map(|edge| Edge { line: next_line, ..edge })) > 4 * border.len();
    let leading = (extent.from[1 - axis]..=extent.to[1 - axis]).filter(|&line| leads_on(line)).count();
    leading > allowed.min(border.len() / 5 + 1) + usize::from(next_is_frame && border.len() >= 7)
}
