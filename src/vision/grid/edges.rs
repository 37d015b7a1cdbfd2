//! The edges of a lattice, each of which is a wall or is open.

use super::table::Table;
use crate::geometry::Point;

/// An edge of the lattice: on `line` of an axis, between the lines `span` and `span + 1` of the other.
/// Axis 0 holds the upright lines, which count along x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub axis: usize,
    pub line: usize,
    pub span: usize,
}

impl Edge {
    /// The nodes at its two ends, as x and y.
    pub fn ends(self) -> [[usize; 2]; 2] {
        [self.span, self.span + 1].map(|along| if self.axis == 0 { [self.line, along] } else { [along, self.line] })
    }

    /// The point so many cells along it and across it from its middle.
    pub fn at(self, along: f32, across: f32) -> Point {
        self.middle() + if self.axis == 0 { Point::new(across, along) } else { Point::new(along, across) }
    }

    /// Its middle, in cells of the lattice.
    pub fn middle(self) -> Point {
        let (across, along) = (self.line as f32, self.span as f32 + 0.5);
        if self.axis == 0 { Point::new(across, along) } else { Point::new(along, across) }
    }
}

/// Something known of every edge, by axis, line and span.
pub struct Edges<T>(pub [Table<T>; 2]);

impl<T> Edges<T> {
    pub fn from_fn(cells: [usize; 2], mut value: impl FnMut(Edge) -> T) -> Self {
        Self([0, 1].map(|axis| {
            Table::from_fn(cells[axis] + 1, cells[1 - axis], |line, span| value(Edge { axis, line, span }))
        }))
    }

    pub fn cells(&self) -> [usize; 2] {
        [self.0[1].cols, self.0[0].cols]
    }
}

impl<T> std::ops::Index<Edge> for Edges<T> {
    type Output = T;
    fn index(&self, edge: Edge) -> &T {
        &self.0[edge.axis][(edge.line, edge.span)]
    }
}

impl<T> std::ops::IndexMut<Edge> for Edges<T> {
    fn index_mut(&mut self, edge: Edge) -> &mut T {
        &mut self.0[edge.axis][(edge.line, edge.span)]
    }
}

/// The four edges that meet at a node, which must not lie on the lattice's rim.
pub fn edges_at([x, y]: [usize; 2]) -> [Edge; 4] {
    [(0, x, y - 1), (0, x, y), (1, y, x - 1), (1, y, x)].map(|(axis, line, span)| Edge { axis, line, span })
}

impl Edges<bool> {
    /// How many of these edges it holds for.
    pub fn count(&self, edges: impl Iterator<Item = Edge>) -> usize {
        edges.filter(|&edge| self[edge]).count()
    }

    /// What holds on each axis, before and after a node.
    pub fn at(&self, node: [usize; 2]) -> [[bool; 2]; 2] {
        let [a, b, c, d] = edges_at(node).map(|edge| self[edge]);
        [[a, b], [c, d]]
    }
}
