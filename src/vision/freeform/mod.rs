//! Mazes with no lattice: sheet, outside, spots, road, ends, verify. `line` draws the route afterwards.

mod cover;
mod ends;
mod field;
mod levels;
mod likeness;
mod line;
mod measures;
mod outside;
mod road;
mod sheet;
mod spots;
mod tints;
mod verify;
mod window;

pub use line::{Roadway, route_line};

use self::ends::Signs;
use self::likeness::Likeness;
use self::measures::Trial;
use self::outside::Outside;
use self::road::Road;
use self::sheet::Sheet;
use self::verify::{CAUTIONS, Rung};
use super::grayscale::Channel;
use super::planes::Planes;
use super::survey::Survey;
use super::{Hints, Hypothesis, Mark, Sighting, Trace};
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::maze::{Kind, Maze, SOLID};

/// The caution at which the road is judged.
const JUDGED_RUNG: usize = 1;
/// The walls may have a tone unless the finder's logit against it is this strong.
const RULED_OUT: f32 = 2.5;

/// With dark walls, with light ones, or both ways where the finder cannot tell.
pub fn read(
    planes: &Planes,
    survey: &Survey,
    marks: &[Mark],
    hints: &Hints,
    trace: &mut Trace,
) -> Result<Vec<Hypothesis>, Error> {
    let lightness = survey.mean(|place| place.light_walls);
    let mut offered = Vec::new();
    for (channel, tone_odds) in [(Channel::Dark, -lightness), (Channel::Light, lightness)] {
        if tone_odds > -RULED_OUT
            && let Some(sheet) = Sheet::of(planes, survey, channel)?
        {
            let given = [hints.start_px, hints.end_px].map(|point| point.map(|point| sheet.window.point_of(point)));
            offered.extend(read_sheet(
                sheet,
                planes,
                survey,
                &Signs { picture: planes.picture, given, marks },
                tone_odds,
                trace,
            )?);
        }
    }
    Ok(offered)
}

fn read_sheet(
    mut sheet: Sheet,
    planes: &Planes,
    survey: &Survey,
    signs: &Signs,
    tone_odds: f32,
    trace: &mut Trace,
) -> Result<Option<Hypothesis>, Error> {
    let mut outside = Outside::seal(&mut sheet);
    let marked = signs.marks.iter().filter(|mark| mark.is_sure).map(|mark| sheet.window.point_of(mark.px));
    let points: Vec<Point> = signs.given.into_iter().flatten().chain(marked).collect();
    let colour = sheet.window.colour(planes)?;
    if spots::lift_colours(&mut sheet, &outside, &colour, &points) {
        outside = Outside::seal(&mut sheet);
    }
    signs.given.into_iter().flatten().for_each(|end| spots::lift_object(&mut sheet, end));
    let road_at = |rung: usize| Road::of(&sheet, &outside, CAUTIONS[rung], &points);

    let Some(judged) = road_at(JUDGED_RUNG) else { return Ok(None) };
    trace.stage("road", || judged.draw(&sheet, &outside));
    let likeness = Likeness::of(&sheet, &outside, &judged);
    let mut judged = Some(judged);
    let settled = verify::settle(&sheet, |index| {
        let road = if index == JUDGED_RUNG { judged.take() } else { road_at(index) }?;
        let tips = signs.on(&sheet, &outside, &road);
        Some(Rung::of(&sheet, road, tips, index))
    });
    let Some((rung, doubt)) = settled else { return Ok(None) };
    trace.stage("verified", || rung.road.draw(&sheet, &outside));
    let trial = Trial { survey, signs, sheet: &sheet, outside: &outside, colour: &colour, rung: &rung, likeness };
    let findings = trial.findings(tone_odds, doubt);
    Ok(Some(Hypothesis { sighting: sighting(&sheet, rung), findings }))
}

fn sighting(sheet: &Sheet, Rung { road, tips, .. }: Rung) -> Sighting {
    let (cols, rows) = sheet.ink.dimensions();
    let mut tiles = road.mask.into_raw();
    tiles.iter_mut().for_each(|tile| *tile = !*tile & SOLID);
    let bare = Sighting::of(
        Maze::from_cells(Kind::Freeform, rows, cols, tiles),
        Placement::on_plane(rows, cols, sheet.window.to_picture()),
    );
    Sighting {
        clues: tips.clues,
        marks: tips.marks,
        hinted_ends: tips.hinted,
        corridor_cells: sheet.corridor_px(),
        ..bare
    }
}
