//! Comparing reports with the truth.

use serde_json::Value;

use super::puzzle::Place;
use super::{Puzzle, Truth};

/// Past about 30 degrees, which side of a maze is its top is a matter of opinion.
const CLEARLY_LEVEL: f32 = 0.87;

/// From best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    /// The exact array, but the ends that the picture shows were not found.
    NoEnds,
    Refused(String),
    Wrong(String),
}

/// The worst verdict on any maze of a picture.
pub fn judge(mazes: &[Truth], reports: &[Value]) -> Verdict {
    let (read, refused): (Vec<_>, Vec<_>) =
        reports.iter().partition(|report| report.get("kind").is_some() && report["status"] != "unreadable");
    let best_match =
        |report: &&Value| mazes.iter().flat_map(readings).map(|puzzle| compare(&puzzle, report)).min().unwrap();
    let shortfall = match (read.len().cmp(&mazes.len()), refused.first()) {
        (std::cmp::Ordering::Equal, _) => Verdict::Right,
        (std::cmp::Ordering::Less, Some(report)) => {
            Verdict::Refused(format!("{}: {}", report["status"], report["message"]))
        }
        _ => Verdict::Wrong(format!("{} mazes for {}", read.len(), mazes.len())),
    };
    read.iter().map(best_match).fold(shortfall, Verdict::max)
}

fn readings(truth: &Truth) -> impl Iterator<Item = Puzzle> {
    truth.turns().take(if truth.levelness() < CLEARLY_LEVEL { 4 } else { 1 }).map(|turn| turn.puzzle)
}

fn compare(puzzle: &Puzzle, report: &Value) -> Verdict {
    let (walls, is_block) = (walls_of(report), report["kind"] == "block");
    if walls != puzzle.walls {
        let size = format!("{}x{}", walls.len(), walls.first().map_or(0, Vec::len));
        return Verdict::Wrong(format!("other walls: a {} maze of {size}", report["kind"]));
    }
    let cell = |end: &Value| {
        let [row, col] = serde_json::from_value::<Place>(end.clone()).ok()?;
        let of_tile = |tile: usize, cells: usize| (tile / 2).min(cells - 1);
        Some(if is_block { [of_tile(row, puzzle.rows()), of_tile(col, puzzle.cols())] } else { [row, col] })
    };
    let found: Vec<_> = ["start", "end"].iter().filter_map(|name| cell(&report[name])).collect();
    let saw_ends = report["status"] != "no_endpoints" && report["endpoints"] != "assumed";
    match puzzle.ends {
        Some(ends) if report["status"] == "solved" && ends.iter().all(|end| found.contains(end)) => Verdict::Right,
        Some(_) if !saw_ends => Verdict::NoEnds,
        None if !saw_ends => Verdict::Right,
        _ => Verdict::Wrong(format!("ends {found:?} for {:?}", puzzle.ends)),
    }
}

/// The report's wall codes. Walls as thick as corridors may be read as tiles, of which every second one is a cell.
pub fn walls_of(report: &Value) -> Vec<Vec<u8>> {
    let array = |name| serde_json::from_value::<Vec<Vec<u8>>>(report[name].clone()).unwrap_or_default();
    if report["kind"] == "block" { codes_of_tiles(&array("tiles")) } else { array("walls") }
}

fn codes_of_tiles(tiles: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let codes = |rows: &[Vec<u8>]| {
        let code = |col: usize| rows[1][col - 1] + 2 * rows[0][col] + 4 * rows[1][col + 1] + 8 * rows[2][col];
        (1..rows[1].len() - 1).step_by(2).map(code).collect()
    };
    tiles.windows(3).step_by(2).map(codes).collect()
}
