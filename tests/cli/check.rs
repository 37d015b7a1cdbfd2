//! `mazecv check`.

use serde_json::json;

use crate::sandbox::Sandbox;

/// Two pictures, and their arrays.
fn blessed() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.draw_maze("in/a.png", 1);
    sandbox.draw_maze("in/deep/b.jpg", 2);
    sandbox.run("check in expected --bless").exits(0).prints("wrote expected");
    sandbox
}

#[test]
fn what_was_blessed_passes_and_is_not_written_again() {
    let sandbox = blessed();
    assert_eq!(sandbox.run("check in expected").exits(0).stdout, "2 passed, 0 failed\n");
    assert_eq!(sandbox.run("check in expected --bless").exits(0).stdout, "2 passed, 0 failed\n");
    assert_eq!(sandbox.text("expected/deep/b.json"), sandbox.run("in/deep/b.jpg --array").stdout);
}

#[test]
fn one_changed_code_names_its_cell_and_side_and_blessing_keeps_the_format() {
    let sandbox = blessed();
    let mut codes: Vec<Vec<u8>> = serde_json::from_slice(&sandbox.read("expected/a.json")).unwrap();
    std::fs::remove_file(sandbox.path("expected/a.json")).unwrap();
    let csv = |codes: &[Vec<u8>]| -> String {
        codes.iter().map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",") + "\r\n").collect()
    };
    let right = csv(&codes);
    codes[3][9] -= 4;
    sandbox.write("expected/a.csv", csv(&codes));
    let difference = "row 3, column 9: expected no wall on the right";
    sandbox.run("check in expected").exits(1).prints(difference).prints("1 passed, 1 failed");
    sandbox.run("check in expected --bless").exits(0).prints(difference);
    assert_eq!(sandbox.text("expected/a.csv"), right);
    sandbox.write("expected/a.csv", format!("\u{feff}Maze 1\n\n{}\n", right.replace(',', ";")));
    sandbox.run("check in expected").exits(0);
}

#[test]
fn a_report_is_compared_in_the_fields_that_it_has() {
    let sandbox = blessed();
    sandbox.write("expected/a.json", sandbox.run("in/a.png --json").stdout);
    sandbox.run("check in expected").exits(0);
    sandbox.run("check in expected --end 5,5").exits(1).prints("end: expected [9, 9], found [5, 5]");
    sandbox.write("expected/a.json", r#"{"steps": 1}"#);
    sandbox.run("check in expected").exits(1).prints("steps: expected 1");
}

#[test]
fn a_refusal_fails_and_is_never_blessed() {
    let sandbox = blessed();
    let good = sandbox.text("expected/a.json");
    sandbox.draw_blank("in/a.png");
    sandbox.run("check in expected --bless").exits(1).prints("no maze");
    assert_eq!(sandbox.text("expected/a.json"), good);
}

#[test]
fn nothing_passes_by_having_nothing_to_compare() {
    let faults = [
        ("expected/a.json", "{}", "nothing to compare"),
        ("expected/a.json", "[]", "nothing to compare"),
        ("expected/a.csv", "1", "one stem"),
        ("in/a.jpg", "", "one stem"),
        ("in/c.png", "", "no expected file"),
        ("expected/c.json", "[[15]]", "no picture"),
    ];
    for (name, contents, message) in faults {
        let sandbox = blessed();
        sandbox.write(name, contents);
        sandbox.run("check in expected").exits(1).prints(message).prints("1 failed");
    }
    blessed().run("check expected expected").exits(1).complains("no pictures");
}

/// A book of two mazes, and their arrays in `file`.
fn blessed_book(file: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    (1..=3).for_each(|seed| sandbox.draw_maze(&format!("{seed}.png"), seed));
    sandbox.bind("book.tif", &["1.png", "2.png"]);
    sandbox.run(&format!("check book.tif {file} --bless")).exits(0);
    sandbox
}

#[test]
fn every_maze_of_a_file_is_compared_and_so_is_their_number() {
    for file in ["book.json", "book.csv"] {
        let (sandbox, check) = (blessed_book(file), format!("check book.tif {file}"));
        sandbox.run(&check).exits(0);
        sandbox.run(&format!("{check} --index 1")).exits(0);
        for (pages, difference) in [
            (&["1.png", "3.png"][..], "maze 1, on page 2: row"),
            (&["1.png", "3.png", "2.png"], "maze 2, on page 3: the expected file lacks this maze"),
            (&["1.png", "3.png"], "maze 2: it is not in the picture: expected 3 mazes, found 2"),
            (&["1.png"], "expected 2"),
        ] {
            sandbox.bind("book.tif", pages);
            sandbox.run(&check).exits(1).prints(difference);
            sandbox.run(&format!("{check} --bless")).exits(0);
            sandbox.run(&check).exits(0);
        }
    }
}

#[test]
fn blessing_one_maze_keeps_the_others() {
    let sandbox = blessed_book("book.json");
    sandbox.bind("book.tif", &["1.png", "3.png"]);
    sandbox.run("check book.tif book.json --index 1 --bless").exits(0);
    assert_eq!(sandbox.run("check book.tif book.json --json").exits(0).column("page"), json!([1, 2]));
}

#[test]
fn every_differing_edge_is_named_once() {
    let sandbox = blessed();
    let mut codes: Vec<Vec<u8>> = serde_json::from_slice(&sandbox.read("expected/a.json")).unwrap();
    for (row, col, side) in [(2, 2, 4), (2, 3, 1), (5, 5, 2), (9, 0, 8)] {
        codes[row][col] ^= side;
    }
    sandbox.write("expected/a.json", json!(codes).to_string());
    sandbox
        .run("check in expected")
        .exits(1)
        .prints("row 2, column 2")
        .prints("row 5, column 5")
        .prints("row 9, column 0");
    let ran = sandbox.run("check in expected --json").exits(1).complains("1 passed, 1 failed");
    assert_eq!(ran.column("result"), json!(["failed", "passed"]));
    assert_eq!(ran.column("edges"), json!([[[2, 2, "right"], [5, 5, "up"], [9, 0, "down"]], []]));
}

#[test]
fn an_array_that_is_merely_turned_or_transposed_is_said_to_be() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 8x11 --seed 1 -o maze.png").exits(0);
    sandbox.run("check maze.png maze.json --bless").exits(0);
    image::imageops::rotate90(&sandbox.picture("maze.png")).save(sandbox.path("turned.png")).unwrap();
    sandbox.run("check turned.png maze.json").exits(1).prints("merely turned a quarter clockwise");

    let codes: Vec<Vec<f64>> = serde_json::from_slice(&sandbox.read("maze.json")).unwrap();
    let transposed: Vec<Vec<f64>> = (0..11).map(|col| codes.iter().map(|row| row[col]).collect()).collect();
    sandbox.write("maze.json", json!(transposed).to_string());
    assert_eq!(sandbox.report("check maze.png maze.json")["turned"], "transposed");
}

#[test]
fn blessing_keeps_what_the_user_added_and_drops_what_is_out_of_date() {
    let sandbox = blessed();
    sandbox.write("expected/a.json", r#"{"status": "unsolvable", "message": "old", "note": {"price": 1.50}}"#);
    sandbox.run("check in expected --bless").exits(0);
    let text = sandbox.text("expected/a.json");
    assert!(text.contains(r#""note":{"price": 1.50}"#) && text.contains(r#""solved""#) && !text.contains("message"));
    sandbox.run("check in expected").exits(0);

    sandbox.write("expected/a.json", r#"{"note": "mine",}"#);
    sandbox.run("check in expected --bless").exits(1).prints("mend it");
    assert_eq!(sandbox.text("expected/a.json"), r#"{"note": "mine",}"#);
}
