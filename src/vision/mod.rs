//! Picture to maze. A plain picture is read at the first look. In any other, each region that may be a maze is surveyed,
//! the readers offer their hypotheses, and the chooser takes one or none.

mod block;
mod blur;
mod checks;
mod choose;
mod fault;
mod first_look;
mod freeform;
mod grayscale;
mod grid;
mod marks;
mod morphology;
mod network;
mod order;
mod outline;
mod overlay;
mod pieces;
mod planes;
mod quantile;
mod regions;
mod sighting;
mod survey;
mod table;
mod threshold;
mod trace;
mod view;

pub use choose::Hypothesis;
pub use freeform::route_line;
pub use marks::{Colour, Mark};
pub use sighting::{Hints, Refusal, Sighting};
pub use trace::Trace;
pub use view::view;

use self::choose::{Choice, choose, lattice_fit};
use self::planes::Planes;
use self::regions::Region;
use self::survey::Survey;
use crate::Error;
use crate::geometry::Quad;
use crate::picture::Picture;

/// Where a lattice fits this surely, no free-form reading could be chosen.
const SURE_FIT: f32 = 0.5;

type Outcome = Result<Sighting, Refusal>;

/// An answer or a refusal for every maze in the picture, the largest first. Never empty.
pub fn read_mazes(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Vec<Outcome> {
    match read(&Planes::of(picture), hints, trace) {
        Ok(outcomes) if outcomes.is_empty() => vec![Err(Refusal::NoMaze)],
        Ok(outcomes) => outcomes,
        Err(refusal) => vec![Err(refusal)],
    }
}

fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Vec<Outcome>, Refusal> {
    hints.check(planes.picture.size())?;
    if let Some(plain) = first_look::read(planes, hints, trace)? {
        return Ok(vec![Ok(plain)]);
    }
    let mut found: Vec<(Quad, Outcome)> = Vec::new();
    for region in regions::find(planes.picture, hints, trace)? {
        if found.iter().any(|(known, _)| known.contains(region.outline.centre())) {
            continue;
        }
        let (survey, mut offered) = hypotheses(planes, region, hints, trace)?;
        if std::env::var("DBG").is_ok() {
            eprintln!(
                "region {:.0?} {:.1?} inside {:.1} grid {:.1} light {:.1}",
                survey.region.outline.0.map(|p| [p.x, p.y]),
                survey.region.cells,
                survey.mean(|p| p.inside),
                survey.mean(|p| p.gridded),
                survey.mean(|p| p.light_walls)
            );
            for h in &offered {
                eprintln!(
                    "  {:?} {}x{} {:?}",
                    h.sighting.maze.kind(),
                    h.sighting.maze.rows(),
                    h.sighting.maze.cols(),
                    h.sighting
                        .marks
                        .iter()
                        .map(|m| (m.px.x as i32, m.px.y as i32, m.colour))
                        .take(8)
                        .collect::<Vec<_>>()
                );
                for f in &h.findings {
                    eprintln!(
                        "     {:?} {:.3} {:.2?} {}",
                        f.check,
                        f.chance,
                        f.measures,
                        if f.chance < 0.9 { format!("{:.0?}", f.fault) } else { String::new() }
                    );
                }
            }
        } // TEMP
        let outcome = match choose(&offered, survey.maze_chance()) {
            Choice::Read { index, chance } => {
                Ok(Sighting { confidence: chance, ..offered.swap_remove(index).sighting })
            }
            Choice::Doubt { index, fault } => {
                Err(fault.refusal(index.map(|index| offered.swap_remove(index)), &survey.region))
            }
            Choice::NoMaze => continue,
        };
        found.push((survey.region.outline, outcome));
    }
    Ok(order::in_page_order(found))
}

/// What each reader makes of a region.
fn hypotheses(
    planes: &Planes,
    region: Region,
    hints: &Hints,
    trace: &mut Trace,
) -> Result<(Survey, Vec<Hypothesis>), Error> {
    let survey = Survey::of(planes.picture, region, hints.corners.is_some(), trace)?;
    let marks = marks::find(planes.picture, &survey)?;
    let mut offered = grid::read(planes.picture, &survey, &marks, hints, trace)?;
    if hints.grid.is_none() {
        offered.extend(block::read_region(planes, &survey, &marks, trace)?);
        if lattice_fit(&offered) < SURE_FIT {
            offered.extend(freeform::read(planes, &survey, &marks, hints, trace)?);
        }
    }
    Ok((survey, offered))
}

/// Every hypothesis about a picture, first look or no. The chances of the checks are fitted on these.
pub fn all_hypotheses(picture: &Picture, hints: &Hints) -> Result<Vec<Hypothesis>, Error> {
    let (planes, trace, mut all) = (Planes::of(picture), &mut Trace::default(), Vec::new());
    for region in regions::find(picture, hints, trace)? {
        all.extend(hypotheses(&planes, region, hints, trace)?.1);
    }
    Ok(all)
}
