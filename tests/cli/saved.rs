//! A saved report keeps its place in the picture, and `--like` uses it again.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::scenes::{corners_px, photograph, round_maze};

const WORLD: &str = "--world 0,900,900,900,900,0,0,0";

fn with_photo(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("photo.jpg", std::fs::read(format!("{}/test_images/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    sandbox
}

#[track_caller]
fn assert_near(one: &Value, other: &Value, tolerance: f64) {
    let [one, other] = [one, other].map(|points| serde_json::from_value::<Vec<[f64; 2]>>(points.clone()).unwrap());
    assert_eq!(one.len(), other.len());
    assert!(one.iter().zip(&other).all(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]) <= tolerance), "{one:?}\n{other:?}");
}

#[test]
fn a_report_opens_with_its_pixels_and_its_waypoints() {
    for (name, tolerance_px) in [("photo.jpg", 2.0), ("bent_book_page.jpg", 0.3), ("drawing_with_arrows.png", 1.0)] {
        let sandbox = with_photo(name);
        let saved = sandbox.report(&format!("photo.jpg {WORLD} -o saved.json"));
        let opened = sandbox.report(&format!("saved.json {WORLD}"));
        assert_near(&opened["route_px"], &saved["route_px"], tolerance_px);
        assert_near(&opened["waypoints"], &saved["waypoints"], 0.5);
        assert_eq!((&opened["image_size"], &opened["confidence"]), (&saved["image_size"], &Value::Null));
        let [x, y] = [0, 1].map(|axis| &saved["route_px"][7][axis]);
        assert_eq!(sandbox.report(&format!("saved.json --start-px {x},{y}"))["start"], saved["path"][7]);
    }
}

#[test]
fn like_gives_the_place_and_the_ends_to_a_picture_of_any_size_and_to_an_array() {
    let sandbox = with_photo("photo.jpg");
    let saved = sandbox.report("photo.jpg --start 2,3 --end 9,0 --end 0,9 -o saved.json -o walls.csv");
    let photo = sandbox.picture("photo.jpg");
    image::imageops::thumbnail(&photo, photo.width() / 2, photo.height() / 2).save(sandbox.path("half.png")).unwrap();
    sandbox.write("windows.json", format!("\u{feff}{saved:#}\n\n").replace('\n', "\r\n"));
    for arguments in ["photo.jpg --like saved.json", "half.png --like saved.json", "walls.csv --like windows.json"] {
        let report = sandbox.report(arguments);
        for field in ["walls", "path", "goals", "endpoints", "waypoints"] {
            assert_eq!(report[field], saved[field], "{field} of {arguments}");
        }
    }
    assert_near(&sandbox.report("walls.csv --like saved.json")["route_px"], &saved["route_px"], 2.0);
    assert_eq!(sandbox.report("photo.jpg --like saved.json --start 0,0")["start"], json!([0, 0]));
}

#[test]
fn like_refuses_another_maze_and_what_is_no_report() {
    let sandbox = with_photo("photo.jpg");
    sandbox.run("photo.jpg -o saved.json -o walls.csv").exits(0);
    sandbox.run("generate 6x6 -o small.png -o small.csv").exits(0);
    sandbox.run("small.png --like saved.json").exits(3).complains("--like");
    sandbox.run("small.csv --like saved.json").exits(3).complains("another kind or size");
    sandbox.run("photo.jpg --like walls.csv").exits(2).complains("walls.csv: this is no report");
    sandbox.run("photo.jpg --like saved.json -o saved.json").exits(3).complains("it is an input");
}

#[test]
fn a_free_form_report_gives_back_its_ends_and_its_corners_with_its_picture() {
    let sandbox = Sandbox::new();
    photograph(round_maze(150.0)).save(sandbox.path("round.png")).unwrap();
    let options = format!("--corners {} --start-px 561,290 --end-px 310,440", corners_px());
    let saved = sandbox.report(&format!("round.png {options} {WORLD} -o saved.json"));
    let again = sandbox.report(&format!("round.png --like saved.json {WORLD}"));
    assert_eq!((&again["status"], &again["corners"]), (&json!("solved"), &saved["corners"]));
    let ends = |report: &Value| json!([report["waypoints"][0], report["waypoints"].as_array().unwrap().last()]);
    assert_near(&ends(&again), &ends(&saved), 3.0);
    sandbox.run("saved.json").exits(3).complains("--like");
}
