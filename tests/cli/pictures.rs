//! Pictures in and out.

use image::AnimationDecoder;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn with_maze() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.draw_maze("maze.png", 1);
    sandbox
}

fn pairs(list: &Value) -> Vec<[f32; 2]> {
    serde_json::from_value(list.clone()).unwrap()
}

fn is_red(picture: &image::RgbImage, x: f32, y: f32) -> bool {
    let [red, green, _] = picture.get_pixel(x as u32, y as u32).0;
    red.saturating_sub(green) > 100
}

#[test]
fn a_10x10_maze_is_400_px_with_a_red_dot_in_each_cell_of_the_route() {
    let sandbox = with_maze();
    let path = pairs(&sandbox.report("maze.png -o solved.png")["path"]);
    let solved = sandbox.picture("solved.png");
    assert_eq!(solved.dimensions(), (400, 400));
    for cell in (1..99).map(|i| [(i / 10) as f32, (i % 10) as f32]) {
        let (x, y) = (40.0 * cell[1] + 20.0, 40.0 * cell[0] + 20.0);
        assert_eq!(is_red(&solved, x + 2.0, y + 2.0), path.contains(&cell), "{cell:?}");
        assert!(!is_red(&solved, x + 4.0, y + 4.0));
    }
    for step in path.windows(2) {
        let [y, x] = [0, 1].map(|axis| 20.0 * (step[0][axis] + step[1][axis]) + 20.0);
        assert!(is_red(&solved, x, y) && !is_red(&solved, x + 3.0, y + 3.0), "a thin line joins {step:?}");
    }
    let start = solved.get_pixel(20, 20);
    assert!(start[2] > 200 && start[0] < 50 && is_red(&solved, 387.0, 387.0), "a blue disc and a red square");
}

#[test]
fn the_original_view_keeps_the_picture_and_draws_on_route_px() {
    let sandbox = with_maze();
    let line = pairs(&sandbox.report("maze.png -o solved.png --view original --style line")["route_px"]);
    let solved = sandbox.picture("solved.png");
    assert_eq!(solved.dimensions(), sandbox.picture("maze.png").dimensions());
    assert!(line.windows(2).all(|ends| is_red(
        &solved,
        ends[0][0].midpoint(ends[1][0]),
        ends[0][1].midpoint(ends[1][1])
    )));
}

#[test]
fn the_route_stands_out_from_red_walls_and_from_a_dark_floor() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 10x10 --seed 1 --openings -o maze.png").exits(0);
    for (wall, floor, route) in [([220, 20, 20], [255; 3], [0, 70, 255]), ([255; 3], [10; 3], [230, 20, 30])] {
        let mut maze = sandbox.picture("maze.png");
        maze.pixels_mut().for_each(|pixel| pixel.0 = if pixel[1] < 128 { wall } else { floor });
        maze.save(sandbox.path("tinted.png")).unwrap();
        let [y, x] =
            pairs(&sandbox.report("tinted.png -o solved.png --size 1000")["path"])[5].map(|at| 100 * at as u32 + 50);
        let solved = sandbox.picture("solved.png");
        assert_eq!([solved.get_pixel(x, y).0, solved.get_pixel(x + 10, y + 10).0], [route, [255; 3]]);
    }
}

#[test]
fn size_sets_the_longer_side() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 5x10 --seed 1 -o maze.png").exits(0);
    sandbox.run("maze.png -o solved.jpg --size 640").exits(0);
    assert_eq!(sandbox.picture("solved.jpg").dimensions(), (640, 320));
}

#[test]
fn pixels_name_cells() {
    let sandbox = with_maze();
    let report = sandbox.report("maze.png --start-px 110,75 --end-px 370,35");
    assert_eq!(
        [&report["start"], &report["end"], &report["endpoints"]],
        [&json!([1, 2]), &json!([0, 9]), &json!("given")]
    );
    sandbox.run("maze.png --start-px 9000,5").exits(3).complains("on no road");
}

/// Eight rings round a centre, with gaps at the top and the bottom in turn.
fn with_round_maze() -> Sandbox {
    let sandbox = Sandbox::new();
    let picture = image::GrayImage::from_fn(500, 500, |x, y| {
        let (x, y) = (x as f32 - 250.0, y as f32 - 250.0);
        let (radius, ring) = (x.hypot(y), (x.hypot(y) / 30.0).round());
        let is_gap = x.abs() < 14.0 && (y < 0.0) == (ring % 2.0 == 0.0);
        let is_ring = (1.0..=8.0).contains(&ring) && (radius - 30.0 * ring).abs() < 2.0 && !is_gap;
        let is_spoke = (30.0..240.0).contains(&radius) && y.abs() < 2.0 && (x < 0.0) == (radius % 60.0 < 30.0);
        [if is_ring || is_spoke { 0 } else { 255 }].into()
    });
    picture.save(sandbox.path("round.png")).unwrap();
    sandbox
}

#[test]
fn a_round_maze_has_a_line_and_no_array() {
    let sandbox = with_round_maze();
    let report = sandbox.report("round.png -o solved.png --view original");
    assert_eq!([&report["kind"], &report["rows"], &report["path"]], [&json!("freeform"), &json!(null), &json!(null)]);
    let (line, solved) = (pairs(&report["route_px"]), sandbox.picture("solved.png"));
    assert!(line.iter().filter(|&&[x, y]| is_red(&solved, x, y)).count() > line.len() * 9 / 10);
    for output in ["a.png", "a.svg", "a.gif"] {
        sandbox.run(&format!("round.png -o {output}")).exits(0);
    }
    assert!(sandbox.picture("a.png").width() <= 500);
    for impossible in ["--array", "-o a.csv", "--start 1,1"] {
        sandbox.run(&format!("round.png {impossible}")).exits(3).complains("free-form");
    }
}

#[test]
fn a_round_maze_is_checked_by_its_route() {
    let sandbox = with_round_maze();
    sandbox.run("check round.png round.json --bless").exits(0);
    sandbox.run("check round.png round.json").exits(0);
    sandbox.write("round.json", r#"{"route_px": [[250, 10], [250, 250]]}"#);
    sandbox.run("check round.png round.json").exits(1).prints("the route differs");
}

#[test]
fn an_animation_lasts_a_few_seconds_whatever_the_size() {
    let sandbox = Sandbox::new();
    for size in ["12x12", "400x400"] {
        sandbox.run(&format!("generate {size} --seed 2 -o maze.csv")).exits(0);
        sandbox.run("maze.csv --algorithm bidijkstra -o search.gif").exits(0);
        let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.read("search.gif"))).unwrap();
        let frames = decoder.into_frames().collect_frames().unwrap();
        let seconds: f32 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f32()).sum();
        assert!((2.0..6.0).contains(&seconds), "{seconds}");
        let shows = |frame: usize, colour| frames[frame].buffer().pixels().any(|pixel| pixel.0 == colour);
        let (route, far_front) = ([230, 20, 30, 255], [255, 205, 130, 255]);
        assert!(
            shows(frames.len() / 3, far_front) && !shows(frames.len() / 3, route) && shows(frames.len() - 1, route)
        );
    }
}

#[test]
fn debug_pictures_are_written_for_a_refused_picture_too() {
    let sandbox = Sandbox::new();
    sandbox.draw_blank("blank.png");
    sandbox.run("blank.png --debug stages").exits(3);
    let files = sandbox.list("stages/blank");
    assert!(files[0].starts_with("01-"));
    assert_eq!(sandbox.text("stages/blank/times.txt").lines().count(), files.len() - 1);
}

#[test]
fn bad_input_gets_one_line_and_no_output() {
    let sandbox = with_maze();
    sandbox.draw_blank("blank.png");
    sandbox.write("empty.png", "");
    sandbox.write("cut.png", &sandbox.read("maze.png")[..600]);
    sandbox.write("letter.jpg", "Dear reader,\nthis is no picture.");
    for name in ["missing.png", "empty.png", "cut.png", "letter.jpg", "blank.png"] {
        let ran = sandbox.run(&format!("{name} -o out.png")).exits(3).complains(name);
        assert_eq!((ran.stdout.len(), ran.stderr.lines().count()), (0, 1), "{ran:?}");
        assert_eq!(sandbox.report(name)["status"], if name == "blank.png" { "no_maze" } else { "error" });
    }
    assert!(!sandbox.path("out.png").exists());
}

#[test]
fn no_metadata_reaches_an_output() {
    let sandbox = Sandbox::new();
    sandbox.draw_maze("plain.jpg", 1);
    let exif = b"\xFF\xD8\xFF\xE1\x00\x1FExif\0\0II*\0\x08\0\0\0\0\0\0\0\0\0MY STREET";
    sandbox.write("photo.jpg", [exif, &sandbox.read("plain.jpg")[2..]].concat());
    for format in ["png", "jpg", "svg"] {
        sandbox.run(&format!("photo.jpg plain.jpg --view original -o out --format {format}")).exits(0);
        assert!(sandbox.read(&format!("out/photo.{format}")) == sandbox.read(&format!("out/plain.{format}")));
    }
}

#[test]
fn corners_and_a_grid_read_a_maze_that_is_refused_without_them() {
    let sandbox = Sandbox::new();
    // Nothing but a border and two walls right across is a table, as far as a picture can tell.
    let is_wall = |x: u32, y: u32| {
        let on = |at: u32, lines: &[u32]| lines.iter().any(|line| at.abs_diff(50 + 60 * line) <= 2);
        (48..=352).contains(&x) && (48..=292).contains(&y) && (on(x, &[0, 2, 5]) || on(y, &[0, 1, 4]))
    };
    let table = image::GrayImage::from_fn(400, 340, |x, y| [if is_wall(x, y) { 20 } else { 240 }].into());
    table.save(sandbox.path("table.png")).unwrap();
    assert_eq!(sandbox.report("table.png")["status"], "no_maze");

    let report = sandbox.report("table.png --grid 4x5 --corners 50,50,350,50,350,290,50,290");
    assert_eq!(report["walls"], json!([[11, 14, 11, 10, 14], [3, 6, 3, 2, 6], [1, 4, 1, 0, 4], [9, 12, 9, 8, 12]]));
}

#[test]
fn a_grid_or_corners_that_cannot_be_are_an_error() {
    let sandbox = with_maze();
    for (options, cause) in [("--grid 900x900", "cells a side"), ("--corners 0,0,0,0,0,0,0,0", "do not enclose")] {
        let report = sandbox.report(&format!("maze.png {options}"));
        assert_eq!(report["status"], "error");
        assert!(report["message"].as_str().unwrap().contains(cause), "{report}");
    }
}
