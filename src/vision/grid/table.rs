//! A rectangle of values.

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
    /// Adds to each entry all the others, weakened by `down` for each row and `across` for each column between them.
    /// The long tail lets empty places borrow from however far they must.
    pub fn spread(&mut self, down: f32, across: f32) {
        let mut before = Vec::new();
        for (lines, line_step, length, step, decay) in
            [(self.rows, self.cols, self.cols, 1, across), (self.cols, 1, self.rows, self.cols, down)]
        {
            for first in (0..lines).map(|line| line * line_step).filter(|_| decay > 0.0) {
                before.clear();
                let mut carried = Point::default();
                for i in 0..length {
                    before.push(carried);
                    carried = (carried + self.values[first + i * step]) * decay;
                }
                carried = Point::default();
                for i in (0..length).rev() {
                    let own = self.values[first + i * step];
                    self.values[first + i * step] = before[i] + own + carried;
                    carried = (carried + own) * decay;
                }
            }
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

/// The value with this share of the others below it; 0 of none.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let rank = (share * values.len().saturating_sub(1) as f32 + 0.5) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}
