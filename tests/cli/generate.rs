//! New mazes, and that every output reads back as the same maze.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_seed_repeats_a_maze_and_a_random_one_is_told() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("generate 12x9").exits(0);
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(sandbox.run(&format!("generate 12x9 --seed {seed}")), first);
}

#[test]
fn loops_are_made_and_counted() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 9x9 --generator kruskal --loops 5 --seed 1 -o maze.csv").exits(0);
    assert_eq!(sandbox.report("maze.csv")["loops"], 5);
}

fn reads_back(size: &str, outputs: &[&str]) {
    let sandbox = Sandbox::new();
    let made = sandbox.run(&format!("generate {size} --seed 4 -o - --format json")).json_lines().remove(0);
    for output in outputs {
        sandbox.run(&format!("generate {size} --seed 4 -o {output}")).exits(0);
        let read = sandbox.report(output.split(' ').next().unwrap());
        for field in ["walls", "tiles", "path"] {
            assert!(read[field] == made[field], "{size} to {output}: {field} differs: {}", read["message"]);
        }
    }
}

#[test]
fn data_outputs_read_back() {
    reads_back("7x11", &["a.json", "a.csv", "a.txt", "b.txt --solved", "c.txt --format micromouse"]);
    reads_back("7x11 --openings", &["a.csv", "a.txt"]);
    reads_back("7x11 --tiles", &["a.csv", "a.txt"]);
}

#[test]
fn pictures_read_back() {
    for size in ["3x3", "7x11", "20x30 --openings", "10x10 --tiles", "60x45"] {
        reads_back(size, &["a.png", "a.jpg", "b.png --solved"]);
    }
    reads_back("300x300", &["a.png", "b.png --solved"]);
}

#[test]
fn a_route_drawn_as_a_line_is_no_wall() {
    for size in ["3x3", "7x11", "60x45"] {
        let sandbox = Sandbox::new();
        let made = sandbox.run(&format!("generate {size} --seed 4 -o - --format json")).json_lines().remove(0);
        sandbox.run(&format!("generate {size} --seed 4 -o line.png --solved --style line")).exits(0);
        assert_eq!(sandbox.report("line.png")["walls"], made["walls"], "{size}");
    }
}

#[test]
#[cfg(feature = "svg")]
fn svg_reads_back() {
    reads_back("7x11", &["a.svg", "b.svg --solved"]);
}

#[test]
fn a_huge_maze_is_drawn_and_solved_at_one_pixel_a_tile() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 600x520 --tiles --seed 1 -o maze.png").exits(0);
    let report = sandbox.report("maze.png -o solved.png");
    let solved = sandbox.picture("solved.png");
    assert_eq!((solved.dimensions(), &report["start"]), ((1041, 1201), &json!([0, 1])));
    let coloured = solved.pixels().filter(|pixel| pixel[0] != pixel[2]).count();
    assert_eq!(coloured, report["path"].as_array().unwrap().len());
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 100000x100000 -o a.png").exits(2);
    sandbox.run("generate 0x5").exits(2);
    sandbox.run("generate 50x50 --size 40 -o a.png").exits(3).complains("153 or more; change --size");
    assert!(sandbox.list("").is_empty());
}
