//! How far apart the lattice's lines are. Gaps between neighbouring strokes tell, even on a bent page.

use std::f32::consts::TAU;

use super::strokes::Strokes;
use crate::geometry::Point;
use std::sync::LazyLock;

const LEAST_PITCH_PX: f32 = 3.0;
/// Pitches are tried this factor apart.
const STEP: f32 = 1.03;

/// A possible pitch, and from -1 to 1 how well the gaps are multiples of it.
#[derive(Clone, Copy, Debug)]
pub struct Pitch {
    pub px: f32,
    pub fit: f32,
}

/// The best few pitches for an outline `side_px` wide, the best first.
pub fn pitches(strokes: &Strokes, side_px: f32) -> Vec<Pitch> {
    let gaps = gaps(strokes);
    let total: f32 = gaps.iter().map(|gap| gap.1).sum();
    let tried: Vec<Pitch> = std::iter::successors(Some(LEAST_PITCH_PX / STEP), |px| Some(px * STEP))
        .take_while(|&px| px < side_px / 2.2)
        .map(|px| Pitch {
            px,
            fit: gaps.iter().map(|&(gap, weight)| weight * agreement(gap / px)).sum::<f32>() / total,
        })
        .collect();
    let mut peaks: Vec<Pitch> = tried
        .windows(3)
        .filter(|near| near[1].fit > near[0].fit.max(0.0) && near[1].fit >= near[2].fit)
        .map(|near| near[1])
        .collect();
    peaks.sort_by(|a, b| b.fit.total_cmp(&a.fit));
    peaks.truncate(3);
    peaks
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

/// A histogram, as (gap, weight), of the distance from each stroke to the next that is not much fainter.
fn gaps(strokes: &Strokes) -> Vec<(f32, f32)> {
    let mut bins = vec![(0.0, 0.0); 2 * strokes.size.0 as usize + 1];
    for row in strokes.crossings.chunk_by(|a, b| a.y == b.y) {
        for (i, crossing) in row.iter().enumerate().filter(|(_, crossing)| crossing.inside) {
            let next = row[i + 1..].iter().take(12).find(|next| next.inside && next.weight > 0.3 * crossing.weight);
            if let Some(next) = next {
                let (gap, weight) = (next.x - crossing.x, crossing.weight.min(next.weight));
                let bin = &mut bins[(2.0 * gap).max(0.0) as usize];
                *bin = (bin.0 + gap * weight, bin.1 + weight);
            }
        }
    }
    let floor = 0.001 * bins.iter().map(|bin| bin.1).sum::<f32>();
    bins.into_iter().filter(|bin| bin.1 > floor).map(|(sum, weight)| (sum / weight, weight)).collect()
}

/// The pitch near `rough_px` at which strokes all over the picture are most in step.
pub fn sharpen(strokes: &Strokes, rough_px: f32) -> f32 {
    let mut profile = vec![0.0; 2 * strokes.size.0 as usize + 2];
    for crossing in strokes.crossings.iter().filter(|crossing| crossing.inside) {
        profile[(2.0 * crossing.x) as usize] += crossing.weight;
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

/// Pairs of pitches, the likeliest first.
pub fn likely_pitches([across, down]: [Vec<Pitch>; 2]) -> Vec<[f32; 2]> {
    let mut pairs: Vec<(f32, [f32; 2])> = across
        .iter()
        .flat_map(|x| {
            down.iter().map(move |y| {
                (x.fit.min(y.fit) + 0.5 * x.fit.max(y.fit) - 0.15 * (x.px / y.px).ln().abs(), [x.px, y.px])
            })
        })
        .filter(|&(fit, [x, y])| fit > 0.3 && x.max(y) < 3.5 * x.min(y))
        .collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = pairs.first().map_or(0.0, |pair| pair.0);
    let mut likely: Vec<[f32; 2]> =
        pairs.iter().take(3).filter(|pair| pair.0 > 0.5 * best).map(|pair| pair.1).collect();
    // A route pencilled down the corridors makes the gaps look half as wide.
    if let Some(double) = likely.first().map(|pitch| pitch.map(|px| 2.0 * px)).filter(|_| best > 0.5) {
        likely.insert(1, double);
        let [x, y] = likely[0];
        if x.max(y) > 1.35 * x.min(y) {
            likely.insert(1, if x < y { [2.0 * x, y] } else { [x, 2.0 * y] });
        }
    }
    likely
}
