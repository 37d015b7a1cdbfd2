//! How far apart the lattice's lines are. Gaps between neighbouring strokes tell, even on a bent page.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::strokes::Strokes;
use crate::geometry::Point;

const LEAST_PITCH_PX: f32 = 3.0;
/// Pitches are tried this factor apart.
const STEP: f32 = 1.03;
const LEAST_AGREEMENT: f32 = 0.3;

/// The pitch that the gaps are most nearly multiples of, in an outline `side_px` wide. None where there is no such pitch.
pub fn rough_pitch(strokes: &Strokes, side_px: f32) -> Option<f32> {
    let gaps = gaps(strokes);
    let fit = |px: f32| gaps.iter().map(|&(gap, count)| count * agreement(gap / px)).sum::<f32>();
    let tried = std::iter::successors(Some(LEAST_PITCH_PX), |px| Some(px * STEP)).take_while(|&px| px < side_px / 2.2);
    let (best, px) = tried.map(|px| (fit(px), px)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best > LEAST_AGREEMENT * gaps.iter().map(|gap| gap.1).sum::<f32>()).then_some(px)
}

/// Whole numbers of cells agree. Long gaps say less, which also ranks a pitch above its own halves and thirds.
fn agreement(cells: f32) -> f32 {
    if cells < 0.5 { -1.0 } else { turn(cells).x / (1.0 + 0.08 * (cells - 1.0).powi(2)) }
}

/// The unit arrow after this many turns, to within a degree or two.
#[inline]
pub fn turn(turns: f32) -> Point {
    const STEPS: i32 = 128;
    static CIRCLE: LazyLock<[Point; STEPS as usize]> = LazyLock::new(|| {
        std::array::from_fn(|i| (i as f32 * TAU / STEPS as f32).sin_cos()).map(|(sin, cos)| Point::new(cos, sin))
    });
    CIRCLE[((turns * STEPS as f32 + 0.5_f32.copysign(turns)) as i32 & (STEPS - 1)) as usize]
}

/// A histogram, as (gap, count), of the distance from each stroke to the next.
fn gaps(strokes: &Strokes) -> Vec<(f32, f32)> {
    let mut bins = vec![(0.0, 0.0); 2 * strokes.size.0 as usize + 1];
    for [crossing, next] in strokes.crossings.array_windows().filter(|[a, b]| a.y == b.y) {
        let bin = &mut bins[(2.0 * (next.x - crossing.x)) as usize];
        *bin = (bin.0 + next.x - crossing.x, bin.1 + 1.0);
    }
    bins.into_iter().filter(|bin| bin.1 > 0.0).map(|(sum, count)| (sum / count, count)).collect()
}

/// The pitch near `rough_px` at which strokes all over the picture are most in step.
pub fn sharpen(strokes: &Strokes, rough_px: f32) -> f32 {
    let mut profile = vec![0.0; 2 * strokes.size.0 as usize + 2];
    for crossing in &strokes.crossings {
        profile[(2.0 * crossing.x) as usize] += 1.0;
    }
    let columns: Vec<(f32, f32)> =
        (0..).zip(profile).filter(|bin| bin.1 > 0.0).map(|(i, weight)| (i as f32 / 2.0, weight)).collect();
    let power =
        |px: f32| columns.iter().fold(Point::default(), |sum, &(x, weight)| sum + turn(x / px) * weight).length();
    // Each step moves the far line by a tenth of a cell.
    let step = 0.1 * rough_px / strokes.size.0;
    let reach = ((0.02 + 0.6 * rough_px / strokes.size.0).min(0.12) / step) as i32;
    let tried = (-reach..=reach).map(|i| rough_px * (1.0 + i as f32 * step)).map(|px| (power(px), px));
    tried.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(rough_px, |best| best.1)
}
