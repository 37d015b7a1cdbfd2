//! Reading pictures, through the real binary.
#![cfg(feature = "cli")]

mod conditions;
mod files;
mod gallery;
mod invariance;
mod limits;
mod odd_pictures;
mod refusals;
#[path = "../simulator/mod.rs"]
mod simulator;

/// Fails with every fault listed, so that one run shows them all.
#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
