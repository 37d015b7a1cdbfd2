//! Turns a photo of a maze into its wall array and its solution.

mod error;
mod formats;
mod geometry;
mod maze;
mod picture;
mod pipeline;
mod raster;
mod render;
mod search;
mod vision;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod internals;

pub use error::Error;
pub use maze::{Cell, Kind, Maze, Side};
