//! Mazes of solid tiles.

use super::{Refusal, Sighting, Trace};
use crate::picture::Picture;

/// A block maze that a computer drew. It runs first, so it must turn a photo down in microseconds.
pub fn read_drawn(_picture: &Picture, _trace: &mut Trace) -> Result<Sighting, Refusal> {
    Err(Refusal::NoMaze)
}

/// A block maze in any picture. It runs after the grid reader has found nothing, or has found walls as thick as corridors.
pub fn read(_picture: &Picture, _trace: &mut Trace) -> Result<Sighting, Refusal> {
    Err(Refusal::NoMaze)
}
