//! A rectangle of values.

use std::collections::BinaryHeap;
use std::f32::consts::TAU;
use std::ops::{Index, IndexMut};

use crate::geometry::Point;

/// Values by `(row, col)`.
#[derive(Clone, Debug)]
pub struct Table<T> {
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<T>,
}

impl<T> Table<T> {
    pub fn from_fn(rows: usize, cols: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            values.extend((0..cols).map(|col| value(row, col)));
        }
        Self { rows, cols, values }
    }

    /// The entry that covers a point whose x counts columns, or the nearest one.
    pub fn nearest(&self, at: Point) -> &T {
        &self[((at.y as usize).min(self.rows - 1), (at.x as usize).min(self.cols - 1))]
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Table<U> {
        Table { rows: self.rows, cols: self.cols, values: self.values.iter().map(change).collect() }
    }
}

impl<T: Default> Table<T> {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self::from_fn(rows, cols, |_, _| T::default())
    }
}

impl<T> Index<(usize, usize)> for Table<T> {
    type Output = T;
    fn index(&self, (row, col): (usize, usize)) -> &T {
        debug_assert!(col < self.cols);
        &self.values[row * self.cols + col]
    }
}

impl<T> IndexMut<(usize, usize)> for Table<T> {
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut T {
        debug_assert!(col < self.cols);
        &mut self.values[row * self.cols + col]
    }
}

impl Table<Point> {
    /// The arrows' angles in turns, without jumps. The surest are settled first, so that a slip stays local.
    pub fn unwrapped(&self) -> Table<f32> {
        let mut turns = self.map(|arrow| arrow.y.atan2(arrow.x) / TAU);
        let sureness = self.map(|arrow| arrow.dot(*arrow).to_bits());
        let mut reached = vec![false; self.values.len()];
        let surest = (0..reached.len()).max_by_key(|&i| sureness.values[i]).unwrap_or(0);
        reached[surest] = true;
        let mut frontier = BinaryHeap::from([(0, surest)]);
        while let Some((_, here)) = frontier.pop() {
            let (col, cols) = (here % self.cols, self.cols);
            let beside = [
                (col > 0).then(|| here - 1),
                (col + 1 < cols).then_some(here + 1),
                here.checked_sub(cols),
                Some(here + cols),
            ];
            for next in beside.into_iter().flatten() {
                if reached.get(next) == Some(&false) {
                    reached[next] = true;
                    turns.values[next] += (turns.values[here] - turns.values[next]).round();
                    frontier.push((sureness.values[next], next));
                }
            }
        }
        turns
    }

    /// Adds to each entry all the others, weakened by `down` for each row and `across` for each column between them.
    /// The long tail lets empty places borrow from however far they must.
    pub fn spread(&mut self, down: f32, across: f32) {
        // Whole rows at a time, which vectorises; the other axis gets the same by way of the transpose.
        for decay in [down, across] {
            let (mut ahead, mut behind) = (self.values.clone(), self.values.clone());
            for row in 1..self.rows {
                let (done, rest) = ahead.split_at_mut(row * self.cols);
                rest.iter_mut()
                    .zip(&done[(row - 1) * self.cols..])
                    .for_each(|(sum, &carried)| *sum = *sum + carried * decay);
                let (rest, done) = behind.split_at_mut((self.rows - row) * self.cols);
                rest[(self.rows - row - 1) * self.cols..]
                    .iter_mut()
                    .zip(&*done)
                    .for_each(|(sum, &carried)| *sum = *sum + carried * decay);
            }
            *self = Table::from_fn(self.cols, self.rows, |col, row| {
                let at = row * self.cols + col;
                ahead[at] + behind[at] - self.values[at]
            });
        }
    }
}

impl Table<f32> {
    /// Interpolates between entries, and holds the outermost ones beyond the edge.
    pub fn sample(&self, row: f32, col: f32) -> f32 {
        let between = |at: f32, count: usize| {
            let low = (at as usize).min(count - 1);
            (low, (low + 1).min(count - 1), (at - low as f32).clamp(0.0, 1.0))
        };
        let ((top, bottom, down), (left, right, across)) = (between(row, self.rows), between(col, self.cols));
        let along = |row: usize| self[(row, left)] * (1.0 - across) + self[(row, right)] * across;
        along(top) * (1.0 - down) + along(bottom) * down
    }
}
