//! Mazes with no lattice. `propose` cuts sheets round the hulls that `locate` finds, and `attempt` reads each: outside,
//! spots, road, likeness, ends, verify, cover. `line` draws the route afterwards.

mod attempt;
mod cover;
mod ends;
mod field;
mod levels;
mod likeness;
mod line;
mod locate;
mod outside;
mod propose;
mod road;
mod sheet;
mod spots;
mod verify;
mod window;

pub use line::route_line;

use image::GrayImage;

use self::attempt::{Attempt, Progress, attempt};
use self::locate::Hull;
use self::propose::Look;
use self::sheet::Ground;
use super::grayscale::Channel;
use super::planes::Planes;
use super::{Hints, Refusal, Sighting, Trace};
use crate::Error;
use crate::geometry::Point;

/// An attempt without a route counts as this much odder than it is.
const UNSOLVED_ODDNESS: f32 = 1.2;
/// A later attempt with much less road is a part of the same maze, unless the first was this much odder.
const PART_SHARE: f32 = 0.6;
const CLEARLY_ODDER: f32 = 1.5;

/// No further sheet is begun after this many pixels, so that a busy photo is refused in good time.
const MOST_PIXELS_READ: usize = 6_000_000;

pub struct Freeform {
    pub sighting: Sighting,
    /// A verified way between the ends that its clues name, in the picture's pixels.
    pub walk: Option<Vec<Point>>,
}

pub fn read<'a>(planes: &'a Planes<'a>, hints: &Hints, trace: &mut Trace) -> Result<Freeform, Refusal> {
    let mut search = Search { planes, hints, trace, best: None, pixels_read: 0 };
    search.run()?;
    let (best, ..) = search.best.ok_or(Refusal::NoMaze)?;
    Ok(Freeform { sighting: best.outcome?, walk: best.walk })
}

struct Search<'a, 'b> {
    planes: &'a Planes<'a>,
    hints: &'b Hints,
    trace: &'b mut Trace,
    best: Option<(Attempt, Hull, Channel)>,
    pixels_read: usize,
}

impl Search<'_, '_> {
    /// Dark walls, then light ones; then light paths on a dark ground, and the reverse.
    fn run(&mut self) -> Result<(), Error> {
        let mut looks = Vec::new();
        for channel in [Channel::Dark, Channel::Light] {
            let look = Look::at(self.planes, channel, Ground::Paper, self.trace)?;
            for (hull, ink) in look.hulls() {
                self.try_hull(&look, hull, ink)?;
                if self.has(Attempt::is_final) {
                    return Ok(());
                }
            }
            if self.has(|best| best.progress == Progress::Solved && !best.likeness.is_mostly_ink) {
                return Ok(());
            }
            looks.push(look);
        }
        for (walls, other) in [Channel::Light, Channel::Dark].into_iter().zip(looks) {
            if !self.has(|best| {
                best.progress >= Progress::HasEnds && !best.likeness.is_mostly_ink && !best.likeness.is_damaged()
            }) && let Some(hull) = other.paths_on_a_ground()
            {
                let look = Look::at(self.planes, walls, Ground::Solid, self.trace)?;
                self.try_hull(&look, hull, look.ink())?;
            }
        }
        Ok(())
    }

    fn has(&self, is_wanted: impl Fn(&Attempt) -> bool) -> bool {
        self.best.as_ref().is_some_and(|(best, ..)| is_wanted(best))
    }

    fn try_hull(&mut self, look: &Look, hull: Hull, ink: &GrayImage) -> Result<(), Error> {
        // Once a maze has shown its ends, what lies round it is margin, and no way between them.
        let is_frame = self.best.as_ref().is_some_and(|(best, inner, channel)| {
            best.progress >= Progress::HasEnds && *channel == look.channel && hull.surrounds(inner)
        });
        if is_frame || self.pixels_read > MOST_PIXELS_READ {
            return Ok(());
        }
        let Some(sheet) = look.sheet(&hull, ink)? else { return Ok(()) };
        self.pixels_read += sheet.ink.len();
        if let Some(next) = attempt(sheet, self.planes, self.hints, self.trace)?
            && !self.has(|best| !is_better(&next, best))
        {
            self.best = Some((next, hull, look.channel));
        }
        Ok(())
    }
}

fn is_better(next: &Attempt, known: &Attempt) -> bool {
    let cost = |attempt: &Attempt| {
        attempt.likeness.oddness() + if attempt.progress == Progress::Solved { 0.0 } else { UNSOLVED_ODDNESS }
    };
    let is_part = next.likeness.area_px < PART_SHARE * known.likeness.area_px;
    let lead = known.likeness.pattern - next.likeness.pattern;
    // A tighter hull hides some of the cut corridors, and the last two would pass for openings.
    let has_named_ends =
        next.outcome.as_ref().is_ok_and(|seen| !seen.clues.starts.is_empty() && !seen.clues.goals.is_empty());
    (known.progress != Progress::CutOff || has_named_ends)
        && cost(next) < cost(known)
        && (!is_part || lead > CLEARLY_ODDER)
}
