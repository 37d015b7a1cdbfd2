//! Mazes with no lattice. `locate` proposes hulls, `sheet` cuts each out, and `attempt` reads it: outside, spots,
//! road, likeness, ends, verify. `line` draws the route afterwards.

mod attempt;
mod cover;
mod ends;
mod field;
mod levels;
mod likeness;
mod line;
mod locate;
mod outside;
mod road;
mod sheet;
mod spots;
mod verify;
mod window;

pub use line::route_line;

use self::attempt::{Attempt, Progress, attempt};
use self::locate::Hull;
use self::sheet::Sheet;
use self::window::Window;
use super::blur::blur;
use super::grayscale::Channel;
use super::morphology::close;
use super::planes::{Planes, scale_of};
use super::threshold::darkness;
use super::{Hints, Refusal, Sighting, Trace};
use crate::Error;
use crate::geometry::Point;

/// Corridors are read at this width. Thin walls and pen gaps blur below it, and more costs time for nothing.
const CORRIDOR_PX: std::ops::Range<f32> = 10.0..40.0;
/// A picture is enlarged past its own size only for corridors narrower than this.
const ENLARGED_BELOW_PX: f32 = 7.5;
/// Walls thinner than this would fade if the picture were halved again.
const THIN_WALL_PX: f32 = 4.0;
const MOST_SHEET_PIXELS: u64 = 16_000_000;
/// The paper is looked for within these shares of the picture's side: past the thickest wall, and past a pen stroke only.
const PAPER_REACHES: [u32; 2] = [16, 90];
/// An attempt without a route counts as this much odder than it is.
const UNSOLVED_ODDNESS: f32 = 1.2;
/// A later attempt with much less road is a part of the same maze, unless the first was this much odder.
const PART_SHARE: f32 = 0.6;
const CLEARLY_ODDER: f32 = 1.5;

pub struct Freeform {
    pub sighting: Sighting,
    /// A verified way between the ends that its clues name, in the picture's pixels.
    pub walk: Option<Vec<Point>>,
}

pub fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Freeform, Refusal> {
    let best = best_attempt(planes, hints, trace)?.ok_or(Refusal::NoMaze)?;
    Ok(Freeform { sighting: best.outcome?, walk: best.walk })
}

fn best_attempt(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Option<Attempt>, Error> {
    let level = planes.colour_level;
    let mut best: Option<(Attempt, Hull, Channel)> = None;
    for channel in [Channel::Dark, Channel::Light] {
        if best.as_ref().is_some_and(|(known, ..)| {
            known.progress == Progress::Solved && known.likeness.oddness() <= likeness::WITH_SEEN_ENDS
        }) {
            break;
        }
        let gray = planes.gray(level, channel)?;
        let (smooth, side) = (blur(&gray), gray.width().max(gray.height()));
        let inks = PAPER_REACHES.map(|reach| darkness(&gray, &close(&smooth, (side / reach).max(2))));
        trace.stage("free-ink", || inks[0].clone());
        for (hull, ink) in locate::hulls(&inks) {
            let hull = Hull(hull.0.into_iter().map(|corner| corner * scale_of(level)).collect());
            // Once a maze has shown its ends, what lies round it is margin, and no way between them.
            if let Some((known, inner, seen_in)) = &best
                && known.progress >= Progress::HasEnds
                && *seen_in == channel
                && hull.surrounds(inner)
            {
                continue;
            }
            let Some(rough) = Sheet::rough(ink, level, &hull) else { continue };
            let Some(sheet) = sharpened(rough, planes, channel, &hull)? else { continue };
            let Some(next) = attempt(sheet, planes, hints, trace)? else { continue };
            if best.as_ref().is_none_or(|(known, ..)| is_better(&next, known)) {
                if next.is_final() {
                    return Ok(Some(next));
                }
                best = Some((next, hull, channel));
            }
        }
    }
    Ok(best.map(|(attempt, ..)| attempt))
}

fn is_better(next: &Attempt, known: &Attempt) -> bool {
    let cost = |attempt: &Attempt| {
        attempt.likeness.oddness() + if attempt.progress == Progress::Solved { 0.0 } else { UNSOLVED_ODDNESS }
    };
    let is_part = next.likeness.area_px < PART_SHARE * known.likeness.area_px;
    let lead = known.likeness.pattern - next.likeness.pattern;
    cost(next) < cost(known) && (!is_part || lead > CLEARLY_ODDER)
}

/// The sheet at the scale that brings its corridors to `CORRIDOR_PX`.
fn sharpened(rough: Sheet, planes: &Planes, channel: Channel, hull: &Hull) -> Result<Option<Sheet>, Error> {
    let corridor_px = rough.corridor_px() * rough.window.scale;
    let mut scale = rough.window.scale;
    while corridor_px / scale >= CORRIDOR_PX.end && rough.measures.wall_px * rough.window.scale / scale >= THIN_WALL_PX
    {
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
