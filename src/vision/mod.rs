//! Picture to maze.

mod block;
mod blur;
mod freeform;
mod grayscale;
mod markers;
mod morphology;
mod outline;
mod pieces;
mod sighting;
mod threshold;
mod trace;

pub use freeform::route_line;
pub use sighting::{Hints, Refusal, Sighting};
pub use trace::Trace;

use crate::picture::Picture;

/// Every maze in the picture, the largest first; or one refusal. Never empty.
pub fn read_mazes(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Vec<Result<Sighting, Refusal>> {
    match block::read_drawn(picture, trace) {
        Err(Refusal::NoMaze) => vec![freeform::read(picture, hints, trace)],
        block => vec![block],
    }
}
