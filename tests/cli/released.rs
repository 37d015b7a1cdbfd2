//! The files in `tests/fixtures/0.1.0` were written by that release. They open whole for ever: never write them again.

use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn with_released_files() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0").read_dir().unwrap().flatten() {
        sandbox.write(file.file_name(), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

#[test]
fn its_reports_and_maze_files_give_the_same_maze_and_route() {
    let sandbox = with_released_files();
    for (report, others) in [
        ("grid.json", &["grid.txt", "grid.csv", "grid-array.json", "grid-micromouse.txt"][..]),
        ("tiles.json", &["tiles.txt", "tiles.csv"]),
        ("costs.json", &[]),
    ] {
        let saved: Value = serde_json::from_slice(&sandbox.read(report)).unwrap();
        for name in others.iter().chain([&report]) {
            let found = sandbox.report(name);
            for field in ["status", "kind", "walls", "tiles", "costs", "start", "end", "goals", "path", "cost"] {
                assert_eq!(found[field], saved[field], "{field} of {name}");
            }
        }
    }
    assert_eq!(sandbox.run("several.txt --json").exits(0).column("steps"), json!([6, 3]));
}

#[test]
fn its_expected_files_still_pass() {
    let sandbox = with_released_files();
    for expected in ["grid.json", "grid.csv", "grid-array.json"] {
        sandbox.run(&format!("check maze.png {expected}")).exits(0);
    }
}
