//! The lattice: lines a pitch apart, which follow a bent page and a wandering pen.

use std::collections::BinaryHeap;
use std::f32::consts::TAU;

use super::extent::Extent;
use super::pitch::{sharpen, turn};
use super::strokes::Strokes;
use super::table::Table;
use super::warp::Straightened;
use crate::geometry::{Placement, Point};
use crate::vision::quantile::quantile;

/// Cells kept outside the outline, to show frames, arrows, and walls that run on.
const MARGIN_CELLS: i32 = 2;
/// Each line's position is held this many times a cell.
const KNOTS_A_CELL: f32 = 2.0;

/// How readily the lattice leaves even spacing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stiffness {
    /// For a size that the user gave: the outline is divided evenly.
    Even,
    /// For few or shaky strokes, where one bad stroke must not pull its neighbours along.
    Stiff,
    /// For a bent page or a rough outline.
    Supple,
    /// For a page that curls, where the pitch changes within a few cells.
    Limp,
}

pub struct Lattice {
    /// Where the lines cross in the picture, by row and column.
    pub nodes: Table<Point>,
    /// The part that the outline encloses.
    pub outlined: Extent,
    /// The share of the strokes that lie on a line.
    pub explained: f32,
    /// How far strokes stray from evenly spaced lines, in cells.
    pub wander: f32,
    /// The usual width of a stroke, in cells.
    pub thickness: f32,
    /// The width of the wider strokes, in cells.
    pub greatest_thickness: f32,
    /// The widest stroke that counted as ink, in cells.
    pub widest_stroke: f32,
}

impl Lattice {
    pub fn fit(view: &Straightened, strokes: &[Strokes; 2], rough_px: [f32; 2], stiffness: Stiffness) -> Self {
        let pitch = [0, 1].map(|axis| {
            if stiffness == Stiffness::Even { rough_px[axis] } else { sharpen(&strokes[axis], rough_px[axis]) }
        });
        let [upright, level] =
            [0, 1].map(|axis| Lines::fit(&strokes[axis], view.inside[axis], pitch[axis], pitch[1 - axis], stiffness));
        let nodes = Table::from_fn(level.positions.rows, upright.positions.rows, |row, col| {
            let y = level.position(row, upright.position(col, level.position(row, strokes[0].size.0 / 2.0)));
            let x = upright.position(col, y);
            view.to_picture.apply(Point::new(x, level.position(row, x)))
        });
        let thickness = |share| (strokes[0].width(share) / pitch[0]).max(strokes[1].width(share) / pitch[1]);
        Self {
            outlined: Extent {
                from: [MARGIN_CELLS as usize; 2],
                to: [nodes.cols, nodes.rows].map(|n| n - 1 - MARGIN_CELLS as usize),
            },
            nodes,
            explained: upright.explained.min(level.explained),
            wander: upright.wander.max(level.wander),
            thickness: thickness(0.5),
            greatest_thickness: thickness(0.9),
            widest_stroke: view.widest_stroke_px / pitch[0].min(pitch[1]),
        }
    }

    pub fn is_hand_drawn(&self) -> bool {
        self.wander > 0.04
    }

    /// Whether ink was limited to thin strokes, to single out the tops of standing walls.
    pub fn has_only_tops(&self) -> bool {
        self.widest_stroke < 0.25 && self.thickness < 0.1
    }

    /// The cells along x and along y, margin included.
    pub fn cells(&self) -> [usize; 2] {
        [self.nodes.cols - 1, self.nodes.rows - 1]
    }

    pub fn placement(&self, part: Extent) -> Option<Placement> {
        let node = |row: u32, col: u32| self.nodes[(part.from[1] + row as usize, part.from[0] + col as usize)];
        Placement::through_nodes(part.cells(1) as u32, part.cells(0) as u32, node)
    }

    /// The mean width and height of a cell in the picture.
    pub fn pitch_px(&self) -> [f32; 2] {
        let (Extent { from: [left, top], to: [right, bottom] }, nodes) = (self.outlined, &self.nodes);
        let (middle_col, middle_row) = ((left + right) / 2, (top + bottom) / 2);
        [
            nodes[(middle_row, left)].distance(nodes[(middle_row, right)]) / (right - left) as f32,
            nodes[(top, middle_col)].distance(nodes[(bottom, middle_col)]) / (bottom - top) as f32,
        ]
    }
}

/// The lines of one axis.
struct Lines {
    /// By line and knot.
    positions: Table<f32>,
    knots_a_px: f32,
    explained: f32,
    wander: f32,
}

impl Lines {
    fn fit(strokes: &Strokes, inside: (f32, f32), pitch: f32, other_pitch: f32, stiffness: Stiffness) -> Self {
        let shifts = shifts(strokes, inside, pitch, other_pitch, stiffness);
        let shift = |x: f32, y: f32| shifts.sample(y / other_pitch - 0.5, x / pitch - 0.5);
        let line_at = |x: f32| (x / pitch - shift(x, strokes.size.1 / 2.0)).round() as i32;
        let first = line_at(inside.0) - MARGIN_CELLS;
        let count = (line_at(inside.1) + MARGIN_CELLS - first + 1).max(2 * MARGIN_CELLS + 2) as usize;
        let knots_a_px = KNOTS_A_CELL / other_pitch;
        // Each knot starts from the one before it, which is nearly right.
        let mut x = 0.0;
        let positions = Table::from_fn(count, (strokes.size.1 * knots_a_px) as usize + 2, |line, knot| {
            let even = (first + line as i32) as f32;
            let settle = |x: f32| pitch * (even + shift(x, knot as f32 / knots_a_px));
            x = if knot == 0 { settle(settle(settle(even * pitch))) } else { settle(x) };
            x
        });

        // A whole stroke belongs to one line, however far a part of it wanders.
        let mut sums = vec![(Point::default(), 0.0); strokes.count];
        for crossing in &strokes.crossings {
            let sum = &mut sums[crossing.stroke as usize];
            *sum = (sum.0 + Point::new(crossing.x, crossing.y), sum.1 + 1.0);
        }
        let place = |at: Point| at.x / pitch - shift(at.x, at.y) - first as f32;
        let places: Vec<f32> =
            sums.into_iter().map(|(sum, count)| if count > 0.0 { place(sum * (1.0 / count)) } else { 0.0 }).collect();
        let strays = strokes
            .crossings
            .iter()
            .filter(|crossing| crossing.inside && crossing.weight > 0.4)
            .step_by(1 + strokes.crossings.len() / 1000)
            .map(|crossing| {
                let place = places[crossing.stroke as usize];
                (place - (place + 0.5) as u32 as f32).abs()
            });
        let mut lines = Self { positions, knots_a_px, explained: 0.0, wander: quantile(strays, 0.5) };
        // In print, a stroke well off its line is a digit or a marker; by hand, it is still the wall.
        let reach = (5.0 * lines.wander).clamp(0.14, 0.45);
        // Printed lines are straight, so one stroke may not bend them much.
        let decay = if lines.wander < 0.03 && stiffness != Stiffness::Limp { 0.65 } else { 0.4 };
        if stiffness == Stiffness::Limp {
            // A curl moves neighbouring lines together, and further than a digit lies off its line.
            for _ in 0..2 {
                lines.snap(strokes, &places, 0.36 * pitch, (0.5, 0.25));
            }
        }
        lines.snap(strokes, &places, reach * pitch, (0.0, decay));
        lines.snap(strokes, &places, (0.75 * reach).clamp(0.12, 0.25) * pitch, (0.0, decay));
        lines
    }

    #[inline]
    fn position(&self, line: usize, along_px: f32) -> f32 {
        let knot = (along_px * self.knots_a_px).clamp(0.0, self.positions.cols as f32 - 1.001);
        let (before, share) = (knot as usize, knot - knot as usize as f32);
        self.positions[(line, before)] * (1.0 - share) + self.positions[(line, before + 1)] * share
    }

    /// Pulls each line onto those of its strokes that lie within `reach_px`.
    /// A pull spreads to the lines beside it by `across`, and to the knots beside it by `along`.
    fn snap(&mut self, strokes: &Strokes, places: &[f32], reach_px: f32, (across, along): (f32, f32)) {
        let mut pulls = Table::<Point>::new(self.positions.rows, self.positions.cols);
        let (mut near, mut all) = (0.0, f32::MIN_POSITIVE);
        for crossing in &strokes.crossings {
            let line = ((places[crossing.stroke as usize] + 0.5) as usize).min(pulls.rows - 1);
            let stray = crossing.x - self.position(line, crossing.y);
            let closeness = (1.0 - (stray / reach_px).powi(4)).max(0.0);
            let pull = &mut pulls[(line, (crossing.y * self.knots_a_px + 0.5) as usize)];
            *pull = *pull + Point::new(stray, 1.0) * (crossing.weight * closeness * self.knots_a_px);
            if crossing.inside {
                all += crossing.weight;
                near += if closeness > 0.0 { crossing.weight } else { 0.0 };
            }
        }
        pulls.spread(across, along);
        for (position, pull) in self.positions.values.iter_mut().zip(&pulls.values) {
            *position += pull.x / (pull.y + 0.1);
        }
        self.explained = near / all;
    }
}

/// How far the lines lie from multiples of the pitch, in cells, for each cell-sized patch.
/// Each stroke votes with an arrow that turns once a cell; nearby votes are summed.
fn shifts(strokes: &Strokes, inside: (f32, f32), pitch: f32, other_pitch: f32, stiffness: Stiffness) -> Table<f32> {
    if stiffness == Stiffness::Even {
        return Table::from_fn(1, 1, |_, _| inside.0 / pitch);
    }
    let mut votes =
        Table::<Point>::new((strokes.size.1 / other_pitch) as usize + 1, (strokes.size.0 / pitch) as usize + 1);
    for crossing in &strokes.crossings {
        let vote = &mut votes[((crossing.y / other_pitch) as usize, (crossing.x / pitch) as usize)];
        // The border is surely wall, which tips the balance against a route drawn between the lines.
        let on_border = (crossing.x - inside.0).abs().min((crossing.x - inside.1).abs()) < 0.15 * pitch;
        *vote = *vote
            + turn(crossing.x / pitch)
                * (crossing.weight * if on_border && stiffness == Stiffness::Stiff { 2.0 } else { 1.0 });
    }
    let (along, across, corrections) = match stiffness {
        Stiffness::Even | Stiffness::Stiff => (0.8, 0.8, 0),
        Stiffness::Supple => (0.5, 0.25, 2),
        Stiffness::Limp => (0.33, 0.08, 3),
    };
    let pooled = |mut votes: Table<Point>| {
        votes.spread(along, across);
        votes.spread(along, across);
        votes
    };
    let mut shifts = unwrap(&pooled(votes.clone()));
    // Pooling lags behind a bend, most of all at the border, so what is left over is pooled again.
    for _ in 0..corrections {
        let left_over = Table::from_fn(votes.rows, votes.cols, |row, col| {
            let (vote, expected) = (votes[(row, col)], turn(shifts[(row, col)]));
            Point::new(expected.dot(vote), expected.cross(vote))
        });
        for (shift, vote) in shifts.values.iter_mut().zip(pooled(left_over).values) {
            *shift += vote.y / (vote.length() + 1e-6) / TAU;
        }
    }
    shifts
}

/// The arrows' angles in turns, without jumps. The surest are settled first, so that a slip stays local.
fn unwrap(votes: &Table<Point>) -> Table<f32> {
    let mut turns = votes.map(|vote| vote.y.atan2(vote.x) / TAU);
    let sureness = votes.map(|vote| vote.dot(*vote).to_bits());
    let mut reached = vec![false; votes.values.len()];
    let surest = (0..reached.len()).max_by_key(|&i| sureness.values[i]).unwrap_or(0);
    reached[surest] = true;
    let mut frontier = BinaryHeap::from([(0, surest)]);
    while let Some((_, here)) = frontier.pop() {
        let (col, cols) = (here % votes.cols, votes.cols);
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
