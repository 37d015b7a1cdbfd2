//! One sheet, read as a maze.

use super::ends::{End, Evidence, Missing, Source};
use super::likeness::{self, Likeness};
use super::outside::Outside;
use super::road::Road;
use super::sheet::Sheet;
use super::spots::Lifted;
use super::verify::{self, CAUTIONS, Reading, Verdict};
use super::{cover, spots};
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::maze::{Clues, Kind, Maze, SOLID};
use crate::vision::pieces::Piece;
use crate::vision::planes::Planes;
use crate::vision::{Hints, Refusal, Sighting, Trace};

/// The caution at which the road is judged.
const JUDGED_RUNG: usize = 1;
/// "No route" is said only where the road is this free of ink. Elsewhere a shadow is the likelier cause.
const CLEAN_GRAIN: f32 = 0.03;

const WIDEST_DOOR: f32 = 1.8;
const LEAST_DETOUR: f32 = 1.1;

/// How far a sheet got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Seen,
    CutOff,

    HasEnds,
    Solved,
}

pub struct Attempt {
    pub outcome: Result<Sighting, Refusal>,
    pub progress: Progress,
    pub walk: Option<Vec<Point>>,
    pub likeness: Likeness,
}

impl Attempt {
    /// Whether this is so plainly the maze that no other hull need be tried.
    pub fn is_final(&self) -> bool {
        match self.progress {
            _ if self.likeness.is_mostly_ink => false,
            Progress::Solved => self.likeness.oddness() <= likeness::UNAIDED,
            Progress::HasEnds => self.likeness.oddness() == 0.0,
            Progress::Seen | Progress::CutOff => false,
        }
    }
}

/// Nothing, if the sheet holds no maze.
pub fn attempt(mut sheet: Sheet, planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Option<Attempt>, Error> {
    let mut outside = Outside::seal(&mut sheet);
    let given = [hints.start_px, hints.end_px].map(|point| point.map(|point| sheet.window.point_of(point)));
    let points: Vec<Point> = given.into_iter().flatten().collect();
    let colour = sheet.window.colour(planes)?;
    let Lifted { markers, wiped_a_line } = spots::lift_colours(&mut sheet, &outside, &colour, &points);
    if wiped_a_line {
        outside = Outside::seal(&mut sheet);
    }
    points.iter().for_each(|&end| spots::lift_object(&mut sheet, end));
    let evidence = Evidence { given, markers, dots: spots::dots(&sheet, &outside) };
    let labels = [points, evidence.dots.clone()].concat();
    let road_at = |rung: usize| Road::of(&sheet, &outside, CAUTIONS[rung], &labels);

    let Some(judged) = road_at(JUDGED_RUNG) else { return Ok(None) };
    trace.stage("free-road", || judged.draw(&sheet, &outside));
    let likeness = Likeness::of(&sheet, &outside, &judged);
    let ends_given = given.iter().all(Option::is_some);
    let allowed = if ends_given { likeness::WITH_GIVEN_ENDS } else { likeness::WITH_SEEN_ENDS };
    let is_cut_off = cover::is_cut_off(&sheet, &judged, planes.picture.size(), ends_given);
    if likeness.oddness() > allowed
        || judged.doors().len() > likeness::MOST_DOORS
        || is_cut_off
        || likeness.is_damaged() && !ends_given
    {
        return Ok(likeness.is_near_miss().then(|| Attempt {
            outcome: Err(damaged()),
            progress: if is_cut_off { Progress::CutOff } else { Progress::Seen },
            walk: None,
            likeness,
        }));
    }

    let blanks = cover::blanks(&sheet, &judged, &colour);
    let mut judged = Some(judged);
    let verdict = verify::settle(&sheet, |rung| {
        let road = if rung == JUDGED_RUNG { judged.take() } else { road_at(rung) }?;
        let reading = Reading::of(&sheet, &outside, road, &evidence);
        Some(reading)
    });
    if let Some(Verdict::Route(reading, _)) = &verdict {
        trace.stage("free-verified", || reading.road.draw(&sheet, &outside));
    }
    let verdict = verdict.map(|verdict| unless_covered(verdict, &sheet, &outside, &blanks));
    Ok(verdict.and_then(|verdict| conclude(&sheet, verdict, likeness, &evidence)))
}

/// A route is sure if it keeps clear of whatever hides the walls. That something is *not* there is sure only if nothing does.
fn unless_covered(verdict: Verdict, sheet: &Sheet, outside: &Outside, blanks: &[Piece]) -> Verdict {
    let is_covered = match &verdict {
        Verdict::Route(Reading { ends: Ok(ends), walk: Some(walk), .. }, _) => {
            let inner = ends.iter().filter(|end| end.source != Source::Opening);
            let inner: Vec<Point> = inner.map(|end| sheet.point_at(end.pixel)).collect();
            cover::crosses_a_blank(walk, blanks, sheet.corridor_px(), &inner)
                || ends.iter().any(|end| end.source == Source::Centre) && cover::has_blot_on_rim(sheet, outside)
        }
        Verdict::NoRoute(Reading { ends: Ok(_), .. }) => !blanks.is_empty() || cover::has_blot_on_rim(sheet, outside),
        _ => false,
    };
    if is_covered { Verdict::Covered } else { verdict }
}

fn conclude(sheet: &Sheet, verdict: Verdict, likeness: Likeness, evidence: &Evidence) -> Option<Attempt> {
    let place = |point: Point| {
        let Point { x, y } = sheet.window.to_picture().apply(point);
        format!("{x:.0},{y:.0}")
    };
    let is_vouched_for = match &verdict {
        Verdict::Route(reading, _) => vouches_for_a_maze(reading, sheet),
        _ => evidence.given.iter().all(Option::is_some) || evidence.markers.len() == 2,
    };
    let walk = match &verdict {
        Verdict::Route(Reading { walk: Some(walk), .. }, _) => {
            Some(walk.iter().map(|&point| sheet.window.to_picture().apply(point)).collect())
        }
        _ => None,
    };
    let (outcome, progress) = match verdict {
        Verdict::Route(reading, confidence) => (Ok(sighting(sheet, reading, confidence)), Progress::Solved),
        Verdict::Covered => (Err(damaged()), Progress::HasEnds),
        Verdict::Doubt(point) => {
            let cause = format!("a faint wall, a smudge or a narrow gap near pixel {} changes the route", place(point));
            (Err(unreadable(&cause, "retake the picture closer and in even light")), Progress::HasEnds)
        }
        Verdict::NoRoute(Reading { ends: Err(Missing::OffRoad(point)), .. }) => {
            let message =
                format!("pixel {} is not in the maze; give a point in a corridor or at an opening", place(point));
            (Err(Refusal::Failed(Error::new(message))), Progress::Seen)
        }
        Verdict::NoRoute(reading) if reading.ends.is_err() => (Ok(sighting(sheet, reading, 0.5)), Progress::Seen),
        Verdict::NoRoute(reading)
            if likeness.grain < CLEAN_GRAIN
                && reading.road.mouths.len() <= 3
                && likeness.oddness() <= likeness::UNAIDED =>
        {
            (Ok(sighting(sheet, reading, 0.5)), Progress::HasEnds)
        }
        Verdict::NoRoute(_) => {
            let cause = "no route joins the ends, but a shadow, a mark or an object may be what blocks it";
            (Err(unreadable(cause, "clear the maze and retake the picture in even light")), Progress::HasEnds)
        }
    };
    (is_vouched_for || likeness.oddness() <= likeness::UNAIDED).then_some(Attempt { outcome, progress, walk, likeness })
}

/// Named ends say that this is a maze. Any logo has two gaps, so openings do only with a way between them that winds.
fn vouches_for_a_maze(reading: &Reading, sheet: &Sheet) -> bool {
    let (Ok(ends), Some(walk)) = (reading.ends, &reading.walk) else { return false };
    let apart = walk[walk.len() - 1] - walk[0];
    let direct = (apart.x.abs() + apart.y.abs()).max(reading.road.bounds.span() as f32);
    let are_doors = reading.road.doors().iter().all(|door| door.width_px <= WIDEST_DOOR * sheet.corridor_px());
    match ends.map(|end| end.source) {
        [Source::Named, Source::Named] => true,
        [Source::Centre, _] | [_, Source::Centre] => false,
        _ => are_doors && walk.len() as f32 >= LEAST_DETOUR * direct,
    }
}

fn damaged() -> Refusal {
    unreadable(
        "a part of the maze is cut off, covered or lost in glare",
        "retake the picture with all of it in clear view",
    )
}

fn unreadable(cause: &str, remedy: &str) -> Refusal {
    Refusal::Unreadable { message: format!("{cause}; {remedy}"), guess: None }
}

fn sighting(sheet: &Sheet, reading: Reading, confidence: f32) -> Sighting {
    let (cols, rows) = sheet.ink.dimensions();
    let doors = reading.road.doors();
    let mut tiles = reading.road.mask.into_raw();
    tiles.iter_mut().for_each(|tile| *tile = !*tile & SOLID);
    let maze = Maze::from_cells(Kind::Freeform, rows, cols, tiles);
    let clues = match reading.ends {
        Ok(ends) => clues(&maze, ends),
        // Listed for the user to choose from, but only where there are too many to be taken as the ends unverified.
        Err(_) if doors.len() > 2 => {
            Clues { openings: doors.iter().map(|door| vec![maze.cell_at(door.pixel)]).collect(), ..Clues::default() }
        }
        Err(_) => Clues::default(),
    };
    let placement = Placement::on_plane(rows, cols, sheet.window.to_picture());
    Sighting { maze, placement, clues, corridor_cells: sheet.corridor_px(), confidence, doubtful: Vec::new() }
}

fn clues(maze: &Maze, [start, goal]: [End; 2]) -> Clues {
    let mut clues = Clues::default();
    let [start_cell, goal_cell] = [start, goal].map(|end| maze.cell_at(end.pixel));
    let is_assumed = start.source == Source::Centre || goal.source == Source::Centre;
    match start.source {
        Source::Named => clues.starts.push(start_cell),
        Source::Opening if !is_assumed => clues.openings.push(vec![start_cell]),
        Source::Opening | Source::Centre => clues.assumed_start = Some(start_cell),
    }
    match goal.source {
        Source::Named => clues.goals.push(goal_cell),
        Source::Opening if !is_assumed => clues.openings.push(vec![goal_cell]),
        Source::Opening | Source::Centre => clues.assumed_goals.push(goal_cell),
    }
    clues
}
