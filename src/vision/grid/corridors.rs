//! A long corridor along the border looks like the paper beside a maze. It is the maze's if the maze falls apart without it.

use super::edges::Edges;
use super::extent::Extent;
use super::structure::Structure;
use crate::maze::{Cell, Side};

/// Below this logit, a cell is not surely inside.
const SURELY_INSIDE: f32 = 3.0;
/// So many edges of a side are looked at, to tell whether it is drawn.
const ASKED_EDGES: usize = 7;

/// The rectangle with any corridors round it that make it whole. Those that it cannot do without count as inside from then on.
/// Beyond a maze the network sees walls where none are, so `looks_like_a_wall` must bear it out.
pub fn take_in(edges: &mut Edges, extent: Extent, mut looks_like_a_wall: impl FnMut((Cell, Side)) -> bool) -> Extent {
    if let Some(wider) = extent.with_outer_corridor(edges) {
        edges.take_in(wider.outermost());
        return wider;
    }
    let mut is_drawn = |extent: Extent, side: Side| {
        let walls: Vec<Cell> = extent.along(side).filter(|&cell| edges.edge((cell, side)).wall > 0.0).collect();
        let asked = walls.iter().step_by(walls.len().div_ceil(ASKED_EDGES).max(1));
        2 * asked.clone().filter(|&&cell| looks_like_a_wall((cell, side))).count() > asked.count()
    };
    let is_real = |wider: &Extent| {
        Side::ALL.into_iter().all(|side| wider.0[side as usize] == extent.0[side as usize] || is_drawn(*wider, side))
    };
    let chosen = more_whole(edges, extent).into_iter().find(is_real).unwrap_or(extent);
    let parts = |extent: Extent| Structure::of(&edges.maze(extent)).parts;
    let is_needed = |&side: &Side| {
        chosen.0[side as usize] != extent.0[side as usize]
            || chosen.along(side).any(|cell| edges.cell(cell).inside < SURELY_INSIDE)
                && chosen.is_walled(edges)
                && chosen.moved_within(edges, side, -1).is_some_and(|narrower| parts(narrower) > parts(chosen))
                && is_drawn(chosen, side)
    };
    let needed: Vec<Side> = Side::ALL.into_iter().filter(is_needed).collect();
    edges.take_in(needed.into_iter().flat_map(|side| chosen.along(side)));
    chosen
}

/// The walled rectangles, a line wider on some sides, that have fewer flaws, or as few and two openings for one. The best first.
fn more_whole(edges: &Edges, extent: Extent) -> Vec<Extent> {
    if extent.with_ring(edges).is_some_and(|frame| frame.is_walled(edges) && extent.stands_free(edges)) {
        return Vec::new();
    }
    let wider = |sides: u8| {
        let mut chosen = Side::ALL.into_iter().filter(|side| sides & side.bit() != 0);
        chosen.try_fold(extent, |wider, side| wider.moved_within(edges, side, 1))
    };
    let mut walled: Vec<Extent> = (1..16).filter_map(wider).filter(|wider| wider.is_walled(edges)).collect();
    let oddness = |extent: &Extent| {
        let structure = Structure::of(&edges.maze(*extent));
        (structure.flaws(), structure.openings == 1, extent.rows() * extent.cols())
    };
    // Whatever comes after the rectangle itself is no better.
    walled.extend((!walled.is_empty()).then_some(extent));
    walled.sort_by_cached_key(oddness);
    walled.into_iter().take_while(|&wider| wider != extent).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::grid::edges::{Edge, Floor};

    const SEEN: Extent = Extent([2, 2, 5, 5]);

    /// A box with a wall across its middle row's top, an opening on the left of either part, and these walls besides.
    fn parted_box(more: impl IntoIterator<Item = (Cell, Side)>) -> Edges {
        let mut edges = Edges::bare(7, 7, 9.0);
        SEEN.cells().for_each(|cell| edges.set_cell(cell, Floor { inside: 9.0, ..edges.cell(cell) }));
        let border =
            SEEN.edges().filter(|&(cell, side)| SEEN.is_border((cell, side)) && (side != Side::Left || cell.row == 3));
        let inner = [(3, 2), (3, 3), (3, 4), (4, 2), (4, 3)].map(|(row, col)| (Cell::new(row, col), Side::Up));
        border
            .chain(inner)
            .chain(more)
            .for_each(|edge| edges.set_edge(edge, Edge { wall: 9.0, hidden: -9.0, aside: 0.0 }));
        edges
    }

    #[test]
    fn a_corridor_that_joins_two_parts_is_taken_in_if_its_wall_is_drawn() {
        let wider = SEEN.moved(Side::Left, 1);
        let mut edges = parted_box(wider.along(Side::Left).map(|cell| (cell, Side::Left)));
        assert_eq!(take_in(&mut edges, SEEN, |_| false), SEEN);
        assert_eq!(take_in(&mut edges, SEEN, |_| true), wider);
        assert!(wider.cells().all(|cell| edges.cell(cell).inside > 0.0));
    }

    #[test]
    fn a_frame_is_not() {
        let frame = SEEN.with_ring(&parted_box([])).unwrap();
        assert_eq!(take_in(&mut parted_box(frame.edges().filter(|&edge| frame.is_border(edge))), SEEN, |_| true), SEEN);
    }
}
