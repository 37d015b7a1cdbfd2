//! What the checks measure of each hypothesis about a simulated picture, and whether it was true.

use mazecv::internals::{
    Algorithm, Hints, Hypothesis, Picture, Point, Quad, Sighting, all_hypotheses, route_line, search,
};
use mazecv::{Cell, Kind};
use serde_json::json;

use crate::scenes::{self, Staged};
use crate::simulator::{Dice, Truth, Verdict, centre, is_exact, judge_route};

/// One line of JSON for each hypothesis. `like` says whether it is of the right kind, and `exact` is null where that is not known.
pub fn lines(seed: u64) -> String {
    let (shot, staged) = scenes::draw(seed);
    let mut hints = Hints::default();
    if let ([Truth::Route(truth)], true) = (&staged.truths[..], !seed.is_multiple_of(3)) {
        // People do not always hit the middle of a corridor.
        let miss = Dice::new(seed).offset(0.1 * truth.reach_px[0]);
        (hints.start_px, hints.end_px) = (Some(truth.plan.start + miss), Some(truth.plan.end));
    }
    let offered = all_hypotheses(&Picture::from_rgb(shot.pixels()), &hints).unwrap();
    let line = |offer: &Hypothesis| {
        let (like, exact) = truth_of(&offer.sighting, &staged);
        let like = like && has_the_true_road(&offer.sighting, &staged);
        format!(
            "{}\n",
            json!({ "seed": seed, "findings": offer.findings, "like": like, "exact": exact.map(|exact| exact && !staged.is_cut_off) })
        )
    };
    // Tiles may rightly be walked as free form, and a grid's own tiles would count it twice.
    let is_telling = |offer: &&Hypothesis| match offer.sighting.maze.kind() {
        Kind::Freeform => !staged.is_tiles,
        Kind::Block => offer.findings.len() <= 3,
        _ => true,
    };
    offered.iter().filter(is_telling).map(line).collect()
}

fn truth_of(sighting: &Sighting, staged: &Staged) -> (bool, Option<bool>) {
    let (maze, corners) = (&sighting.maze, sighting.placement.corners());
    let mesh = staged.meshes.iter().position(|mesh| mesh.corners.contains(corners.centre()));
    match (maze.kind(), mesh.map(|mesh| (&staged.meshes[mesh], staged.truths.get(mesh)))) {
        (Kind::Grid, Some((mesh, Some(truth @ Truth::Grid(grid))))) => {
            let pitch = |corners: Quad, cells: u32| (corners.area() / cells as f32).sqrt();
            let ratio =
                pitch(corners, maze.rows() * maze.cols()) / pitch(Quad(grid.corners), (mesh.rows * mesh.cols) as u32);
            let is_hidden = |row: i32, col: i32| {
                let is_under = |along: Point| {
                    [0.2, 0.8]
                        .iter()
                        .all(|&share| staged.is_covered(mesh.at(Point::new(col as f32, row as f32) + along * share)))
                };
                col < mesh.cols && is_under(Point::new(1.0, 0.0)) || row < mesh.rows && is_under(Point::new(0.0, 1.0))
            };
            let is_in_view = !(0..=mesh.rows).any(|row| (0..=mesh.cols).any(|col| is_hidden(row, col)));
            let report = json!({ "walls": array(sighting, |cell| maze.code(cell)) });
            (
                ratio.ln().abs() < 0.15 && grid.puzzle.places().count() == grid.puzzle.rows() * grid.puzzle.cols(),
                Some(is_in_view && is_exact(std::slice::from_ref(truth), &report)),
            )
        }
        (Kind::Block, Some((_, Some(truth @ Truth::Grid(_))))) => {
            let report = json!({ "kind": "block", "tiles": array(sighting, |cell| maze.is_solid(cell).into()) });
            (is_exact(std::slice::from_ref(truth), &report), None)
        }
        (Kind::Block, Some((mesh, None))) => {
            (staged.is_tiles && (maze.rows() as i32 - 2 * mesh.rows).abs() <= 2 && maze.rows() == maze.cols(), None)
        }
        (Kind::Freeform, Some((_, Some(Truth::Route(truth))))) => {
            let [Some(start), Some(goal)] = sighting.hinted_ends else { return (true, None) };
            let line =
                search(maze, start, &[goal], Algorithm::Dijkstra).route.map(|route| route_line(sighting, &route.path));
            (true, line.map(|line| judge_route(truth, &line) == Verdict::Right))
        }
        // A shaped grid has no array yet, and is walked as free form.
        (Kind::Freeform, Some((_, Some(Truth::Grid(grid))))) => {
            (grid.puzzle.places().count() < grid.puzzle.rows() * grid.puzzle.cols(), None)
        }
        _ => (false, None),
    }
}

/// Whether most of a free-form maze's cells have road in their middle, which they lack where walls were taken for road.
fn has_the_true_road(Sighting { maze, placement, .. }: &Sighting, staged: &Staged) -> bool {
    let is_road = |cell: &&Vec<Point>| {
        let at = placement.to_cells(centre(cell));
        Some(Cell::new(at.y as u32, at.x as u32)).is_some_and(|tile| maze.contains(tile) && !maze.is_solid(tile))
    };
    maze.kind() != Kind::Freeform
        || staged.meshes.iter().any(|mesh| 10 * mesh.floor.iter().filter(is_road).count() > 7 * mesh.floor.len())
}

fn array(Sighting { maze, .. }: &Sighting, value: impl Fn(Cell) -> u8) -> Vec<Vec<u8>> {
    (0..maze.rows()).map(|row| (0..maze.cols()).map(|col| value(Cell::new(row, col))).collect()).collect()
}
