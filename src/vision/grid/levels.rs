//! What a wall and an open edge look like at each place, since ink fades and ruled paper is not blank.

use super::edges::{Edge, Edges};
use super::extent::Extent;
use super::lighting::{allow_for_axes, allow_for_glare, shade_gains};
use super::table::Table;
use crate::geometry::Point;
use crate::vision::quantile::quantile;

/// Between 0 for open and 1 for a wall, where the two part. Walls vary more than paper does.
pub const SPLIT: f32 = 0.42;
/// How much of an edge's say is left one cell away.
const DECAY: f32 = 0.5;
const MOST_ROUNDS: usize = 6;
/// The say that the whole maze has at each place, in edges.
const PRIOR: f32 = 0.8;

/// The ink of the usual open edge and the usual wall.
#[derive(Clone, Copy)]
pub struct Usual {
    pub open: f32,
    pub wall: f32,
}

pub struct Levels {
    open: Edges<f32>,
    wall: Edges<f32>,
    /// Added to the scale where the paper is clean, since then any line on it is a wall.
    lean: f32,
    /// How high on the scale open edges reach.
    pub grain: f32,
    pub usual: Usual,
}

impl Levels {
    /// Learns from the edges of `within`. Borders are often drawn heavier, so they count for no more than a usual wall.
    pub fn learn(evidence: &Edges<Option<f32>>, within: Extent, paper: &Edges<f32>) -> Self {
        let mut known: Vec<(Edge, f32)> =
            within.inner_edges().filter_map(|edge| Some((edge, evidence[edge]?))).collect();
        let mut gain = shade_gains(&known, paper);
        allow_for_axes(&mut gain, &known);
        allow_for_glare(&mut gain, evidence, &known, paper, within);
        known.iter_mut().for_each(|(edge, ink)| *ink /= gain[*edge]);
        let usual = two_means(&known);
        let flat = |level: f32| Edges::from_fn(evidence.cells(), |_| level);
        let mut levels = Self { open: flat(usual.open), wall: flat(usual.wall), lean: 0.0, grain: 0.0, usual };
        // Each round reaches a little further into a fading corner.
        let mut counted = 0;
        for _ in 0..MOST_ROUNDS {
            let (mut walls, opens): (Vec<_>, Vec<_>) =
                known.iter().partition(|&&(edge, ink)| levels.scale(edge, ink) > SPLIT);
            let border =
                within.border().filter_map(|edge| Some((edge, (evidence[edge]? / gain[edge]).min(usual.wall))));
            walls.extend(border.filter(|&(edge, ink)| levels.scale(edge, ink) > SPLIT));
            if std::mem::replace(&mut counted, walls.len()) == walls.len() {
                break;
            }
            levels.open = local_means(&opens, evidence.cells(), usual.open);
            levels.wall = local_means(&walls, evidence.cells(), usual.wall);
        }
        levels.grain =
            quantile(known.iter().map(|&(edge, ink)| levels.scale(edge, ink)).filter(|&scaled| scaled < SPLIT), 0.95);
        levels.lean = (0.08 - 0.8 * levels.grain).clamp(-0.04, 0.07);
        for level in [&mut levels.open, &mut levels.wall] {
            *level = Edges::from_fn(evidence.cells(), |edge| level[edge] * gain[edge]);
        }
        levels
    }

    /// Ink on the scale from 0 for open to 1 for a wall.
    pub fn scale(&self, edge: Edge, ink: f32) -> f32 {
        (ink - self.open[edge]) / (self.wall[edge] - self.open[edge]).max(1.0) + self.lean
    }

    /// The ink at this point of that scale.
    pub fn ink(&self, edge: Edge, share: f32) -> f32 {
        self.open[edge] + share * (self.wall[edge] - self.open[edge])
    }
}

/// The means of the paler and the darker edges. A few very heavy strokes must not become a class of their own.
fn two_means(known: &[(Edge, f32)]) -> Usual {
    let inks = || known.iter().map(|known| known.1);
    let (mut open, ceiling) = (quantile(inks(), 0.2), quantile(inks(), 0.92));
    let mut wall = ceiling;
    for _ in 0..4 {
        let mut sums = [Point::default(); 2];
        for ink in inks() {
            let sum = &mut sums[usize::from(ink > open + SPLIT * (wall - open))];
            *sum = *sum + Point::new(ink.min(ceiling), 1.0);
        }
        [open, wall] =
            [(sums[0], open), (sums[1], wall)].map(|(sum, old)| if sum.y > 0.0 { sum.x / sum.y } else { old });
    }
    Usual { open, wall }
}

/// The mean of the nearby edges. Those of the other axis count for less, since tilt thins one axis only.
fn local_means(edges: &[(Edge, f32)], cells: [usize; 2], usual: f32) -> Edges<f32> {
    let mut sums = [0, 1].map(|axis| Table::<Point>::new(cells[axis] + 1, cells[1 - axis] + 1));
    for &(edge, ink) in edges {
        sums[edge.axis][(edge.line, edge.span)] = Point::new(ink, 1.0);
    }
    sums.iter_mut().for_each(|sums| sums.spread(DECAY, DECAY));
    Edges::from_fn(cells, |Edge { axis, line, span }| {
        let sum = sums[axis][(line, span)] + sums[1 - axis][(span, line)] * 0.25 + Point::new(usual, 1.0) * PRIOR;
        sum.x / sum.y
    })
}
