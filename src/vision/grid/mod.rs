//! Mazes whose walls stand on a lattice: the survey gives the lattice, and the edge network reads what stands on it.

mod corridors;
mod counts;
mod edges;
mod extent;
mod lattice;
mod measures;
mod sampler;
mod settle;
mod structure;

use self::edges::Edges;
use self::extent::Extent;
use self::lattice::Lattice;
use self::sampler::Sampler;
use self::structure::Structure;
use super::checks::{Check, Finding};
use super::choose::CREDIBLE;
use super::fault::Fault;
use super::marks::{self, Mark};
use super::sighting::FEWEST_CELLS;
use super::survey::{Bounds, Survey};
use super::{Hints, Hypothesis, Sighting, Trace, overlay};
use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;

/// Below this mean logit of "gridded", there is no lattice to look for.
const PLAINLY_NO_GRID: f32 = -4.0;
/// Most mazes have at least this share of their cells in one part.
const WHOLE_SHARE: f32 = 0.9;
/// Doubts get a second look, and more for as long as the lattice moves by this many cells.
const MOST_LOOKS_AGAIN: usize = 3;
const SETTLED_CELLS: f32 = 0.2;
/// From this logit on, what stands in a cell is its number, and no marker.
const NUMBER: f32 = 0.5;

/// The lattice that the survey shows, and an even one: of the size that the user gave, or that the lines suggest.
pub fn read(
    picture: &Picture,
    survey: &Survey,
    marks: &[Mark],
    hints: &Hints,
    trace: &mut Trace,
) -> Result<Vec<Hypothesis>, Error> {
    let (reader, mut offered) = (Reader { picture, survey, marks, hints }, Vec::new());
    let may_be_gridded = survey.mean(|place| place.gridded) > PLAINLY_NO_GRID;
    if let Some(seen) = may_be_gridded.then(|| Lattice::seen_in(survey)).flatten() {
        offered = reader.read_both_ways(seen, trace)?;
    }
    let even = match hints.grid {
        Some((rows, cols)) => Lattice::even(survey.region.outline, rows, cols),
        None if may_be_gridded => reader.counted(offered.first())?,
        None => None,
    };
    if let Some(even) = even {
        offered.extend(reader.read_both_ways(even, trace)?);
    }
    Ok(offered)
}

/// A lattice as it settled on the walls, what stands on it, and which part of it is the maze.
struct Look {
    lattice: Lattice,
    edges: Edges,
    extent: Extent,
    /// The share of the inner edges that a wall covers only in part.
    half_walls: f32,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    picture: &'a Picture<'a>,
    survey: &'a Survey,
    marks: &'a [Mark],
    hints: &'a Hints,
}

impl Reader<'_> {
    /// The even lattice that the lines suggest, unless it is the one that was `seen` already.
    fn counted(self, seen: Option<&Hypothesis>) -> Result<Option<Lattice>, Error> {
        let size_of = |it: &Hypothesis| Point::new(it.sighting.maze.cols() as f32, it.sighting.maze.rows() as f32);
        let bounded = seen.filter(|it| it.chance_of(Check::Border) >= CREDIBLE && it.likeness() >= CREDIBLE);
        let region = self.survey.region;
        let (outline, rough) =
            bounded.map_or((region.outline, region.cells), |it| (it.sighting.placement.corners(), size_of(it)));
        let counts = counts::likeliest(self.picture, outline, rough)?;
        let [cols, rows] = [(counts[0], rough.x), (counts[1], rough.y)]
            .map(|(count, rough)| count.unwrap_or(rough.round() as u32).max(FEWEST_CELLS));
        let is_new = counts != [None; 2] && bounded.is_none_or(|_| Point::new(cols as f32, rows as f32) != rough);
        Ok(is_new.then(|| Lattice::even(outline, rows, cols)).flatten())
    }

    /// Walls as thick as corridors read either way round. The wrong way, the maze falls into parts, or a corridor rings it.
    fn read_both_ways(self, lattice: Lattice, trace: &mut Trace) -> Result<Vec<Hypothesis>, Error> {
        let look @ Look { lattice, edges, extent, .. } = &self.look(lattice)?;
        let Some(mut own) = self.offer(look, trace)? else { return Ok(Vec::new()) };
        let whole_share = Structure::of(&own.sighting.maze).whole_share;
        let cells = match extent.is_ringed(edges) {
            _ if self.hints.corners.is_some() => None,
            true => Some(*extent),
            false => extent.with_ring(edges).filter(|_| edges.fit(*extent) && whole_share < WHOLE_SHARE),
        };
        let Some(dual) = cells.and_then(|cells| lattice.dual(cells)) else { return Ok(vec![own]) };
        let is_better = |other: &Hypothesis| {
            other.chance() >= CREDIBLE && Structure::of(&other.sighting.maze).whole_share >= whole_share
        };
        let better = self.offer(&self.look(dual)?, trace)?.filter(is_better);
        own.findings.extend(better.is_some().then(|| Finding::veto(Fault::Ambiguous)));
        Ok(better.into_iter().chain([own]).collect())
    }

    fn look(self, mut lattice: Lattice) -> Result<Look, Error> {
        let mut edges = Edges::read(self.picture, &lattice)?;
        let mut extent = self.extent_in(&edges, lattice.outlined);
        if !edges.fit(extent) {
            return Ok(Look { lattice, edges, extent, half_walls: 0.0 });
        }
        for look in 0..MOST_LOOKS_AGAIN {
            let Some(settled) = lattice.settled(&edges, extent) else { break };
            let moved =
                edges.read_again(self.picture, [&lattice, &settled], edges.blocks_in_doubt(extent), look % 2 == 0)?;
            (extent, lattice) = (self.extent_in(&edges, lattice.outlined), settled);
            if moved < SETTLED_CELLS {
                break;
            }
        }
        let mut sampler = Sampler::of(self.picture, &lattice, extent, &edges);
        if self.hints.corners.is_none() {
            extent = corridors::take_in(&mut edges, extent, |edge| sampler.opinion_of(edge).is_ok_and(|it| it > 0.0));
        }
        sampler.weigh_in(extent, &mut edges)?;
        let half_walls = sampler.share_of_half_walls(extent)?;
        Ok(Look { lattice, edges, extent, half_walls })
    }

    fn extent_in(self, edges: &Edges, outlined: Extent) -> Extent {
        let is_settled =
            self.survey.region.bounds == Bounds::Fixed && outlined.is_walled(edges) && outlined.stands_free(edges);
        match self.hints.corners {
            Some(_) => outlined,
            None if is_settled => outlined.without_frame(edges),
            None => Extent::best(edges, outlined),
        }
    }

    fn offer(self, look: &Look, trace: &mut Trace) -> Result<Option<Hypothesis>, Error> {
        let (Self { picture, survey, marks, hints }, &Look { ref lattice, ref edges, extent, .. }) = (self, look);
        let Some(placement) = lattice.placement_of(extent) else { return Ok(None) };
        let is_a_number = |mark: &Mark| {
            let at = lattice.placement.to_cells(mark.px);
            extent.cell_at(at).is_some_and(|cell| edges.cell(cell).number > NUMBER)
        };
        // Among a few numbers, one in a colour of its own is more likely a letter that marks an end.
        let is_crowded = extent.cells().filter(|&cell| edges.cell(cell).number > NUMBER).count() > 2;
        let is_doubted = |mark: &Mark| is_a_number(mark) && (is_crowded || !mark.colour.is_a_hue());
        let marks: Vec<Mark> =
            marks.iter().map(|mark| Mark { is_sure: mark.is_sure && !is_doubted(mark), ..*mark }).collect();
        let mut sighting = Sighting::of(edges.maze(extent), placement);
        (sighting.doubtful, sighting.hidden) = (edges.doubtful(extent), edges.hidden(extent));
        marks::place_on_cells(picture, &mut sighting, &marks)?;
        trace.stage("edges", || overlay::walls(picture, &sighting));

        let mut findings = measures::findings(picture, survey, look, &sighting, hints);
        let size = (sighting.maze.rows(), sighting.maze.cols());
        if hints.grid.is_some_and(|given| given != size) {
            findings.insert(0, Finding::veto(Fault::OtherSize(size.0, size.1)));
        }
        Ok(Some(Hypothesis { sighting, findings }))
    }
}
