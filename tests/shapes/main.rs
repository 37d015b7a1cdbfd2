//! Mazes that are not grids of walls. For the long surveys: `SEEDS=0..400 cargo test --test shapes -- --ignored --nocapture`.

mod block;
mod freeform;
mod scene;
#[path = "../simulator/mod.rs"]
mod simulator;
mod survey;
