//! Which part of the lattice is the maze. Frames and titles fall on the lattice too, so the walls decide.

use super::edges::{Edge, Edges};
use crate::geometry::Point;

/// A rectangle of the lattice, by its first and last line along x and along y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub from: [usize; 2],
    pub to: [usize; 2],
}

impl Extent {
    pub fn cells(&self, axis: usize) -> usize {
        self.to[axis] - self.from[axis]
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.cells(0) * self.cells(1)
    }

    /// The part within `reach` lines of a node.
    pub fn around(self, node: [usize; 2], reach: usize) -> Self {
        Self {
            from: [0, 1].map(|axis| node[axis].saturating_sub(reach).max(self.from[axis])),
            to: [0, 1].map(|axis| (node[axis] + reach).min(self.to[axis])),
        }
    }

    /// The line of a side. Sides are numbered as their wall bits are: left, top, right, bottom.
    pub fn line(&self, side: usize) -> usize {
        [self.from, self.to][side / 2][side % 2]
    }

    pub fn side(self, side: usize) -> impl Iterator<Item = Edge> {
        self.along(side % 2, self.line(side))
    }

    /// The edges of any line, for as far as the rectangle reaches along it.
    pub fn along(self, axis: usize, line: usize) -> impl Iterator<Item = Edge> {
        (self.from[1 - axis]..self.to[1 - axis]).map(move |span| Edge { axis, line, span })
    }

    pub fn border(self) -> impl Iterator<Item = Edge> {
        (0..4).flat_map(move |side| self.side(side))
    }

    /// The edges that leave a side at right angles, outwards or inwards. Those at its corners are left out.
    pub fn branches(self, side: usize, outwards: bool) -> impl Iterator<Item = Edge> {
        let (axis, span) = (1 - side % 2, self.line(side) - usize::from(outwards == (side < 2)));
        (self.from[axis] + 1..self.to[axis]).map(move |line| Edge { axis, line, span })
    }

    pub fn inner_edges(self) -> impl Iterator<Item = Edge> {
        [0, 1].into_iter().flat_map(move |axis| {
            (self.from[axis] + 1..self.to[axis]).flat_map(move |line| {
                (self.from[1 - axis]..self.to[1 - axis]).map(move |span| Edge { axis, line, span })
            })
        })
    }

    pub fn inner_nodes(self) -> impl Iterator<Item = [usize; 2]> {
        (self.from[1] + 1..self.to[1]).flat_map(move |y| (self.from[0] + 1..self.to[0]).map(move |x| [x, y]))
    }

    /// With one side a line further out.
    pub fn pushed_out(mut self, side: usize) -> Self {
        if side < 2 {
            self.from[side] -= 1
        } else {
            self.to[side - 2] += 1
        }
        self
    }

    /// How far inside a point lies, in cells; below zero outside.
    pub fn depth_of(&self, at: Point) -> f32 {
        let depth = |axis: usize, at: f32| (at - self.from[axis] as f32).min(self.to[axis] as f32 - at);
        depth(0, at.x).min(depth(1, at.y))
    }

    fn holds(&self, other: &Extent) -> bool {
        (0..2).all(|axis| self.from[axis] <= other.from[axis] && other.to[axis] <= self.to[axis])
    }
}

/// The fewest cells along a side of a maze.
pub const LEAST_CELLS: usize = 3;
/// The lines tried for each side.
const CHOICES: usize = 4;

struct Candidate {
    extent: Extent,
    walls: usize,
    gaps: usize,
    /// Walls that leave it outwards.
    stubs: usize,
}

/// The rectangle with the most complete border, less any frame.
pub fn find_extent(walls: &Edges<bool>, outlined: Extent) -> Option<Extent> {
    let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| likely_lines(walls, outlined, side));
    let pairs = |xs: &[usize], ys: &[usize]| -> Vec<[usize; 2]> {
        xs.iter().flat_map(|&x| ys.iter().map(move |&y| [x, y])).collect()
    };
    let ends = pairs(&right, &bottom);
    let mut candidates: Vec<Candidate> = pairs(&left, &top)
        .into_iter()
        .flat_map(|from| ends.iter().map(move |&to| Extent { from, to }))
        .filter(|extent| (0..2).all(|axis| extent.to[axis] >= extent.from[axis] + LEAST_CELLS))
        .map(|extent| {
            let standing = walls.count(extent.border());
            let stubs = (0..4).map(|side| walls.count(extent.branches(side, true))).sum();
            Candidate { extent, walls: standing, gaps: 2 * (extent.cells(0) + extent.cells(1)) - standing, stubs }
        })
        .collect();
    candidates.sort_by_key(|it| 3 * it.gaps as i64 + 2 * it.stubs as i64 - 2 * it.walls as i64);
    let mut best = candidates.first()?;
    while let Some(inner) = candidates.iter().find(|inner| is_framed(walls, inner, best)) {
        best = inner;
    }
    Some(best.extent)
}

/// The lines near a side of the outline that hold the most walls.
fn likely_lines(walls: &Edges<bool>, outlined: Extent, side: usize) -> Vec<usize> {
    let axis = side % 2;
    let depth = (outlined.cells(axis) * 2 / 5).max(2);
    let near = if side < 2 {
        1..=outlined.from[axis] + depth
    } else {
        outlined.to[axis].saturating_sub(depth).max(1)..=walls.cells()[axis] - 1
    };
    let mut lines: Vec<usize> = near.filter(|&line| line < walls.cells()[axis]).collect();
    lines.sort_by_cached_key(|&line| {
        let standing = walls.count(outlined.along(axis, line));
        (std::cmp::Reverse(standing), line.abs_diff(outlined.line(side)))
    });
    lines.truncate(CHOICES);
    lines
}

/// Whether `outer` only adds a frame, or a part of one, to a maze that is whole without it.
fn is_framed(walls: &Edges<bool>, inner: &Candidate, outer: &Candidate) -> bool {
    if inner.extent == outer.extent || !outer.extent.holds(&inner.extent) || 3 * inner.gaps > inner.walls {
        return false;
    }
    let moved: Vec<usize> = (0..4).filter(|&side| inner.extent.line(side) != outer.extent.line(side)).collect();
    let branches =
        |extent: Extent, outwards| moved.iter().map(move |&side| walls.count(extent.branches(side, outwards)));
    if moved.len() == 4 {
        // A title may touch the frame on one side. A way in makes the outer ring the maze's own first corridor.
        let touched = branches(outer.extent, false).filter(|&branches| branches > 0).count();
        // A long ring that nothing touches is a frame or a card's edge, even if parts of it do not show.
        let has_a_way_in = (1..=3).contains(&outer.gaps) && (touched > 0 || inner.walls < 48);
        return touched <= usize::from(inner.walls > 24) && !has_a_way_in;
    }
    if branches(outer.extent, false).chain(branches(inner.extent, true)).sum::<usize>() > usize::from(inner.walls > 60)
    {
        return false;
    }
    // A wall that runs on from a shared side ties the two together.
    let shared = (0..4).filter(|side| !moved.contains(side));
    shared.into_iter().all(|side| walls.count(outer.extent.side(side)) == walls.count(inner.extent.side(side)))
}
