//! Mazes whose walls stand on a lattice: the survey gives the lattice, and the edge network reads what stands on it.

mod edges;
mod extent;
mod lattice;
mod measures;
mod sampler;

use self::edges::Edges;
use self::extent::Extent;
use self::lattice::Lattice;
use super::checks::Finding;
use super::fault::Fault;
use super::marks::{self, Mark};
use super::survey::Survey;
use super::{Hints, Hypothesis, Sighting, Trace, overlay};
use crate::Error;
use crate::picture::Picture;

/// Below this mean logit of "gridded", there is no lattice to look for.
const PLAINLY_NO_GRID: f32 = -4.0;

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
    let mut offered = Vec::new();
    for lattice in seen.into_iter().chain(even) {
        let mut edges = Edges::read(picture, &lattice)?;
        let extent_in =
            |edges: &Edges| hints.corners.map_or_else(|| Extent::best(edges, lattice.outlined), |_| lattice.outlined);
        let mut extent = extent_in(&edges);
        if edges.fit(extent) {
            edges.read_again(picture, &lattice, extent)?;
            extent = extent_in(&edges);
            sampler::weigh_in(picture, &lattice, extent, &mut edges)?;
        }
        let Some(placement) = lattice.placement_of(extent) else { continue };
        let mut sighting = Sighting::of(edges.maze(extent), placement);
        (sighting.doubtful, sighting.hidden) = (edges.doubtful(extent), edges.hidden(extent));
        marks::place_on_cells(picture, &mut sighting, marks)?;
        trace.stage("walls", || overlay::walls(picture, &sighting));

        let mut findings = measures::findings(picture, survey, &edges, extent, &sighting, hints);
        let size = (sighting.maze.rows(), sighting.maze.cols());
        if hints.grid.is_some_and(|given| given != size) {
            findings.insert(0, Finding::veto(Fault::OtherSize(size.0, size.1)));
        }
        offered.push(Hypothesis { sighting, findings });
    }
    Ok(offered)
}
