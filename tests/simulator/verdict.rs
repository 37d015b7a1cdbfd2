//! Comparing reports with the truth.

use mazecv::internals::Point;
use serde_json::Value;

use super::plan::centre;
use super::puzzle::Place;
use super::truth::{GridTruth, RouteTruth, Truth};

/// Past about 30 degrees, which side of a maze is its top is a matter of opinion.
const CLEARLY_LEVEL: f32 = 0.87;

/// From best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    /// The maze was read, but the ends that the picture shows were not found.
    NoEnds,
    Refused(String),
    Wrong(String),
}

/// The worst verdict on any maze of a picture. Each needs an answer or a refusal of its own, unless all are refused.
pub fn judge(mazes: &[Truth], reports: &[Value]) -> Verdict {
    let (read, refused): (Vec<_>, Vec<_>) =
        reports.iter().partition(|report| report.get("kind").is_some() && report["status"] != "unreadable");
    let mut answered: Vec<usize> = read.iter().map(|report| nearest(mazes, report)).collect();
    let verdicts: Vec<_> = answered.iter().zip(&read).map(|(&maze, report)| judge_one(&mazes[maze], report)).collect();
    answered.sort_unstable();
    answered.dedup();
    let whole = match refused.first() {
        _ if answered.len() < read.len() || !read.is_empty() && reports.len() < mazes.len() => {
            Verdict::Wrong(format!("{} mazes for {}", reports.len(), mazes.len()))
        }
        Some(report) if report["status"] == "crashed" => Verdict::Wrong(report["message"].to_string()),
        Some(report) => Verdict::Refused(format!("{}: {}", report["status"], report["message"])),
        None => Verdict::Right,
    };
    verdicts.into_iter().fold(whole, Verdict::max)
}

/// Whether a report's array, guess or route is the true one, whatever its ends.
pub fn is_exact(mazes: &[Truth], report: &Value) -> bool {
    match (!mazes.is_empty()).then(|| &mazes[nearest(mazes, report)]) {
        Some(Truth::Grid(grid)) => grid.turns().any(|turn| turn.puzzle.walls == walls_of(report)),
        Some(route) => !matches!(judge_one(route, report), Verdict::Wrong(_)),
        None => false,
    }
}

/// Which of the mazes a report is about.
pub fn nearest(mazes: &[Truth], report: &Value) -> usize {
    let distance = |maze: &usize| mazes[*maze].centre().distance(centre(&points(&report["corners"])));
    (0..mazes.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
}

fn points(list: &Value) -> Vec<Point> {
    let pairs: Vec<[f32; 2]> = serde_json::from_value(list.clone()).unwrap_or_default();
    pairs.into_iter().map(|[x, y]| Point::new(x, y)).collect()
}

fn judge_one(truth: &Truth, report: &Value) -> Verdict {
    match truth {
        Truth::Grid(grid) => {
            let turns = grid.turns().take(if grid.levelness() < CLEARLY_LEVEL { 4 } else { 1 });
            turns.map(|turn| judge_grid(&turn, report)).min().unwrap()
        }
        Truth::Route(_) if report["kind"] != "freeform" => Verdict::Wrong(format!("a {} maze", report["kind"])),
        Truth::Route(_) if report["status"] == "no_endpoints" => Verdict::NoEnds,
        Truth::Route(route) => judge_route(route, &points(&report["route_px"])),
    }
}

fn judge_grid(GridTruth { puzzle, is_directed, .. }: &GridTruth, report: &Value) -> Verdict {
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
    let are_found = |[start, end]: [Place; 2]| found == [start, end] || !is_directed && found == [end, start];
    match puzzle.ends {
        Some(ends) if report["status"] == "solved" && are_found(ends) => Verdict::Right,
        Some(_) if !saw_ends => Verdict::NoEnds,
        None if !saw_ends => Verdict::Right,
        _ => Verdict::Wrong(format!("ends {found:?} for {:?}", puzzle.ends)),
    }
}

/// In a perfect maze, a route that joins the ends through every door and no wall is the true one.
pub fn judge_route(RouteTruth { plan, reach_px, is_directed }: &RouteTruth, route: &[Point]) -> Verdict {
    let (Some(&first), Some(&last)) = (route.first(), route.last()) else { return Verdict::Wrong("no route".into()) };
    let joins =
        |from: Point, to: Point| from.distance(plan.start) <= reach_px[0] && to.distance(plan.end) <= reach_px[1];
    let mut inner_doors = plan.doors.iter().skip(2).rev().skip(2);
    Verdict::Wrong(String::from(match () {
        () if !joins(first, last) && !joins(last, first) => "it ends elsewhere",
        () if !joins(first, last) && *is_directed => "its ends are swapped",
        () if !inner_doors.all(|door| crosses(route, door)) => "it misses a door",
        () if plan.walls.iter().any(|wall| crosses(route, wall)) => "it clips a wall",
        () => return Verdict::Right,
    }))
}

fn crosses(route: &[Point], line: &[Point]) -> bool {
    let parts = |a: Point, b: Point, c: Point, d: Point| (b - a).cross(c - a) * (b - a).cross(d - a) <= 0.0;
    line.array_windows().any(|&[a, b]| {
        let is_near = |c: Point, d: Point| (a - c).dot(a - c) <= 2.0 * ((b - a).dot(b - a) + (d - c).dot(d - c));
        route.array_windows().any(|&[c, d]| is_near(c, d) && parts(a, b, c, d) && parts(c, d, a, b))
    })
}

/// The report's wall codes. Walls as thick as corridors may be read as tiles, of which every second one is a cell.
pub fn walls_of(report: &Value) -> Vec<Vec<u8>> {
    let array = |name| serde_json::from_value::<Vec<Vec<u8>>>(report[name].clone()).unwrap_or_default();
    if report["kind"] == "block" { codes_of_tiles(&array("tiles")) } else { [array("walls"), array("guess")].concat() }
}

fn codes_of_tiles(tiles: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let codes = |rows: &[Vec<u8>]| {
        let code = |col: usize| rows[1][col - 1] + 2 * rows[0][col] + 4 * rows[1][col + 1] + 8 * rows[2][col];
        (1..rows[1].len() - 1).step_by(2).map(code).collect()
    };
    tiles.windows(3).step_by(2).map(codes).collect()
}
