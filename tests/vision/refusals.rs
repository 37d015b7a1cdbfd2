//! Pictures that must give no array.

use crate::assert_none;
use crate::simulator::command::reports;
use crate::simulator::{Decoy, Shot, Spoiled};

fn assert_refused(statuses: &[&str], shoot: impl Fn(u64) -> Shot) {
    assert_none((0..4).filter_map(|seed| {
        let found = reports(&shoot(seed).bytes);
        let is_refused = found.iter().all(|report| {
            statuses.iter().any(|&status| report["status"] == status)
                && report["message"].is_string()
                && report.get("walls").is_none()
        });
        (!is_refused).then(|| format!("seed {seed}: {} {}", found[0]["status"], found[0]["message"]))
    }));
}

#[test]
fn a_maze_cut_off_by_the_frame_is_unreadable() {
    assert_refused(&["unreadable"], |seed| Spoiled::CutOff.shoot(seed));
}

#[test]
fn a_thumb_over_the_walls_is_unreadable() {
    assert_refused(&["unreadable"], |seed| Spoiled::Thumb.shoot(seed));
}

#[test]
fn corridors_that_cross_on_bridges_are_unreadable() {
    assert_refused(&["unreadable"], |seed| Spoiled::Bridges.shoot(seed));
}

#[test]
fn walls_wiped_out_by_glare_are_unreadable() {
    assert_refused(&["unreadable"], |seed| Spoiled::Glare.shoot(seed));
}

#[test]
fn an_arm_a_robot_or_a_patch_over_the_walls_is_unreadable() {
    for cover in [Spoiled::Arm, Spoiled::Robot, Spoiled::Patch] {
        assert_refused(&["unreadable"], |seed| cover.shoot(seed));
    }
}

#[test]
fn puzzles_tables_textures_and_ornaments_are_no_mazes() {
    // These two can look enough like a maze to be refused as one.
    let is_maze_like = |decoy: &Decoy| matches!(decoy, Decoy::Flowchart | Decoy::Meander);
    for decoy in Decoy::ALL.into_iter().filter(|decoy| !is_maze_like(decoy)) {
        println!("{decoy:?}");
        assert_refused(&["no_maze"], |seed| decoy.shoot(seed));
    }
    for decoy in Decoy::ALL.into_iter().filter(is_maze_like) {
        assert_refused(&["no_maze", "unreadable"], |seed| decoy.shoot(seed));
    }
}
