//! What a robot needs of a maze: room to move, and a route in its own units, as waypoints and as commands.

mod clearance;
mod floor;
mod legs;
mod margin;
mod porch;
#[cfg(test)]
mod tests;

pub use clearance::{Room, Walls};
pub use floor::{Command, Floor};
pub use legs::{corners_of, straightened};
pub use margin::margin_cells;
pub use porch::Porch;
