//! Mazes whose walls stand on a lattice: the survey gives the lattice, and the edge network reads what stands on it.

mod edges;
mod extent;
mod lattice;
mod measures;
mod sampler;

use self::edges::Edges;
use self::extent::Extent;
use self::lattice::Lattice;
use self::measures::largest_part;
use super::checks::Finding;
use super::choose::CREDIBLE;
use super::fault::Fault;
use super::marks::{self, Mark};
use super::survey::{Bounds, Survey};
use super::{Hints, Hypothesis, Sighting, Trace, overlay};
use crate::Error;
use crate::picture::Picture;

/// Below this mean logit of "gridded", there is no lattice to look for.
const PLAINLY_NO_GRID: f32 = -4.0;

/// Most mazes have at least this share of their cells in one part.
const WHOLE_SHARE: f32 = 0.9;

/// The lattice that the survey shows, and the even one of the size that the user gave.
pub fn read(
    picture: &Picture,
    survey: &Survey,
    marks: &[Mark],
    hints: &Hints,
    trace: &mut Trace,
) -> Result<Vec<Hypothesis>, Error> {
    let seen = (survey.mean(|place| place.gridded) > PLAINLY_NO_GRID).then(|| Lattice::seen_in(survey)).flatten();
    let even = hints.grid.and_then(|(rows, cols)| Lattice::even(survey.region.outline, rows, cols));
    let reader = Reader { picture, survey, marks, hints };
    let mut offered = Vec::new();
    for lattice in seen.into_iter().chain(even) {
        let Some((mut hypothesis, dual)) = reader.read(&lattice, trace)? else { continue };
        // Walls as thick as corridors read either way round. The wrong way, the maze falls into parts, or a corridor rings it.
        if let Some(dual) = dual.filter(|_| hints.corners.is_none())
            && let Some((positive, _)) = reader.read(&dual, trace)?
            && positive.chance() >= CREDIBLE
            && largest_part(&positive.sighting.maze) >= largest_part(&hypothesis.sighting.maze)
        {
            hypothesis.findings.push(Finding::veto(Fault::Ambiguous));
            offered.push(positive);
        }
        offered.push(hypothesis);
    }
    Ok(offered)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    picture: &'a Picture<'a>,
    survey: &'a Survey,
    marks: &'a [Mark],
    hints: &'a Hints,
}

impl Reader<'_> {
    /// What stands on a lattice, with the dual lattice if walls and road may have changed places.
    fn read(self, lattice: &Lattice, trace: &mut Trace) -> Result<Option<(Hypothesis, Option<Lattice>)>, Error> {
        let Self { picture, survey, marks, hints } = self;
        let mut edges = Edges::read(picture, lattice)?;
        let extent_in = |edges: &Edges| {
            let outlined = lattice.outlined;
            let is_settled =
                survey.region.bounds == Bounds::Fixed && outlined.is_walled(edges) && outlined.stands_free(edges);
            match hints.corners {
                Some(_) => outlined,
                None if is_settled => outlined.without_frame(edges),
                None => Extent::best(edges, outlined),
            }
        };
        let mut extent = extent_in(&edges);
        if edges.fit(extent) {
            edges.read_again(picture, lattice, extent)?;
            extent = extent_in(&edges);
            if let Some(wider) = extent.with_outer_corridor(&edges).filter(|_| hints.corners.is_none()) {
                edges.take_in(wider);
                extent = wider;
            }
            sampler::weigh_in(picture, lattice, extent, &mut edges)?;
        }
        let Some(placement) = lattice.placement_of(extent) else { return Ok(None) };
        let mut sighting = Sighting::of(edges.maze(extent), placement);
        (sighting.doubtful, sighting.hidden) = (edges.doubtful(extent), edges.hidden(extent));
        marks::place_on_cells(picture, &mut sighting, marks)?;
        trace.stage("edges", || overlay::walls(picture, &sighting));

        let mut findings = measures::findings(picture, survey, &edges, extent, &sighting, hints);
        let size = (sighting.maze.rows(), sighting.maze.cols());
        if hints.grid.is_some_and(|given| given != size) {
            findings.insert(0, Finding::veto(Fault::OtherSize(size.0, size.1)));
        }
        let dual = match extent.is_ringed(&edges) {
            true => Some(extent),
            false => {
                extent.with_ring(&edges).filter(|_| edges.fit(extent) && largest_part(&sighting.maze) < WHOLE_SHARE)
            }
        };
        let dual = dual.and_then(|cells| lattice.dual(cells));
        Ok(Some((Hypothesis { sighting, findings }, dual)))
    }
}
