//! Whether a border is whole. A maze that is cut off, or a part of a larger one, has gaps or walls that run on.

use super::extent::{Edge, Edges, Extent, count};

/// For each side, whether it fails as the maze's border.
/// `is_stub` tells a wall that leaves the border, at a corner or elsewhere, from a title or clutter that touches it.
pub fn broken_sides(walls: &Edges<bool>, extent: Extent, is_stub: impl Fn(Edge, bool) -> bool) -> [bool; 4] {
    let sides = [0, 1, 2, 3].map(|side| extent.side(side).map(|edge| walls[edge]).collect::<Vec<_>>());
    let gaps = [0, 1, 2, 3].map(|side| sides[side].chunk_by(|a, b| a == b).filter(|run| !run[0]).count());
    // An opening at a corner is a gap in two sides.
    let open_corners = [(0, false, 1, false), (2, false, 1, true), (0, true, 3, false), (2, true, 3, true)]
        .into_iter()
        .filter(|&(a, a_last, b, b_last)| {
            [(a, a_last), (b, b_last)]
                .iter()
                .all(|&(side, last)| !sides[side][if last { sides[side].len() - 1 } else { 0 }])
        })
        .count();
    let too_many_gaps = gaps.iter().sum::<usize>() - open_corners > 4 + (extent.cells(0) + extent.cells(1)) / 30;
    [0, 1, 2, 3].map(|side| {
        let length = sides[side].len();
        let open = sides[side].iter().filter(|&&wall| !wall).count();
        let too_open = open > (length / 4).max(if length > 4 { 2 } else { 1 }) || gaps[side] > 2 + length / 30;
        log!(
            "    side {side} open {open} gaps {} runs {}",
            gaps[side],
            runs_on(walls, extent, side, &sides[side], &is_stub)
        );
        too_open || (too_many_gaps && gaps[side] > 1) || runs_on(walls, extent, side, &sides[side], &is_stub)
    })
}

fn runs_on(
    walls: &Edges<bool>,
    extent: Extent,
    side: usize,
    border: &[bool],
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
    // A line inside a maze is seldom this long without a gap, so it takes more to condemn one that is.
    let open = border.iter().filter(|&&wall| !wall).count();
    let allowed = if open <= 1 && border.len() >= 6 { border.len() / 3 } else { border.len() / 7 };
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
    leading > allowed.min(border.len() / 5) + usize::from(next_is_frame && border.len() >= 7)
}
