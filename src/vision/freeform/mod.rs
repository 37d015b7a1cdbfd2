//! Mazes with no lattice: locate, sheet, outside, spots, road, likeness, ends, verify; and the route's line.

mod ends;
mod field;
mod likeness;
mod line;
mod locate;
mod outside;
mod road;
mod sheet;
mod spots;
mod verify;

pub use line::route_line;

use self::ends::{End, Evidence, Missing, Source};
use self::likeness::Likeness;
use self::locate::Hull;
use self::outside::Outside;
use self::road::Road;
use self::sheet::{Sheet, Window};
use self::verify::{CAUTIONS, Reading, Verdict};
use super::blur::blur;
use super::grayscale::Channel;
use super::morphology::close;
use super::planes::{Planes, scale_of};
use super::threshold::darkness;
use super::{Hints, Refusal, Sighting, Trace};
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::maze::{Clues, Kind, Maze, SOLID};
use crate::picture::Picture;

/// Corridors are read at this width. Thin walls and pen gaps blur below it, and more costs time for nothing.
const CORRIDOR_PX: std::ops::Range<f32> = 10.0..40.0;
/// A picture is enlarged past its own size only for corridors narrower than this.
const ENLARGED_BELOW_PX: f32 = 7.5;
const MOST_SHEET_PIXELS: u64 = 16_000_000;
/// The caution at which the road is judged.
const JUDGED_RUNG: usize = 1;

pub fn read(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let planes = Planes::of(picture);
    let level = planes.colour_level;
    let mut best = Err(Refusal::NoMaze);
    for channel in [Channel::Dark, Channel::Light] {
        let gray = planes.gray(level, channel)?;
        let ink = darkness(&gray, &close(&blur(&gray), gray.width().max(gray.height()) / 16));
        trace.stage("free-ink", || ink.clone());
        for hull in locate::hulls(&ink) {
            let hull = Hull(hull.0.into_iter().map(|corner| corner * scale_of(level)).collect());
            let Some(rough) = Sheet::rough(&ink, level, &hull) else { continue };
            let Some(sheet) = sharpened(rough, &planes, channel, &hull)? else { continue };
            match read_sheet(sheet, &planes, hints, trace) {
                Ok(sighting) if sighting.clues != Clues::default() => return Ok(sighting),
                outcome if rank(&outcome) > rank(&best) => best = outcome,
                _ => {}
            }
        }
    }
    best
}

/// How much an outcome that is no solved maze tells the user.
fn rank(outcome: &Result<Sighting, Refusal>) -> u8 {
    match outcome {
        Err(Refusal::NoMaze) => 0,
        Err(Refusal::Failed(_)) => 1,
        Err(Refusal::Unreadable { .. }) => 2,
        Ok(_) => 3,
    }
}

/// The sheet at the scale that brings its corridors to `CORRIDOR_PX`.
fn sharpened(rough: Sheet, planes: &Planes, channel: Channel, hull: &Hull) -> Result<Option<Sheet>, Error> {
    let corridor_px = rough.corridor_px() * rough.window.scale;
    let mut scale = rough.window.scale;
    while corridor_px / scale >= CORRIDOR_PX.end {
        scale *= 2.0;
    }
    while corridor_px / scale < if scale > 1.0 { CORRIDOR_PX.start } else { ENLARGED_BELOW_PX }
        && scale >= 1.0
        && Window::round(hull, scale / 2.0, 0.0).pixels() <= MOST_SHEET_PIXELS
    {
        scale /= 2.0;
    }
    rough.refined(planes, channel, hull, scale)
}

fn read_sheet(mut sheet: Sheet, planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let outside = Outside::seal(&mut sheet);
    let given = [hints.start_px, hints.end_px].map(|point| point.map(|point| sheet.window.point_of(point)));
    let points: Vec<Point> = given.into_iter().flatten().collect();
    let colour = sheet.window.colour(planes)?;
    let markers = spots::lift_markers(&mut sheet, &outside, &colour, &points);
    points.iter().for_each(|&end| spots::lift_object(&mut sheet, end));
    let evidence = Evidence { given, markers, dots: spots::dots(&sheet, &outside) };
    let points = [points, evidence.dots.clone()].concat();
    let road_at = |rung: usize| Road::of(&sheet, &outside, CAUTIONS[rung], &points);

    let judged = road_at(JUDGED_RUNG).ok_or(Refusal::NoMaze)?;
    trace.stage("free-road", || judged.draw(&sheet, &outside));
    let likeness = Likeness::of(&sheet, &outside, &judged);
    if !likeness.is_maze() {
        return Err(match likeness.is_near_miss() {
            true => unreadable("the maze's outer wall is broken or cut off; retake the picture with all of it in view"),
            false => Refusal::NoMaze,
        });
    }

    let mut judged = Some(judged);
    let verdict = verify::settle(sheet.corridor_px(), |rung| {
        let road = if rung == JUDGED_RUNG { judged.take() } else { road_at(rung) }?;
        let reading = Reading::of(&sheet, &outside, road, &evidence);
        Some(reading)
    });
    let place = |point: Point| {
        let Point { x, y } = sheet.window.to_picture().apply(point);
        format!("{x:.0},{y:.0}")
    };
    match verdict.ok_or(Refusal::NoMaze)? {
        Verdict::Route(reading, confidence) => {
            trace.stage("free-verified", || reading.road.draw(&sheet, &outside));
            Ok(sighting(&sheet, reading, confidence))
        }
        Verdict::Doubt(point) => Err(unreadable(&format!(
            "a faint wall, a smudge or a narrow gap near pixel {} changes the route; retake the picture closer and in even light",
            place(point)
        ))),
        Verdict::NoRoute(Reading { ends: Err(Missing::OffRoad(point)), .. }) => Err(Refusal::Failed(Error::new(
            format!("pixel {} is not in the maze; give a point in a corridor or at an opening", place(point)),
        ))),
        Verdict::NoRoute(reading) if reading.ends.is_err() || likeness.grain < 0.03 => {
            Ok(sighting(&sheet, reading, 0.5))
        }
        Verdict::NoRoute(_) => Err(unreadable(
            "no route joins the ends, but a shadow, a mark or an object may be what blocks it; clear the maze and retake the picture in even light",
        )),
    }
}

fn unreadable(message: &str) -> Refusal {
    Refusal::Unreadable { message: message.to_owned(), guess: None }
}

fn sighting(sheet: &Sheet, reading: Reading, confidence: f32) -> Sighting {
    let (cols, rows) = sheet.ink.dimensions();
    let mut tiles = reading.road.mask.into_raw();
    tiles.iter_mut().for_each(|tile| *tile = !*tile & SOLID);
    let maze = Maze::from_cells(Kind::Freeform, rows, cols, tiles);
    let clues = reading.ends.map(|ends| clues(&maze, ends)).unwrap_or_default();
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
