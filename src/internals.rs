//! What the benchmarks and tests reach for. Not part of the public API.

pub use crate::geometry::{Homography, Point};
pub use crate::picture::Picture;
pub use crate::vision::{Hints, Trace, read_mazes};
