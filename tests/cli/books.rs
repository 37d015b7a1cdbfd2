//! Documents of several pages, and pages of several mazes.

use image::{RgbImage, imageops};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A cover, a perfect maze, one with loops, and one with no route.
fn with_book() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.draw_blank("cover.png");
    sandbox.draw_maze("perfect.png", 1);
    sandbox.run("generate 10x10 --seed 1 --loops 15 -o loops.png -o maze.json").exits(0);
    let mut maze: Value = serde_json::from_slice(&sandbox.read("maze.json")).unwrap();
    for (row, col, sides) in [(0, 0, 15), (0, 1, 1), (1, 0, 2)] {
        maze["walls"][row][col] = json!(maze["walls"][row][col].as_u64().unwrap() | sides);
    }
    sandbox.write("shut.json", json!({"walls": maze["walls"], "start": [0, 0], "end": [9, 9]}).to_string());
    sandbox.run("shut.json -o shut.png").exits(1);
    sandbox.bind("book.tif", &["cover.png", "perfect.png", "loops.png", "shut.png"]);
    sandbox
}

fn is_on_route(picture: &RgbImage, pixel: &Value) -> bool {
    let [x, y] = [0, 1].map(|axis| pixel[axis].as_f64().unwrap() as u32);
    picture.get_pixel(x, y).0 == [230, 20, 30]
}

#[test]
fn a_book_is_numbered_by_page_and_summed_up() {
    let sandbox = with_book();
    let summary = "book.tif: 3 mazes on 4 pages: 2 solved, 1 unsolvable\n  Pages with no maze: 1\n  \
                   No route: [2] on page 4\n  More than one route: [1] on page 3\n";
    let ran = sandbox.run("book.tif --json").exits(1).complains(summary);
    assert_eq!([ran.column("index"), ran.column("page")], [json!([0, 1, 2]), json!([2, 3, 4])]);
    sandbox.run("book.tif -o out.png").prints(summary);
    assert_eq!(sandbox.report("book.tif --index 1")["page"], 3);
    assert_eq!(sandbox.report("perfect.png").get("page"), None);
}

#[test]
fn a_book_without_a_maze_is_not_to_be_photographed_again() {
    let sandbox = Sandbox::new();
    sandbox.draw_blank("blank.png");
    sandbox.bind("book.tif", &["blank.png"; 2]);
    let ran = sandbox.run("book.tif -o key.pdf").exits(3).complains("on any of the 2 pages");
    assert!(!ran.stderr.contains("photo") && !sandbox.path("key.pdf").exists());
}

#[cfg(feature = "pdf")]
#[test]
fn the_answer_key_has_every_page_and_every_route() {
    use mazecv::internals::Picture;

    let sandbox = with_book();
    let reports = sandbox.run("book.tif -o key.pdf --json").json_lines();
    let key = sandbox.read("key.pdf");
    let pages: Vec<_> = Picture::pages(&key).map(|page| page.unwrap().view(0).unwrap().clone()).collect();
    assert_eq!(pages.len(), 4);
    let scale = f64::from(pages[1].width()) / f64::from(sandbox.picture("perfect.png").width());
    for (page, report) in pages[1..3].iter().zip(&reports) {
        let middle = [0, 1].map(|axis| scale * report["route_px"][5][axis].as_f64().unwrap());
        assert!(is_on_route(page, &json!(middle)));
    }
}

#[cfg(feature = "pdf")]
#[test]
fn a_book_with_a_damaged_page_gets_no_answer_key() {
    let sandbox = with_book();
    sandbox.run("book.tif -o whole.pdf").exits(1);
    let mut book = sandbox.read("whole.pdf");
    let last_picture = book.windows(11).rposition(|word| word == b"FlateDecode").unwrap();
    book[last_picture + 500..][..40].fill(7);
    sandbox.write("book.pdf", book);
    let ran = sandbox.run("book.pdf -o key.pdf --json").exits(3).complains("on page 4: the PDF file is damaged");
    assert!(ran.stderr.contains("no answer key") && !sandbox.path("key.pdf").exists());
}

#[test]
fn the_original_view_has_all_of_a_pages_mazes_on_one_picture() {
    let sandbox = Sandbox::new();
    let mut page = RgbImage::from_pixel(1000, 520, [255; 3].into());
    for (seed, left) in [(1, 50), (2, 540)] {
        sandbox.draw_maze("maze.png", seed);
        imageops::overlay(&mut page, &sandbox.picture("maze.png"), left, 50);
    }
    page.save(sandbox.path("page.png")).unwrap();
    let reports = sandbox.run("page.png --view original -o out/ --json").exits(0).json_lines();
    assert_eq!((reports.len(), sandbox.list("out")), (2, vec!["page.png".into()]));
    assert!(reports.iter().all(|report| is_on_route(&sandbox.picture("out/page.png"), &report["route_px"][5])));
}
