//! Maze files: the report, the ends, the summary and the exit status.

use serde_json::json;

use crate::sandbox::{Ran, Sandbox};

const THREE_MAZES: &str = "S.\n.E\n\nS#E\n\nS..\n";

fn holding(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", text);
    sandbox
}

#[test]
fn a_report_has_every_field_that_applies_and_no_other() {
    let mut report = holding("11,6\n11,12\n").report("maze.txt");
    assert!(report.as_object_mut().unwrap().remove("visited").unwrap().as_u64() >= Some(3));
    let expected = json!({
        "version": 1, "input": "maze.txt", "index": 0, "status": "solved", "kind": "grid", "rows": 2, "cols": 2,
        "walls": [[11, 6], [11, 12]], "loops": 0, "unreachable": 0, "unique": true, "start": [0, 0], "end": [1, 1],
        "endpoints": "assumed", "algorithm": "bfs", "steps": 2, "cost": 2, "path": [[0, 0], [0, 1], [1, 1]],
        "moves": ["RIGHT", "DOWN"], "turns": 1, "waypoints": [[0.5, 0.5], [1.5, 0.5], [1.5, 1.5]],
        "commands": [{"turn": 0.0, "forward": 1.0}, {"turn": 90.0, "forward": 1.0}],
    });
    assert_eq!(report, expected);
}

#[test]
fn each_maze_of_a_file_gets_its_line_and_the_highest_status_counts() {
    let sandbox = holding(THREE_MAZES);
    let ran = sandbox.run("maze.txt").exits(3).prints("\nDOWN, RIGHT\n");
    ran.prints("\nNo solution exists.").prints("\nInvalid maze: Start or End point missing.");
    assert_eq!(sandbox.run("maze.txt --json").column("status"), json!(["solved", "unsolvable", "no_endpoints"]));
    sandbox.run("maze.txt --index 0").exits(0);
    sandbox.run("maze.txt --index 1").exits(1);
    sandbox.run("maze.txt --index 3").exits(3).complains("from 0 to 2");
}

#[test]
fn several_mazes_go_to_numbered_pictures_or_to_one_text() {
    let sandbox = holding(THREE_MAZES);
    sandbox.run("maze.txt -o out/solved.png");
    sandbox.run("maze.txt -o out/solved.txt");
    assert_eq!(sandbox.list("out"), ["solved-1.png", "solved-2.png", "solved.png", "solved.txt"]);
    assert_eq!(sandbox.run("out/solved.txt --json").json_lines().len(), 3);
}

#[test]
fn standard_input_comes_back_solved_in_its_own_symbols() {
    let sandbox = holding("S-\n#E\n");
    let stdin = std::fs::File::open(sandbox.path("maze.txt")).unwrap();
    assert_eq!(Ran::of(sandbox.command("- -o - --format txt").stdin(stdin)).exits(0).stdout, "S.\n#E\n");
}

#[test]
fn a_grid_is_drawn_in_box_characters() {
    let drawing = "┌───────┐\n│ S   • │\n├───╴   │\n│     E │\n└───────┘\n";
    assert_eq!(holding("11,6\n11,12\n").run("maze.txt -q").exits(0).stdout, drawing);
}

#[test]
fn a_convention_that_gives_no_route_is_not_called_unsolvable() {
    let sandbox = holding("11,14\n11,14\n");
    let report = sandbox.report("maze.txt");
    assert_eq!((&report["status"], &report["walls"]), (&json!("no_endpoints"), &json!([[11, 14], [11, 14]])));
    sandbox.run("maze.txt --start 0,0 --end 1,1").exits(1);
    sandbox.run("maze.txt --array").exits(0);
}

#[test]
fn the_nearest_of_several_ends_is_taken() {
    let report = holding("11,6\n11,12\n").report("maze.txt --start 0,0 --end 1,0 --end 0,1");
    assert_eq!((&report["end"], &report["goals"]), (&json!([0, 1]), &json!([[1, 0], [0, 1]])));
}

#[test]
fn a_wide_opening_is_one_end_and_is_entered_at_its_best_tile() {
    let report = holding("#...#\n#...#\n###.#\n").report("maze.txt");
    assert_eq!((&report["endpoints"], &report["steps"]), (&json!("openings"), &json!(2)));
    let both_wide = holding("#...####\n#......#\n#......#\n####...#\n").report("maze.txt");
    assert_eq!((&both_wide["start"], &both_wide["end"]), (&json!([0, 3]), &json!([3, 4])));
}

#[test]
fn ends_that_the_maze_does_not_have_are_errors() {
    let sandbox = holding("S.#\n#.E\n");
    sandbox.run("maze.txt --end 5,0 -o out.png").exits(3).complains("2x3");
    sandbox.run("maze.txt --start 0,2 -o out.png").exits(3).complains("wall tile");
    sandbox.run("maze.txt --start-px 1,1 -o out.png").exits(3).complains("--start R,C");
    assert_eq!(sandbox.list(""), ["maze.txt"]);
}

#[test]
fn an_endpoints_file_gives_the_ends_and_stops_assumptions() {
    let sandbox = holding("11,6\n11,12\n");
    sandbox.write("other.txt", "11,6\n11,12\n");
    sandbox.write("ends.json", "\u{feff}{\"maze\": {\"start_coord\": [1, 0], \"end_coord\": [0, 0]}}\r\n");
    let ran = sandbox.run("maze.txt other.txt --endpoints ends.json --json");
    assert_eq!((ran.column("steps"), ran.column("status")), (json!([3, null]), json!(["solved", "no_endpoints"])));
    sandbox.run("maze.txt --endpoints other.txt").exits(2).complains("start_coord");
}

#[test]
fn compare_runs_every_search() {
    let sandbox = holding("S..\n...\n..E\n");
    assert_eq!(sandbox.run("compare maze.txt --json").exits(0).column("steps"), json!([4, 4, 4, 4, 4, 4]));
    sandbox.run("compare maze.txt").prints("visited").prints("astar-euclid");
    holding("S#E").run("compare maze.txt").exits(1).prints("no route");
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = holding("S.E");
    let wrong =
        ["--json --array", "--json -o -", "-o a.xyz", "-o a.png --format csv", "--start 1", "-j 0", "--size 99999"];
    for options in wrong.into_iter().chain(["maze.txt --array", "maze.txt -o -", "--algorithm best", "--end-px nan,1"])
    {
        assert_eq!(sandbox.run(&format!("maze.txt {options}")).exits(2).stdout, "", "{options}");
    }
}

#[test]
fn help_completions_and_the_manual_name_the_options() {
    let sandbox = Sandbox::new();
    sandbox.run("--help").exits(0).prints("Examples:").prints("--start-px");
    sandbox.run("completions bash").exits(0).prints("--start-px");
    sandbox.run("man").exits(0).prints(".TH mazecv");
}
