//! One maze in each format that needs a decoder of its own.

use serde_json::{Value, json};

use crate::simulator::Puzzle;
use crate::simulator::command::reports;

fn upright() -> Puzzle {
    Puzzle { walls: serde_json::from_str(include_str!("../fixtures/upright.json")).unwrap(), ends: None }
}

fn arrays(bytes: &[u8]) -> Vec<Value> {
    reports(bytes).iter().map(|report| report.get("walls").unwrap_or(report).clone()).collect()
}

#[test]
fn cmyk_and_progressive_jpegs_and_fax_tiffs_are_read() {
    assert_eq!(arrays(include_bytes!("../fixtures/cmyk.jpg")), [json!(upright().walls)]);
    assert_eq!(arrays(include_bytes!("../fixtures/progressive.jpg")), [json!(upright().walls)]);
    assert_eq!(arrays(include_bytes!("../fixtures/group3.tif")), [json!(upright().walls)]);
}

#[cfg(feature = "heic")]
#[test]
fn a_tiled_rotated_heic_is_read_upright() {
    assert_eq!(arrays(include_bytes!("../fixtures/tiled_rotated.heic")), [json!(upright().walls)]);
}

#[cfg(feature = "pdf")]
#[test]
fn each_page_of_a_pdf_is_read() {
    let pages = [upright(), upright().turned()].map(|page| json!(page.walls));
    assert_eq!(arrays(include_bytes!("../fixtures/two_pages.pdf")), pages);
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_of_filled_walls_is_read() {
    assert_eq!(arrays(include_bytes!("../fixtures/upright.svg")), [json!(upright().walls)]);
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_of_300_cells_a_side_in_cell_units_is_read() {
    let puzzle = Puzzle::draw(&mut crate::simulator::Dice::new(1), 300, 300);
    let stroke = |run: &Vec<[usize; 2]>| {
        let ([top, left], [bottom, right]) = (run[0], run[run.len() - 1]);
        format!("M{left} {top}L{right} {bottom}")
    };
    let walls: String = puzzle.runs().iter().map(stroke).collect();
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 302 302">
           <path d="{walls}" stroke="black" stroke-width="0.3" stroke-linecap="square"/></svg>"#
    );
    assert!(arrays(svg.as_bytes()) == [json!(puzzle.walls)]);
}
