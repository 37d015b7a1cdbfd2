//! Waypoints, commands and the micromouse formats, from the command.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// It opens at the top left and at the bottom right.
const HOOK: &str = "+  +--+\n|     |\n+--+  +\n|     |\n+--+  +\n";

fn with_hook() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("hook.txt", HOOK);
    sandbox
}

fn commands(report: &Value) -> Vec<[f64; 2]> {
    let command = |command: &Value| ["turn", "forward"].map(|field| command[field].as_f64().unwrap());
    report["commands"].as_array().unwrap().iter().map(command).collect()
}

#[test]
fn the_route_runs_out_through_openings_and_not_past_given_cells() {
    let sandbox = with_hook();
    let report = sandbox.report("hook.txt");
    assert_eq!(report["waypoints"], json!([[0.5, -0.5], [0.5, 0.5], [1.5, 0.5], [1.5, 2.5]]));
    assert_eq!((commands(&report), &report["turns"]), (vec![[0.0, 1.0], [-90.0, 1.0], [90.0, 2.0]], &json!(2)));
    assert_eq!(report["doors"], json!([[0, 0, "up"], [1, 1, "down"]]));
    let given = sandbox.report("hook.txt --start 0,0 --cell-size 180 --heading left");
    assert_eq!(given["waypoints"], json!([[90.0, 90.0], [270.0, 90.0], [270.0, 450.0]]));
    assert_eq!(commands(&given), [[180.0, 180.0], [90.0, 360.0]]);
    assert_eq!(commands(&sandbox.report("hook.txt --start 0,0 --end 0,0 --heading 10")), [[0.0; 2]; 0]);
    sandbox.run("hook.txt --cell-size 180").exits(0).prints("turn -90, forward 180\nturn 90, forward 360\n");
}

#[test]
fn turns_are_as_the_camera_sees_them_however_the_world_is_turned_or_mirrored() {
    let sandbox = with_hook();
    for (world, first) in [
        ("0,20,20,20,20,0,0,0", [5.0, 25.0]),
        ("100,-7,100,13,80,13,80,-7", [105.0, -2.0]),
        ("4500000,20,4500020,20,4500020,0,4500000,0", [4_500_005.0, 25.0]),
    ] {
        let report = sandbox.report(&format!("hook.txt --world {world} --heading -45"));
        assert_eq!(report["waypoints"][0], json!(first));
        assert_eq!(commands(&report), [[-135.0, 10.0], [-90.0, 10.0], [90.0, 20.0]], "{world}");
    }
}

#[test]
fn waypoints_go_to_a_table() {
    let sandbox = with_hook();
    sandbox.run("hook.txt --cell-size 0.5 -o points.csv --format waypoints").exits(0);
    assert_eq!(sandbox.text("points.csv"), "x,y\n0.25,-0.25\n0.25,0.25\n0.75,0.25\n0.75,1.25\n");
    assert_eq!(
        sandbox.run("hook.txt --clearance 0.6 -o - --format waypoints").exits(1).complains("--clearance").stdout,
        "x,y\n"
    );
}

#[test]
fn a_cost_for_turning_takes_the_longer_and_straighter_way() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", ".....\nS.##.\n#..#.\n##.E.\n");
    let figures =
        |options: &str| ["steps", "turns"].map(|field| sandbox.report(&format!("maze.txt {options}"))[field].clone());
    assert_eq!([figures(""), figures("--turn-cost 1"), figures("--turn-cost 5")], [[5, 4], [5, 4], [9, 3]]);
    assert_eq!(sandbox.run("compare maze.txt --turn-cost 5 --json").exits(0).column("steps"), json!([9, 9, 9]));
    sandbox.run("maze.txt --turn-cost 5 -o search.gif").exits(0);
}

#[test]
fn bad_numbers_are_wrong_usage_and_name_their_flag() {
    let sandbox = with_hook();
    for (options, complaint) in [
        ("--world 0,0,1,1,2,2,3,3", "--world"),
        ("--world 0,0,1,0,0,1,1,1", "--world"),
        ("--world 0,0,1,0,1,NaN,0,1", "--world"),
        ("--world 0,0,1,0", "eight numbers"),
        ("--world 0,0,1,0,1,1,0,1 --cell-size 2", "leave out --cell-size"),
        ("--cell-size 0", "--cell-size"),
        ("--cell-size -3", "--cell-size"),
        ("--clearance inf", "--clearance"),
        ("--turn-cost -1", "--turn-cost"),
        ("--turn-cost 1 --algorithm bfs", "--algorithm"),
        ("--heading north", "up, right, down, left"),
    ] {
        sandbox.run(&format!("hook.txt {options}")).exits(2).complains(complaint);
    }
    sandbox.run("hook.txt --world 49,0,51,0,100,90,0,90").exits(3).complains("--world");
}

#[test]
fn binary_and_numbered_micromouse_files_read_back() {
    let sandbox = with_hook();
    sandbox.run("generate 16x16 --seed 2 --loops 9 -o maze.csv -o maze.maz -o maze.num").exits(0);
    for name in ["maze.maz", "maze.num"] {
        assert_eq!(sandbox.report(name)["walls"], sandbox.report("maze.csv")["walls"]);
    }
    assert_eq!(
        sandbox.run("hook.txt -o - --format num").stdout,
        "0 0 1 0 1 1\n0 1 0 0 1 1\n1 0 0 1 0 0\n1 1 1 1 0 0\n"
    );
    sandbox.run("hook.txt -o hook.maz").exits(3).complains("16x16");
}
