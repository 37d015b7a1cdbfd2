//! `mazecv check`.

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
