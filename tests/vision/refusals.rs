//! Pictures that must give no array.

use rayon::prelude::*;
use serde_json::Value;

use crate::assert_none;
use crate::simulator::command::reports;
use crate::simulator::{Decoy, Shot, Spoiled};

fn assert_refused(sort: &str, statuses: &[&str], shoot: impl Fn(u64) -> Shot) {
    assert_none((0..4).filter_map(|seed| {
        let found = reports(&shoot(seed).bytes);
        let is_refused = |report: &&Value| {
            statuses.iter().any(|&status| report["status"] == status)
                && report["message"].is_string()
                && report.get("walls").is_none()
        };
        let odd = found.iter().find(|report| !is_refused(report))?;
        Some(format!("{sort} {seed}: {} {} {} {}", odd["status"], odd["walls"], odd["confidence"], odd["message"]))
    }));
}

#[test]
fn a_maze_cut_off_by_the_frame_is_unreadable() {
    assert_refused("spoiled", &["unreadable"], |seed| Spoiled::CutOff.shoot(seed));
}

#[test]
fn a_thumb_over_the_walls_is_unreadable() {
    assert_refused("spoiled", &["unreadable"], |seed| Spoiled::Thumb.shoot(seed));
}

#[test]
fn corridors_that_cross_on_bridges_are_unreadable() {
    assert_refused("spoiled", &["unreadable"], |seed| Spoiled::Bridges.shoot(seed));
}

#[test]
fn walls_wiped_out_by_glare_are_unreadable() {
    assert_refused("spoiled", &["unreadable"], |seed| Spoiled::Glare.shoot(seed));
}

#[test]
fn an_arm_a_robot_or_a_patch_over_the_walls_is_unreadable() {
    for cover in [Spoiled::Arm, Spoiled::Robot, Spoiled::Patch] {
        assert_refused("spoiled", &["unreadable"], |seed| cover.shoot(seed));
    }
}

#[test]
fn puzzles_tables_textures_and_ornaments_are_no_mazes() {
    // These two can look enough like a maze to be refused as one.
    let maze_like = |decoy| matches!(decoy, Decoy::Flowchart | Decoy::Meander);
    Decoy::ALL.into_par_iter().for_each(|decoy| {
        let statuses: &[&str] = if maze_like(decoy) { &["no_maze", "unreadable"] } else { &["no_maze"] };
        assert_refused(&format!("{decoy:?}"), statuses, |seed| decoy.shoot(seed));
    });
}
