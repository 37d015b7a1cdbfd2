//! A seeded simulator of maze pictures: a maze is printed, then bent, tilted, lit, blurred and compressed.
//! docs/simulator.md gives the ranges.

#![allow(dead_code, unused_imports, reason = "each test and benchmark uses a part of it")]

mod board;
mod camera;
mod carving;
#[cfg(feature = "cli")]
pub mod command;
mod condition;
mod cover;
mod decoy;
mod desk;
mod dice;
mod exposure;
mod figure;
mod floor;
mod font;
mod gallery;
mod layout;
mod light;
mod marks;
mod ornament;
mod page;
mod patterns;
mod pen;
mod plan;
mod print;
mod puzzle;
mod scene;
mod spoiled;
mod tilings;
mod truth;
mod verdict;
mod weave;

pub use camera::{Camera, Subject};
pub use condition::{Condition, Conditions};
pub use cover::Cover;
pub use decoy::Decoy;
pub use dice::{Dice, parse_seeds};
pub use exposure::Shot;
pub use figure::{Body, Figure, Grid};
pub use gallery::gallery;
pub use page::{Area, Colour, Page, add_clockwise, quarter_turned};
pub use plan::{Ends, Plan, Shape, centre, middle};
pub use puzzle::{OUTSIDE, Puzzle};
pub use scene::{Design, Recipe, Sample, Scene};
pub use spoiled::Spoiled;
pub use tilings::polar;
pub use truth::{RouteTruth, Truth};
pub use verdict::{Verdict, is_exact, judge, judge_route, nearest, walls_of};
