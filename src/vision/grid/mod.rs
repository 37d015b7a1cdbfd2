//! Mazes whose walls stand on a rectangular lattice. Outlines are proposed, likeliest first, and each reading
//! is verified: an easy picture pays for one pass, a hard one for a few, and none gets a guess.

mod attempt;
mod budget;
mod cells;
mod colours;
mod edges;
mod ends;
mod extent;
mod fault;
mod findings;
mod lattice;
mod levels;
mod lighting;
mod look;
mod order;
mod overlay;
mod passes;
mod pitch;
mod profiles;
mod reading;
mod refine;
mod rim;
mod sight;
mod strokes;
mod table;
mod verdict;
mod verify;
mod walls;
mod warp;

pub use findings::Findings;
use look::{Look, Search};
use passes::PASSES;
use refine::Refiner;
use sight::Sight;
pub use verify::FEW_CELLS;

use super::planes::Planes;
use super::{Hints, Trace};
use crate::Error;
use crate::geometry::Point;

/// The most cells along a side.
const MOST_CELLS: u32 = 1000;

pub fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Findings, Error> {
    check(hints, planes.picture.size())?;
    let mut search =
        Search { refiner: Refiner::new(planes, hints), findings: Findings::default(), unresolved: Vec::new(), trace };
    for pass in PASSES {
        let level = planes.picture.level_for(pass.side_px);
        let seen_already = pass.side_px > 600 && level == planes.picture.level_for(pass.side_px / 2);
        if seen_already
            || !search.findings.leaves_room_for(pass.channel)
            || (pass.channel.needs_colour() && !planes.has_colour()?)
        {
            continue;
        }
        match hints.corners {
            Some(corners) => {
                _ = search.findings.add(search.refiner.read(corners, Sight::of(pass, level, corners), search.trace)?)
            }
            None => Look::take(planes, *pass, level, search.trace)?.search(&mut search)?,
        }
        if search.findings.has_mazes() || search.is_hopeless() {
            break;
        }
    }
    Ok(search.findings)
}

fn check(hints: &Hints, (width, height): (u32, u32)) -> Result<(), Error> {
    let most = MOST_CELLS.min(width.max(height) / 2);
    if let Some((rows, cols)) =
        hints.grid.filter(|&(rows, cols)| rows.min(cols) < extent::LEAST_CELLS as u32 || rows.max(cols) > most)
    {
        return Err(Error::new(format!(
            "a grid of {rows}x{cols} cannot be read from this picture; give {} to {most} cells a side",
            extent::LEAST_CELLS
        )));
    }
    let (width, height) = (width as f32, height as f32);
    let is_near = |corner: &Point| {
        (-0.25 * width..=1.25 * width).contains(&corner.x) && (-0.25 * height..=1.25 * height).contains(&corner.y)
    };
    if hints.corners.is_some_and(|corners| !corners.is_convex() || !corners.0.iter().all(is_near)) {
        return Err(Error::new(format!(
            "the corners do not enclose a part of the {width}x{height} picture; give its top-left, top-right, bottom-right and bottom-left, as X,Y each"
        )));
    }
    Ok(())
}
