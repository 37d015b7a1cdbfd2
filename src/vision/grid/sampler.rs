//! The classic wall sampler, as a second opinion on the edges that the network is unsure of.
//! The edges that it is sure of show what a wall and a gap look like in this picture.

use super::edges::Edges;
use super::extent::Extent;
use super::lattice::Lattice;
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Side};
use crate::picture::Picture;
use crate::vision::quantile::quantile;
use crate::vision::threshold::BLACK_LEVEL;
use crate::vision::view::view;

/// An edge is seen from the middle of one cell to the middle of the next, along this share of its length.
const ACROSS_PX: u32 = 20;
const ALONG_PX: u32 = 8;
const ALONG_SHARE: f32 = 0.6;
/// The pixels at either end of a row are floor.
const FLOOR_PX: usize = 5;
/// The network is sure from this logit on.
const SURE: f32 = 6.0;
const EXAMPLES: std::ops::RangeInclusive<usize> = 4..=120;
/// With more edges unsure than this, no reading would stand.
const MOST_ASKED: usize = 5000;
/// The most that is added to a logit. It takes a gap between the examples of this share of their distance.
const MOST_SAY: f32 = 3.0;
const CLEAR_GAP: f32 = 0.4;

/// How far an edge stands out from the floor, along its faint and its strong stretches: as a dark line, and as a light one.
type Relief = [[f32; 2]; 2];

/// Adds its say to each inner edge that is unsure. The border has no floor beyond it to compare with.
pub fn weigh_in(picture: &Picture, lattice: &Lattice, extent: Extent, edges: &mut Edges) -> Result<(), Error> {
    let inner = |holds: fn(f32) -> bool| -> Vec<_> {
        extent.edges().filter(|&edge| !extent.is_border(edge) && holds(edges.edge(edge).wall)).collect()
    };
    let [unsure, gaps, walls] = [inner(|it| it.abs() < SURE), inner(|it| it <= -SURE), inner(|it| it >= SURE)];
    if unsure.is_empty() || gaps.len().min(walls.len()) < *EXAMPLES.start() {
        return Ok(());
    }
    let examples = |all: Vec<(Cell, Side)>| -> Result<Vec<Relief>, Error> {
        all.iter().step_by(all.len().div_ceil(*EXAMPLES.end())).map(|&edge| relief(picture, lattice, edge)).collect()
    };
    let (gaps, walls) = (examples(gaps)?, examples(walls)?);
    let [dark, light] = [0, 1].map(|tone| Split::between(&gaps, &walls, tone));
    let split = if dark.say >= light.say { dark } else { light };
    for edge in unsure.into_iter().filter(|_| split.say > 0.0).take(MOST_ASKED) {
        edges.edge_mut(edge).wall += split.opinion(relief(picture, lattice, edge)?);
    }
    Ok(())
}

/// Where the gaps end and the walls begin, in one tone.
struct Split {
    tone: usize,
    gaps_end: f32,
    walls_begin: f32,
    say: f32,
}

impl Split {
    fn between(gaps: &[Relief], walls: &[Relief], tone: usize) -> Self {
        let [gap, gaps_end] = [0.5, 0.92].map(|share| quantile(gaps.iter().map(|it| it[tone][1]), share));
        let [wall, walls_begin] = [0.5, 0.08].map(|share| quantile(walls.iter().map(|it| it[tone][0]), share));
        let clearness = (walls_begin - gaps_end) / (wall - gap).max(0.05) / CLEAR_GAP;
        Self { tone, gaps_end, walls_begin, say: MOST_SAY * clearness.clamp(0.0, 1.0) }
    }

    /// A logit for "wall". Half a wall gets none either way.
    fn opinion(&self, relief: Relief) -> f32 {
        let vote = |height: f32| ((height - self.gaps_end) / (self.walls_begin - self.gaps_end)).clamp(0.0, 1.0) - 0.5;
        self.say * relief[self.tone].map(vote).iter().sum::<f32>()
    }
}

fn relief(picture: &Picture, lattice: &Lattice, (cell, side): (Cell, Side)) -> Result<Relief, Error> {
    let (down, right) = side.offset();
    let (across, middle) =
        (Point::new(right as f32, down as f32), Point::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5));
    let along = Point::new(across.y, across.x) * ALONG_SHARE;
    let in_cells = |px: Point| middle + across * (px.x / ACROSS_PX as f32) + along * (px.y / ALONG_PX as f32 - 0.5);
    let pixels = view(picture, (ACROSS_PX, ALONG_PX), |px| lattice.placement.to_picture(in_cells(px)))?;
    let light: Vec<f32> =
        pixels.pixels().map(|it| (it.0.map(f32::from).iter().sum::<f32>() / 3.0 + BLACK_LEVEL).ln()).collect();
    Ok([-1.0, 1.0].map(|sign| {
        let height = |row: &[f32]| {
            let (before, rest) = row.split_at(FLOOR_PX);
            let (line, after) = rest.split_at(rest.len() - FLOOR_PX);
            let peak = line.iter().map(|it| sign * it).fold(f32::MIN, f32::max);
            let [before, after] =
                [before, after].map(|floor| floor.iter().map(|it| sign * it).fold(f32::MAX, f32::min));
            peak - before.max(after)
        };
        [0.2, 0.7].map(|share| quantile(light.chunks(ACROSS_PX as usize).map(height), share))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dark(faint: f32, strong: f32) -> Relief {
        [[faint, strong], [0.0; 2]]
    }

    #[test]
    fn it_speaks_for_whole_walls_and_clean_gaps_but_not_for_half_a_wall() {
        let split = Split::between(&[dark(0.0, 0.05); 5], &[dark(0.9, 1.0); 5], 0);
        assert_eq!([dark(1.0, 1.0), dark(0.0, 0.0), dark(0.0, 1.0)].map(|it| split.opinion(it)), [3.0, -3.0, 0.0]);
    }

    #[test]
    fn it_is_silent_where_walls_and_gaps_look_alike() {
        let gaps = [dark(0.0, 0.0), dark(0.0, 0.0), dark(0.0, 0.0), dark(0.9, 1.0), dark(0.9, 1.0)];
        assert_eq!(Split::between(&gaps, &[dark(0.9, 1.0); 5], 0).say, 0.0);
    }
}
