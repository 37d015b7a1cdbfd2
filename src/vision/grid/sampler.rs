//! The classic wall sampler, as a second opinion on the edges that the network is unsure of.
//! The edges that it is sure of show what a wall and a gap look like in this picture.

use super::edges::Edges;
use super::extent::Extent;
use super::lattice::Lattice;
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Side};
use crate::picture::Picture;
use crate::vision::cells::{middle_of, outwards};
use crate::vision::quantile::quantile;
use crate::vision::threshold::BLACK_LEVEL;
use crate::vision::view::view;

/// An edge is seen from the middle of one cell to the middle of the next, along this share of its length.
const ACROSS_PX: usize = 40;
const ALONG_PX: usize = 6;
const ALONG_SHARE: f32 = 0.6;
/// The pixels at either end of a row are floor.
const FLOOR_PX: usize = 10;
/// A thin line, such as the top of a panel, stands out from what lies this near.
const THIN_PX: usize = 3;
/// The network is sure from this logit on.
const SURE: f32 = 5.0;
/// The sampler is asked below this one.
const ASKED: f32 = 7.0;
const EXAMPLES: std::ops::RangeInclusive<usize> = 3..=60;
/// With more edges unsure than this, no reading would stand.
const MOST_ASKED: usize = 5000;
/// The most that is added to a logit. It takes a gap between the examples of this share of their distance.
const MOST_SAY: f32 = 4.5;
const CLEAR_GAP: f32 = 0.4;

/// The mixes of red, green and blue in which a wall may stand out: lightness, redness and yellowness.
const TONES: [[f32; 3]; 3] = [[0.33, 0.34, 0.33], [1.0, -1.0, 0.0], [0.5, 0.5, -1.0]];

/// How far an edge stands out along its faint and its strong stretches, in each of several ways: in each tone or its
/// opposite, and from the floor or as a thin line.
type Relief = Vec<[f32; 2]>;

pub struct Sampler<'a> {
    picture: &'a Picture<'a>,
    lattice: &'a Lattice,
    /// The inner edges that the network is sure of: gaps, and walls.
    examples: [Vec<(Cell, Side)>; 2],
    /// Few pictures need the sampler, so these are found when it is first asked.
    splits: Option<Vec<Split>>,
}

impl<'a> Sampler<'a> {
    pub fn of(picture: &'a Picture<'a>, lattice: &'a Lattice, extent: Extent, edges: &Edges) -> Self {
        let sure = |sign: f32| extent.inner_edges().filter(|&edge| sign * edges.edge(edge).wall >= SURE).collect();
        Self { picture, lattice, examples: [-1.0, 1.0].map(sure), splits: None }
    }

    /// Adds its say to each inner edge that is unsure. The border has no floor beyond it to compare with.
    pub fn weigh_in(&mut self, extent: Extent, edges: &mut Edges) -> Result<(), Error> {
        let unsure: Vec<_> = extent.inner_edges().filter(|&edge| edges.edge(edge).wall.abs() < ASKED).collect();
        for edge in unsure.into_iter().take(MOST_ASKED) {
            edges.sway(edge, self.opinion_of(edge)?);
        }
        Ok(())
    }

    /// A logit for "wall"; 0 where the examples are few, or walls and gaps look alike.
    pub fn opinion_of(&mut self, edge: (Cell, Side)) -> Result<f32, Error> {
        self.ask(edge, opinion)
    }

    /// The share of the inner edges that a wall covers only in part, as in a sketch that keeps to no lattice.
    pub fn share_of_half_walls(&mut self, extent: Extent) -> Result<f32, Error> {
        let step = extent.inner_edges().count().div_ceil(*EXAMPLES.end());
        let halves = extent.inner_edges().step_by(step).map(|edge| self.ask(edge, halfness));
        let halves = halves.collect::<Result<Vec<_>, _>>()?;
        Ok(halves.iter().sum::<f32>() / halves.len() as f32)
    }

    fn ask(&mut self, edge: (Cell, Side), question: fn(&[Split], &Relief) -> f32) -> Result<f32, Error> {
        let splits = match &self.splits {
            Some(splits) => splits,
            None => self.splits.insert(self.learn()?),
        };
        if splits.is_empty() {
            return Ok(0.0);
        }
        Ok(question(splits, &relief(self.picture, self.lattice, edge)?))
    }

    fn learn(&self) -> Result<Vec<Split>, Error> {
        if self.examples.iter().any(|all| all.len() < *EXAMPLES.start()) {
            return Ok(Vec::new());
        }
        let [gaps, walls] = self.examples.each_ref().map(|all| -> Result<Vec<Relief>, Error> {
            let some = all.iter().step_by(all.len().div_ceil(*EXAMPLES.end()));
            some.map(|&edge| relief(self.picture, self.lattice, edge)).collect()
        });
        let (gaps, walls) = (gaps?, walls?);
        Ok((0..walls[0].len()).map(|way| Split::between(&gaps, &walls, way)).collect())
    }
}

/// A logit for "wall": the mean of the splits' votes, each counting by how clear it is.
fn opinion(splits: &[Split], relief: &Relief) -> f32 {
    let votes = splits.iter().zip(relief).map(|(split, heights)| split.clearness.powi(2) * split.vote(*heights));
    let clearest = splits.iter().map(|split| split.clearness).fold(0.0, f32::max);
    MOST_SAY * clearest * votes.sum::<f32>() / splits.iter().map(|split| split.clearness.powi(2)).sum::<f32>().max(1e-6)
}

/// 1 for an edge that is plainly wall along one stretch and gap along another.
fn halfness(splits: &[Split], relief: &Relief) -> f32 {
    let clear = splits.iter().zip(relief).filter(|(split, _)| split.clearness == 1.0);
    let clearest = clear.max_by(|a, b| a.0.contrast.total_cmp(&b.0.contrast));
    clearest.map_or(0.0, |(split, &[faint, strong])| f32::from(faint < split.plainly[0] && strong > split.plainly[1]))
}

/// Where the gaps end and the walls begin, in one way of standing out.
struct Split {
    gaps_end: f32,
    walls_begin: f32,
    /// From 0, where they overlap, to 1.
    clearness: f32,
    /// How far the usual wall is from the usual gap.
    contrast: f32,
    /// Below the first of these heights a stretch is plainly gap, and above the second plainly wall.
    plainly: [f32; 2],
}

impl Split {
    fn between(gaps: &[Relief], walls: &[Relief], way: usize) -> Self {
        let [gap, gaps_end] = [0.5, 0.92].map(|share| quantile(gaps.iter().map(|it| it[way][1]), share));
        let [wall, walls_begin] = [0.5, 0.08].map(|share| quantile(walls.iter().map(|it| it[way][0]), share));
        let clearness = (walls_begin - gaps_end) / (wall - gap).max(0.1) / CLEAR_GAP;
        let plainly = [0.25, 0.67].map(|share| gap + share * (wall - gap));
        Self { gaps_end, walls_begin, clearness: clearness.clamp(0.0, 1.0), contrast: wall - gap, plainly }
    }

    /// From -1 for a gap to 1 for a wall. Half a wall gets 0.
    fn vote(&self, heights: [f32; 2]) -> f32 {
        let span = (self.walls_begin - self.gaps_end).max(1e-6);
        heights.iter().map(|height| ((height - self.gaps_end) / span).clamp(0.0, 1.0) - 0.5).sum()
    }
}

fn relief(picture: &Picture, lattice: &Lattice, (cell, side): (Cell, Side)) -> Result<Relief, Error> {
    let (across, middle) = (outwards(side), middle_of(cell));
    let along = Point::new(across.y, across.x) * ALONG_SHARE;
    let in_cells = |px: Point| middle + across * (px.x / ACROSS_PX as f32) + along * (px.y / ALONG_PX as f32 - 0.5);
    let pixels = view(picture, (ACROSS_PX as u32, ALONG_PX as u32), |px| lattice.placement.to_picture(in_cells(px)))?;
    let light: Vec<[f32; 3]> =
        pixels.pixels().map(|it| it.0.map(|value| (f32::from(value) + BLACK_LEVEL).ln())).collect();
    let mut relief = Relief::new();
    for tone in TONES.into_iter().flat_map(|tone| [tone.map(|share| -share), tone]) {
        let toned: Vec<f32> = light.iter().map(|pixel| (0..3).map(|i| tone[i] * pixel[i]).sum()).collect();
        for height in [above_the_floor, as_a_thin_line] {
            let mut heights: [f32; ALONG_PX] =
                std::array::from_fn(|row| height(&toned[row * ACROSS_PX..][..ACROSS_PX]));
            heights.sort_unstable_by(f32::total_cmp);
            relief.push([heights[1], heights[ALONG_PX - 2]]);
        }
    }
    Ok(relief)
}

fn above_the_floor(row: &[f32]) -> f32 {
    let (before, rest) = row.split_at(FLOOR_PX);
    let (line, after) = rest.split_at(rest.len() - FLOOR_PX);
    let [before, after] = [before, after].map(|floor| floor.iter().copied().fold(f32::MAX, f32::min));
    line.iter().copied().fold(f32::MIN, f32::max) - before.max(after)
}

fn as_a_thin_line(row: &[f32]) -> f32 {
    let near = FLOOR_PX + THIN_PX..ACROSS_PX - FLOOR_PX - THIN_PX;
    near.map(|at| row[at] - row[at - THIN_PX].max(row[at + THIN_PX])).fold(f32::MIN, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opinion_of(gaps: &[Relief], walls: &[Relief], asked: Relief) -> f32 {
        opinion(&(0..asked.len()).map(|way| Split::between(gaps, walls, way)).collect::<Vec<_>>(), &asked)
    }

    #[test]
    fn it_speaks_for_whole_walls_and_clean_gaps_but_not_for_half_a_wall() {
        let ask = |heights| opinion_of(&[vec![[0.0, 0.05]]], &[vec![[0.9, 1.0]]], vec![heights]);
        assert_eq!([[1.0, 1.0], [0.0, 0.0], [0.0, 1.0]].map(ask), [MOST_SAY, -MOST_SAY, 0.0]);
    }

    #[test]
    fn a_line_as_dark_as_the_walls_but_not_of_their_colour_gets_no_say() {
        assert_eq!(opinion_of(&[vec![[0.0; 2]; 2]], &[vec![[1.0; 2]; 2]], vec![[1.0; 2], [0.0; 2]]), 0.0);
    }

    #[test]
    fn a_wall_that_stops_midway_is_half_a_wall() {
        let splits = [Split::between(&[vec![[0.0, 0.05]]], &[vec![[0.9, 1.0]]], 0)];
        assert_eq!(
            [[1.0, 1.0], [0.0, 0.0], [0.4, 0.5], [0.0, 1.0]].map(|it| halfness(&splits, &vec![it])),
            [0.0, 0.0, 0.0, 1.0]
        );
    }

    #[test]
    fn it_is_silent_where_walls_and_gaps_look_alike() {
        let gaps = [0.0, 0.0, 0.0, 1.0, 1.0].map(|height| vec![[height; 2]]);
        assert_eq!(opinion_of(&gaps, &[vec![[0.9, 1.0]]], vec![[1.0; 2]]), 0.0);
    }
}
