//! Picture to maze.

mod block;
mod blur;
mod freeform;
mod grayscale;
mod grid;
mod markers;
mod morphology;
mod outline;
mod pieces;
mod planes;
mod sighting;
mod threshold;
mod trace;

pub use freeform::route_line;
pub use sighting::{Hints, Refusal, Sighting};
pub use trace::Trace;

use crate::picture::Picture;
use planes::Planes;

/// Every maze in the picture, the largest first; or one refusal. Never empty.
pub fn read_mazes(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Vec<Result<Sighting, Refusal>> {
    try_each_kind(picture, hints, trace).unwrap_or_else(|refusal| vec![Err(refusal)])
}

fn try_each_kind(
    picture: &Picture,
    hints: &Hints,
    trace: &mut Trace,
) -> Result<Vec<Result<Sighting, Refusal>>, Refusal> {
    let alone = |sighting| Ok(vec![Ok(sighting)]);
    let hinted = hints.grid.is_some() || hints.corners.is_some();
    if !hinted {
        match block::read_drawn(picture, trace) {
            Err(Refusal::NoMaze) => {}
            drawn => return alone(drawn?),
        }
    }
    let grids = grid::read(&Planes::of(picture), hints, trace)?;
    if !hinted
        && (grids.has_tiles() || !grids.has_mazes())
        && let Ok(tiles) = block::read(picture, trace)
    {
        return alone(tiles);
    }
    if grids.has_mazes() {
        return Ok(grids.answers());
    }
    if hinted || grids.forbids_other_readers() {
        return Err(grids.refusal());
    }
    match freeform::read(picture, hints, trace) {
        Err(Refusal::NoMaze) => Err(grids.refusal()),
        freeform => alone(freeform?),
    }
}
