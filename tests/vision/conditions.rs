//! Simulated pictures, a condition at a time and mixed.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use crate::assert_none;
use crate::simulator::Condition::{self, *};
use crate::simulator::command::reports;
use crate::simulator::{Recipe, Sample, Verdict, gallery, judge, nearest};

/// A picture that is not right is kept under `target/tmp`.
fn verdict(recipe: &Recipe) -> Verdict {
    let Sample { shot, mazes } = recipe.shoot();
    let verdict = judge(&mazes, &reports(&shot.bytes));
    if verdict != Verdict::Right {
        let name = format!("{}-{}x{}.{}", recipe.seed, recipe.rows, recipe.cols, shot.extension);
        std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), shot.bytes).unwrap();
    }
    verdict
}

fn assert_all_read(recipes: Vec<Recipe>) {
    let fault = |recipe| {
        Some(verdict(recipe)).filter(|found| *found != Verdict::Right).map(|found| format!("{recipe:?}: {found:?}"))
    };
    assert_none(recipes.par_iter().filter_map(fault).collect::<Vec<_>>());
}

#[test]
fn the_simulator_keeps_cells_wide_enough_to_read() {
    let drawn = (0..300).map(Recipe::draw).filter(|recipe| recipe.rows.max(recipe.cols) <= 100);
    for scene in drawn.map(|recipe| recipe.stage()).chain(gallery().into_iter().map(|(_, scene)| scene)) {
        let least_px = if scene.camera.conditions.has(Drawing) { 4.0 } else { 8.0 };
        assert!(scene.camera.cell_px > least_px - 0.01, "{} px in {:?}", scene.camera.cell_px, scene.camera.conditions);
    }
}

#[test]
fn each_condition_alone_is_read() {
    let conditions: BTreeSet<Condition> = (0..2000).flat_map(|seed| Recipe::draw(seed).conditions.0).collect();
    assert_eq!(conditions.len(), Clutter as usize + 1, "the simulator draws every condition");
    assert_all_read((0..).zip(conditions).map(|(seed, condition)| Recipe::new(seed, 9, 12, &[condition])).collect());
}

#[test]
fn the_smallest_and_the_largest_mazes_are_read() {
    assert_all_read(vec![
        Recipe::new(1, 3, 3, &[]),
        Recipe::new(2, 3, 3, &[Drawing, SmallCells]),
        Recipe::new(3, 3, 40, &[Drawing]),
        Recipe::new(4, 300, 300, &[Drawing, SmallCells]),
        Recipe::new(5, 300, 200, &[SmallCells]),
    ]);
}

#[test]
fn every_maze_of_a_page_is_read_and_those_of_one_size_come_in_reading_order() {
    for seed in 0..8 {
        let sample = Recipe::new(seed, 10, 10, &[Several]).shoot();
        let found = reports(&sample.shot.bytes);
        assert_eq!(judge(&sample.mazes, &found), Verdict::Right, "seed {seed}");
        if found.iter().all(|report| report["rows"] == 10) {
            assert!(
                found.iter().enumerate().all(|(index, report)| nearest(&sample.mazes, report) == index),
                "seed {seed}"
            );
        }
    }
}

/// The limits are the scores reached. Were one picture in a hundred misread, this would pass two times in five.
#[test]
fn mixed_conditions_are_mostly_read_and_hardly_ever_misread() {
    let recipe = |seed| Recipe { side_px: Some(640.0), ..Recipe::up_to(32, seed) };
    let verdicts: Vec<_> = (0..300).into_par_iter().map(|seed| (seed, verdict(&recipe(seed)))).collect();
    let missed: Vec<_> = verdicts.iter().filter(|(_, verdict)| *verdict != Verdict::Right).collect();
    let wrong = missed.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Wrong(_))).count();
    assert!(missed.len() <= verdicts.len() / 10 && wrong <= 2, "{missed:?}");
}
