//! How much glare and deep shadow weaken the ink. They set in too abruptly for a local mean to follow,
//! but they show in the paper.

use super::edges::{Edge, Edges, edges_at};
use super::extent::Extent;
use crate::vision::quantile::quantile;

/// At this quantile of a maze's edges, one is sure to be among the walls.
const WALL_SHARE: f32 = 0.8;
/// Fewer edges than this cannot be split into groups that each hold enough walls.
const MANY_EDGES: usize = 180;
/// Paper this much brighter than most may lie under a glare.
const GLARE_BRIGHTNESS: f32 = 1.07;

/// How dark walls are on paper of each edge's shade, against the whole maze's.
pub fn shade_gains(known: &[(Edge, f32)], paper: &Edges<f32>) -> Edges<f32> {
    let cells = paper.cells();
    const BAND: usize = 30;
    if known.len() < MANY_EDGES {
        return Edges::from_fn(cells, |_| 1.0);
    }
    let mut by_shade: Vec<Vec<f32>> = vec![Vec::new(); 256];
    known.iter().for_each(|&(edge, ink)| by_shade[paper[edge] as usize].push(ink));
    let usual = quantile(known.iter().step_by(1 + known.len() / 2000).map(|known| known.1), WALL_SHARE).max(1.0);
    // Bands of shades, each with enough edges to hold some walls.
    let (mut gains, mut band, mut first) = ([1.0; 256], Vec::new(), 0);
    for (shade, inks) in by_shade.iter().enumerate() {
        band.extend(inks.iter().step_by(1 + inks.len() / 200));
        if band.len() >= BAND && shade >= first + 3 {
            gains[first..].fill(gain_of(&band, usual));
            (first, band) = (shade + 1, Vec::new());
        }
    }
    Edges::from_fn(cells, |edge| gains[paper[edge] as usize])
}

/// Under a glare, the darkest edge at each post shows what is left of a wall there.
pub fn allow_for_glare(
    gain: &mut Edges<f32>,
    evidence: &Edges<Option<f32>>,
    known: &[(Edge, f32)],
    paper: &Edges<f32>,
    within: Extent,
) {
    let some = || known.iter().step_by(1 + known.len() / 2000);
    let usual_paper = quantile(some().map(|known| paper[known.0]), 0.4);
    // Paper that is nearly white has little room to get brighter.
    let bright = (GLARE_BRIGHTNESS * usual_paper).min(usual_paper + 0.3 * (255.0 - usual_paper) + 2.0);
    let wall = quantile(some().map(|known| known.1), WALL_SHARE).max(1.0);
    // Fainter than this is grain or ruling, not a wall.
    let faintest =
        (2.5 * quantile(some().map(|known| known.1).filter(|&ink| ink < 0.3 * wall), 0.7) + 4.0).max(0.08 * wall);
    let darkest_at = |node: [usize; 2]| edges_at(node).iter().filter_map(|&edge| evidence[edge]).fold(0.0, f32::max);
    for edge in within.inner_edges().chain(within.border()).filter(|&edge| paper[edge] > bright) {
        let [a, b] = edge.ends().map(darkest_at);
        if a.min(b) > faintest {
            gain[edge] = gain[edge].min(0.6 * (a + b) / wall);
        }
    }
}

/// A steep tilt, or pixels of another shape, thin the walls of one axis only.
pub fn allow_for_axes(gain: &mut Edges<f32>, known: &[(Edge, f32)]) {
    if known.len() < MANY_EDGES {
        return;
    }
    let some: Vec<(Edge, f32)> =
        known.iter().step_by(1 + known.len() / 2000).map(|&(edge, ink)| (edge, ink / gain[edge])).collect();
    let usual = quantile(some.iter().map(|known| known.1), WALL_SHARE).max(1.0);
    for (axis, gains) in gain.0.iter_mut().enumerate() {
        let inks: Vec<f32> = some.iter().filter(|known| known.0.axis == axis).map(|known| known.1).collect();
        let factor = gain_of(&inks, usual);
        gains.values.iter_mut().for_each(|gain| *gain *= factor);
    }
}

/// How dark the walls among these edges are, against the usual wall.
fn gain_of(inks: &[f32], usual: f32) -> f32 {
    let [open, wall] = [0.25, WALL_SHARE].map(|share| quantile(inks.iter().copied(), share));
    // Edges without both classes are an empty room, or a place where the walls are gone.
    if wall > 3.0 * open + 0.12 * usual && wall > 0.3 * usual { (wall / usual).min(1.5) } else { 1.0 }
}
