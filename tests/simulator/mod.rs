//! A seeded simulator of maze pictures: a maze is printed, then bent, tilted, lit, blurred and compressed.
//! docs/simulator.md gives the ranges.

#![allow(dead_code, unused_imports, reason = "each test and benchmark uses a part of it")]

mod board;
mod camera;
#[cfg(feature = "cli")]
pub mod command;
mod condition;
mod decoy;
mod desk;
mod dice;
mod exposure;
mod font;
mod gallery;
mod layout;
mod marks;
mod ornament;
mod page;
mod print;
mod puzzle;
mod scene;
mod spoiled;
mod verdict;
mod weave;

pub use camera::{Camera, Subject};
pub use condition::{Condition, Conditions};
pub use decoy::Decoy;
pub use dice::Dice;
pub use exposure::Shot;
pub use gallery::gallery;
pub use page::{Area, Colour, Page};
pub use puzzle::Puzzle;
pub use scene::{Recipe, Sample, Truth};
pub use spoiled::Spoiled;
pub use verdict::{Verdict, judge, walls_of};
