//! Picture to maze.

mod block;
mod blur;
mod freeform;
mod grayscale;
mod grid;
mod kinds;
mod markers;
mod morphology;
mod outline;
mod pieces;
mod planes;
mod quantile;
mod sighting;
mod threshold;
mod trace;

pub use freeform::route_line;
pub use sighting::{Hints, Refusal, Sighting};
pub use trace::Trace;

use crate::picture::Picture;

/// Every maze in the picture, the largest first; or one refusal. Never empty.
pub fn read_mazes(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Vec<Result<Sighting, Refusal>> {
    kinds::read_any_kind(picture, hints, trace).unwrap_or_else(|refusal| vec![Err(refusal)])
}
