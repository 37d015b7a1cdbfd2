//! Lines a pitch apart, fitted to the strokes. They follow a gently bent page.

use super::pitch::{sharpen, turn};
use super::strokes::Strokes;
use super::warp::Straightened;
use crate::geometry::{Placement, Point};
use crate::vision::table::Table;

/// Each line's position is held this many times a cell.
const KNOTS_A_CELL: f32 = 2.0;
/// A stroke further than this many cells from a line does not pull it.
const REACH_CELLS: f32 = 0.14;
/// How much of a stroke's pull is left one knot along its line, and of its vote one cell away.
const PULL_DECAY: f32 = 0.65;
const VOTE_DECAY: f32 = 0.6;

/// The place of each cell within the outline, with its rows and columns.
pub fn fit(view: &Straightened, strokes: &[Strokes; 2], rough_px: [f32; 2]) -> Option<(Placement, u32, u32)> {
    let pitch = [0, 1].map(|axis| sharpen(&strokes[axis], rough_px[axis]));
    let [upright, level] =
        [0, 1].map(|axis| Lines::fit(&strokes[axis], view.inside[axis], pitch[axis], pitch[1 - axis]));
    let node = |row: u32, col: u32| {
        let (row, col) = (row as usize, col as usize);
        let x = upright
            .position(col, level.position(row, upright.position(col, level.position(row, strokes[0].size.0 / 2.0))));
        view.to_picture.apply(Point::new(x, level.position(row, x)))
    };
    let (rows, cols) = (level.positions.rows as u32 - 1, upright.positions.rows as u32 - 1);
    Some((Placement::through_nodes(rows, cols, node)?, rows, cols))
}

/// The lines of one axis.
struct Lines {
    /// By line and knot.
    positions: Table<f32>,
    knots_a_px: f32,
}

impl Lines {
    fn fit(strokes: &Strokes, inside: (f32, f32), pitch: f32, other_pitch: f32) -> Self {
        let shifts = shifts(strokes, pitch, other_pitch);
        let shift = |x: f32, y: f32| shifts.sample(y / other_pitch - 0.5, x / pitch - 0.5);
        let line_at = |x: f32| (x / pitch - shift(x, strokes.size.1 / 2.0)).round() as i32;
        let first = line_at(inside.0);
        let count = (line_at(inside.1) - first + 1).max(2) as usize;
        let knots_a_px = KNOTS_A_CELL / other_pitch;
        // Each knot starts from the one before it, which is nearly right.
        let mut x = 0.0;
        let positions = Table::from_fn(count, (strokes.size.1 * knots_a_px) as usize + 2, |line, knot| {
            let even = (first + line as i32) as f32;
            let settle = |x: f32| pitch * (even + shift(x, knot as f32 / knots_a_px));
            x = if knot == 0 { settle(settle(settle(even * pitch))) } else { settle(x) };
            x
        });
        let mut lines = Self { positions, knots_a_px };
        lines.snap(strokes, |at| (at.x / pitch - shift(at.x, at.y) - first as f32 + 0.5) as usize, REACH_CELLS * pitch);
        lines
    }

    #[inline]
    fn position(&self, line: usize, along_px: f32) -> f32 {
        let knot = (along_px * self.knots_a_px).clamp(0.0, self.positions.cols as f32 - 1.001);
        let (before, share) = (knot as usize, knot - knot as usize as f32);
        self.positions[(line, before)] * (1.0 - share) + self.positions[(line, before + 1)] * share
    }

    /// Pulls each line onto those of its strokes that lie within `reach_px`.
    fn snap(&mut self, strokes: &Strokes, line_at: impl Fn(Point) -> usize, reach_px: f32) {
        let mut pulls = Table::<Point>::new(self.positions.rows, self.positions.cols);
        for crossing in &strokes.crossings {
            let line = line_at(Point::new(crossing.x, crossing.y)).min(pulls.rows - 1);
            let stray = crossing.x - self.position(line, crossing.y);
            let closeness = (1.0 - (stray / reach_px).powi(4)).max(0.0);
            let pull = &mut pulls[(line, (crossing.y * self.knots_a_px + 0.5) as usize)];
            *pull = *pull + Point::new(stray, 1.0) * (closeness * self.knots_a_px);
        }
        pulls.spread(0.0, PULL_DECAY);
        for (position, pull) in self.positions.values.iter_mut().zip(&pulls.values) {
            *position += pull.x / (pull.y + 0.1);
        }
    }
}

/// How far the lines lie from multiples of the pitch, in cells, for each cell-sized patch.
/// Each stroke votes with an arrow that turns once a cell; nearby votes are summed.
fn shifts(strokes: &Strokes, pitch: f32, other_pitch: f32) -> Table<f32> {
    let mut votes =
        Table::<Point>::new((strokes.size.1 / other_pitch) as usize + 1, (strokes.size.0 / pitch) as usize + 1);
    for crossing in &strokes.crossings {
        let vote = &mut votes[((crossing.y / other_pitch) as usize, (crossing.x / pitch) as usize)];
        *vote = *vote + turn(crossing.x / pitch);
    }
    votes.spread(VOTE_DECAY, VOTE_DECAY);
    votes.unwrapped()
}
