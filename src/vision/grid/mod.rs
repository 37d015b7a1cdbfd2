//! Mazes whose walls stand on a rectangular lattice. Outlines are proposed, likeliest first, and each reading
//! is verified: an easy picture pays for one pass, a hard one for a few, and none gets a guess.

macro_rules! log { ($($t:tt)*) => { if *crate::vision::grid::LOG { eprintln!($($t)*) } } }
pub static LOG: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::env::var_os("ML").is_some());

mod attempt;
mod border;
mod cells;
mod ends;
mod extent;
mod fault;
mod findings;
mod lattice;
mod levels;
mod look;
mod overlay;
mod passes;
mod pitch;
mod reading;
mod rim;
mod shape;
mod strokes;
mod table;
mod verify;
mod walls;
mod warp;

pub use findings::Findings;
use look::Look;
use passes::PASSES;

use super::planes::Planes;
use super::{Hints, Trace};
use crate::Error;

pub fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Findings, Error> {
    let mut findings = Findings::default();
    // Once a maze is found, only a sharper look of the same kind can add the others on its page.
    let mut found_in = None;
    for pass in PASSES {
        let level = planes.picture.level_for(pass.side_px);
        let seen_already = pass.side_px > 600 && level == planes.picture.level_for(pass.side_px / 2);
        if seen_already || found_in.is_some_and(|channel| channel != pass.channel) {
            continue;
        }
        let more_to_find = Look::take(planes, pass, level, hints, trace)?.search(hints, &mut findings, trace)?;
        if findings.has_mazes() && (!more_to_find || found_in.replace(pass.channel).is_some()) {
            break;
        }
    }
    Ok(findings)
}
