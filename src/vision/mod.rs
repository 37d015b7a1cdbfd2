//! Picture to maze. A plain picture is read at the first look. In any other, each region that may be a maze is surveyed,
//! the readers offer their hypotheses, and the chooser takes one or none.

mod block;
mod blur;
mod cells;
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
mod parting;
mod pieces;
mod planes;
mod quantile;
mod regions;
mod sighting;
mod study;
mod survey;
mod table;
mod threshold;
mod trace;
mod view;

pub use choose::Hypothesis;
pub use freeform::{Roadway, route_line};
pub use marks::{Colour, DOOR_VIEW_PX, Mark, door_view};
pub use sighting::{Hints, Refusal, Sighting};
pub use trace::Trace;
pub use view::view;

use self::choose::{Choice, choose};
use self::first_look::{FirstLook, Outlines};
use self::planes::Planes;
use self::study::Study;
use crate::Error;
use crate::geometry::Quad;
use crate::maze::Kind;
use crate::picture::Picture;

/// On a page of mazes, this is added to the finder's chance of a maze, for a region with this share of the smallest one's area.
const AMONG_MAZES: f32 = 0.65;
const PEER_SHARE: f32 = 0.35;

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
    let outlines = match first_look::read(planes, hints, trace)? {
        FirstLook::Plain(sighting) => return Ok(vec![Ok(*sighting)]),
        FirstLook::Outlined(outlines) => outlines,
    };
    let (mut found, mut passed_over): (Vec<(Quad, Outcome)>, Vec<Study>) = Default::default();
    for region in regions::find(planes.picture, &outlines, hints, trace)? {
        if !is_known(&found, region.outline) {
            let study = Study::of(planes, region, outlines.busiest, hints, trace)?;
            match choose(&study.offered, study.maze_chance) {
                Choice::NoMaze => passed_over.push(study),
                choice => add(&mut found, study, choice),
            }
        }
    }
    // Among other mazes, what is of their size and at all like one is not passed over in silence.
    let least_area = found.iter().map(|(outline, _)| PEER_SHARE * outline.area()).fold(f32::MAX, f32::min);
    let is_a_page = found.iter().filter(|(_, outcome)| outcome.is_ok()).count() > 1;
    for study in passed_over.into_iter().filter(|study| is_a_page && study.outline.area() > least_area) {
        let choice = choose(&study.offered, study.maze_chance + AMONG_MAZES);
        add(&mut found, study, choice);
    }
    Ok(order::in_page_order(found))
}

fn is_known(found: &[(Quad, Outcome)], outline: Quad) -> bool {
    found.iter().any(|(known, _)| known.contains(outline.centre()))
}

fn add(found: &mut Vec<(Quad, Outcome)>, Study { outline, mut offered, .. }: Study, choice: Choice) {
    let outcome = match choice {
        Choice::Read { index, chance } => Ok(Sighting { confidence: chance, ..offered.swap_remove(index).sighting }),
        Choice::Doubt { index, fault } => Err(fault.refusal(index.map(|index| offered.swap_remove(index)), outline)),
        Choice::NoMaze => return,
    };
    let outline = match &outcome {
        Ok(Sighting { maze, placement, .. }) if maze.kind() != Kind::Freeform => placement.corners(),
        _ => outline,
    };
    // A closer study may have led back to a maze that is known already.
    if !is_known(found, outline) {
        found.push((outline, outcome));
    }
}

/// Every hypothesis about a picture, plain or not. The chances of the checks are fitted on these.
pub fn all_hypotheses(picture: &Picture, hints: &Hints) -> Result<Vec<Hypothesis>, Error> {
    let (planes, trace, mut all) = (Planes::of(picture), &mut Trace::default(), Vec::new());
    let outlines = match first_look::read(&planes, hints, trace) {
        Ok(FirstLook::Outlined(outlines)) => outlines,
        _ => Outlines::default(),
    };
    for region in regions::find(picture, &outlines, hints, trace)? {
        all.extend(Study::of(&planes, region, outlines.busiest, hints, trace)?.offered);
    }
    Ok(all)
}
