//! What the picture says of the start and the end: openings, arrows, dots and squares.

use super::colours::Patch;
use super::reading::Reading;
use crate::geometry::Point;
use crate::maze::{Cell, Clues, Side};
use crate::vision::quantile::quantile;
use crate::vision::threshold::BLACK_LEVEL;

#[derive(Clone, Copy, Debug)]
struct Mark {
    cell: Cell,
    /// Whether it is an arrow that points in, or one that points out.
    points_in: Option<bool>,
    red: bool,
}

impl Mark {
    /// Above zero for a start, below for an end. An arrow outranks a colour.
    fn rank(&self) -> i32 {
        self.points_in.map_or(0, |inwards| if inwards { 2 } else { -2 }) - i32::from(self.red)
    }
}

pub fn clues(reading: &Reading) -> Clues {
    let maze = &reading.maze;
    let openings = maze.openings();
    let markers = reading.colours.markers(reading.lattice.thickness);
    let (inside, outside): (Vec<&Patch>, Vec<&Patch>) =
        markers.iter().partition(|spot| reading.extent.depth_of(spot.centre()) > 0.2);
    let mut marks: Vec<Mark> = inside
        .iter()
        .map(|spot| Mark { cell: reading.cell_near(spot.centre()), points_in: None, red: spot.spot.is_red() })
        .collect();
    marks.dedup_by_key(|mark| mark.cell);
    if marks.len() < 2 && openings.len() != 2 {
        let blots: Vec<Cell> =
            blots(reading).into_iter().filter(|&cell| marks.iter().all(|mark| mark.cell != cell)).collect();
        if marks.len() + blots.len() <= 2 {
            marks.extend(blots.into_iter().map(|cell| Mark { cell, points_in: None, red: false }));
        }
    }
    if marks.len() > 2 {
        marks.clear();
    }
    let is_free = |marks: &[Mark], opening: &[Cell]| marks.iter().all(|mark| !opening.contains(&mark.cell));
    let flagged: Vec<Mark> = openings
        .iter()
        .filter(|opening| is_free(&marks, opening))
        .filter_map(|opening| flag(reading, opening, &outside))
        .collect();
    if marks.len() == 1 && openings.len() == 2 && openings.iter().all(|opening| is_free(&marks, opening)) {
        // One thing in a maze with a way in and a way out is a ball or a cartoon.
        marks.clear();
    }
    if marks.len() + flagged.len() <= 2 {
        marks.extend(flagged);
    }
    marks.sort_by_key(|mark| -mark.rank());

    let mut clues = Clues::default();
    if openings.is_empty() && marks.is_empty() {
        clues.assumed_start = Some(Cell::new(0, 0));
        clues.assumed_goals = vec![Cell::new(maze.rows() - 1, maze.cols() - 1)];
    }
    match marks[..] {
        [start, goal] => (clues.starts, clues.goals) = (vec![start.cell], vec![goal.cell]),
        [only] if only.rank() > 0 => clues.starts = vec![only.cell],
        [only] if only.rank() < 0 => clues.goals = vec![only.cell],
        [only] if is_free(&marks, &openings.concat()) => clues.marks = vec![only.cell],
        _ => marks.clear(),
    }
    clues.openings = openings.into_iter().filter(|opening| is_free(&marks, opening)).collect();
    clues
}

/// The cells with a black dot or square, in reading order.
fn blots(reading: &Reading) -> Vec<Cell> {
    let maze = &reading.maze;
    let reach = (0.4 - reading.lattice.greatest_thickness / 2.0).clamp(0.05, 0.18);
    let shades: Vec<f32> = maze.all_cells().map(|cell| reading.cells.mean_gray(reading.centre(cell), reach)).collect();
    let is_blot = |cell: &Cell| {
        let paper =
            Side::ALL.into_iter().filter_map(|side| maze.beside(*cell, side)).map(|next| shades[maze.index(next)]);
        let darkness = |paper: f32| 255.0 * (paper - shades[maze.index(*cell)]) / (paper + BLACK_LEVEL);
        let least = (0.6 * reading.walls.levels.usual.wall).max(90.0);
        paper.clone().any(|paper| darkness(paper) > least) && darkness(quantile(paper, 0.3)) > least
    };
    maze.all_cells().filter(is_blot).take(3).collect()
}

/// The arrow or the spot of colour at an opening.
fn flag(reading: &Reading, opening: &[Cell], outside: &[&Patch]) -> Option<Mark> {
    let (maze, cell) = (&reading.maze, opening[(opening.len() - 1) / 2]);
    let side = Side::ALL.into_iter().find(|&side| maze.beside(cell, side).is_none() && !maze.has_wall(cell, side))?;
    let outwards = Point::new(side.offset().1 as f32, side.offset().0 as f32);
    let gate = reading.centre(cell) + outwards * 0.5;
    let spot = outside.iter().find(|spot| spot.centre().distance(gate + outwards * 0.4) < 0.9);
    let points_in = arrow(reading, gate, outwards);
    (spot.is_some() || points_in.is_some()).then(|| Mark {
        cell,
        points_in,
        red: spot.is_some_and(|spot| spot.spot.is_red()),
    })
}

/// Whether the arrow at a gate points in. An arrow widens at once at the back of its head, and narrows slowly to its tip.
fn arrow(reading: &Reading, gate: Point, outwards: Point) -> Option<bool> {
    const STEP_CELLS: f32 = 1.0 / 16.0;
    let sideways = Point::new(-outwards.y, outwards.x) * STEP_CELLS;
    let shade = |at: Point| reading.cells.gray_at(at);
    let paper = (-3..=3).map(|i| shade(gate - outwards * 0.5 + sideways * (2 * i) as f32)).fold(0.0, f32::max);
    let clear = ((0.42 - reading.lattice.greatest_thickness / 2.0) / STEP_CELLS) as i32;
    let widths: Vec<i32> = (-10..30)
        .map(|depth| {
            let reach = if depth > 10 - clear { 10 } else { clear };
            let at = gate + outwards * (depth as f32 * STEP_CELLS);
            let mut dark = (-reach..=reach).filter(|&i| shade(at + sideways * i as f32) < 0.65 * paper);
            dark.next().map_or(0, |first| dark.next_back().unwrap_or(first) + 1 - first)
        })
        .collect();
    // The edge of the page, or a frame.
    let widths =
        &widths[..widths.iter().position(|&width| width == 21).map_or(widths.len(), |full| full.saturating_sub(2))];
    let jump = |sign: i32| widths.windows(3).map(|near| sign * (near[2] - near[0])).max().unwrap_or(0);
    let (widens, narrows) = (jump(1), jump(-1));
    (widens.max(narrows) >= 4 && widens.min(narrows) >= 1 && 3 * widens.min(narrows) <= 2 * widens.max(narrows))
        .then_some(narrows > widens)
}
