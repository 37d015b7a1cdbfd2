//! Which reader's answer stands. An array says more than a route, so the grid reader is believed where its lattice holds.

use super::freeform::{self, Freeform};
use super::grid::{self, Findings};
use super::planes::Planes;
use super::{Hints, Refusal, Sighting, Trace, block};
use crate::geometry::Point;
use crate::maze::{Cell, Side};
use crate::picture::Picture;

/// A lattice of fewer cells may fit a sketch by chance.
const FEW_CELLS: usize = 50;
/// A given end lies within this many cells of its maze, at an opening if outside it.
const END_REACH_CELLS: f32 = 0.8;
/// A lattice that is the maze's own agrees with the free-form road about this share of its inner edges.
const LATTICE_AGREEMENT: f32 = 0.85;
/// With more open sides in its border, a lattice does not follow the maze's outline.
const MOST_OPEN_SIDES: usize = 6;

type Answers = Vec<Result<Sighting, Refusal>>;

pub fn read_any_kind(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Result<Answers, Refusal> {
    let alone = |sighting| Ok(vec![Ok(sighting)]);
    let planes = Planes::of(picture);
    if hints.grid.is_some() || hints.corners.is_some() {
        let grids = grid::read(&planes, hints, trace)?;
        return if grids.has_mazes() { Ok(grids.answers()) } else { Err(grids.refusal()) };
    }
    match block::read_drawn(picture, trace) {
        Err(Refusal::NoMaze) => {}
        drawn => return alone(drawn?),
    }
    let grids = grid::read(&planes, hints, trace)?;
    if !grids.has_mazes() {
        return alone(match block::read(&planes, trace) {
            Err(Refusal::NoMaze) => without_a_grid(&grids, &planes, hints, trace)?,
            tiles => tiles?,
        });
    }
    let answers = grids.answers();
    if let [Ok(grid)] = &answers[..] {
        let is_doubtful = may_be_chance(grid, hints);
        if (grids.has_tiles() || is_doubtful)
            && let Ok(tiles) = block::read(&planes, trace)
            && (is_doubtful || are_tiles_of(&tiles, grid))
        {
            return alone(tiles);
        }
        if is_doubtful && let Ok(Freeform { sighting, has_route: true }) = freeform::read(&planes, hints, trace) {
            return alone(sighting);
        }
    }
    Ok(answers)
}

/// The free-form reading, unless the picture is of a grid maze that the grid reader had good reason to refuse.
fn without_a_grid(grids: &Findings, planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let (freeform, refusal) = (freeform::read(planes, hints, trace), grids.refusal());
    let Refusal::Unreadable { guess: Some(guess), .. } = &refusal else { return Ok(freeform?.sighting) };
    let Freeform { sighting, has_route } = match freeform {
        Ok(freeform) => freeform,
        Err(Refusal::NoMaze) => return Err(refusal),
        Err(other) => return Err(if grids.forbids_other_readers() { refusal } else { other }),
    };
    let is_rectangle = guess.maze.openings().iter().map(Vec::len).sum::<usize>() <= MOST_OPEN_SIDES;
    let wants_a_route = hints.start_px.is_some() && hints.end_px.is_some();
    let route_stands = has_route
        && (wants_a_route || !is_rectangle || guess.maze.cells().len() < FEW_CELLS || !grids.forbids_other_readers());
    if route_stands || agreement(guess, &sighting) < LATTICE_AGREEMENT { Ok(sighting) } else { Err(refusal) }
}

/// Whether a grid leaves out an end that the user gave, or is small and full of holes.
fn may_be_chance(grid: &Sighting, hints: &Hints) -> bool {
    let is_outside = |pixel: Point| {
        let Point { x, y } = grid.placement.to_cells(pixel);
        x.min(y).min(grid.maze.cols() as f32 - x).min(grid.maze.rows() as f32 - y) < -END_REACH_CELLS
    };
    let clues = &grid.clues;
    let is_marked = !(clues.starts.is_empty() && clues.goals.is_empty() && clues.marks.is_empty());
    let is_small = grid.maze.cells().len() < FEW_CELLS;
    is_small
        && ([hints.start_px, hints.end_px].into_iter().flatten().any(is_outside)
            || !is_marked && clues.openings.len() > 2)
}

/// Whether the tiles are the grid's posts, walls and cells, either way up.
fn are_tiles_of(tiles: &Sighting, grid: &Sighting) -> bool {
    let expected = [grid.maze.rows(), grid.maze.cols()].map(|cells| 2 * cells + 1);
    let (rows, cols) = (tiles.maze.rows(), tiles.maze.cols());
    expected == [rows, cols] || expected == [cols, rows]
}

/// The share of a grid's inner edges that are open just where the free-form road joins the two cells.
fn agreement(grid: &Sighting, freeform: &Sighting) -> f32 {
    const STEPS: u8 = 24;
    let is_road = |pixel: Point| {
        let Point { x, y } = freeform.placement.to_cells(pixel);
        let tile = Cell::new(y as u32, x as u32);
        freeform.maze.contains(tile) && !freeform.maze.is_solid(tile)
    };
    let (mut agreed, mut edges) = (0.0, 0.0);
    for cell in grid.maze.all_cells() {
        for side in [Side::Right, Side::Down] {
            let Some(next) = grid.maze.beside(cell, side) else { continue };
            let [from, to] = [cell, next].map(|cell| grid.placement.centre_of(cell.row, cell.col));
            let is_joined = (0..=STEPS).all(|step| is_road(from.lerp(to, f32::from(step) / f32::from(STEPS))));
            agreed += f32::from(is_joined != grid.maze.has_wall(cell, side));
            edges += 1.0;
        }
    }
    agreed / edges
}
