//! Which reader's answer stands. An array says more than a route, so the grid reader is believed where its lattice holds.

mod compare;

use self::compare::{agreement, allows_walk, are_sure_tiles, differing_tiles, is_hand_drawn, may_be_chance};
use super::freeform::{self, Freeform};
use super::grid::{self, FEW_CELLS, Findings};
use super::planes::Planes;
use super::{Hints, Refusal, Sighting, Trace, block};
use crate::maze::{Cell, Clues};
use crate::picture::Picture;

const FEW_TILES: usize = 8;
/// A lattice of this many cells is no chance, and walls too fine for the grid reader are too fine for any.
const MANY_CELLS: usize = 5000;
/// A lattice that is the maze's own agrees with the free-form road about this share of its inner edges.
const LATTICE_AGREEMENT: f32 = 0.85;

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
        if grids.has_tiles()
            && let Ok(tiles) = block::read(&planes, trace)
        {
            match differing_tiles(&tiles, grid) {
                Some(0) => return alone(with_marks_of(grid, tiles)),
                // In a photo, the grid reader is the better judge of a few walls in a shadow.
                Some(..=FEW_TILES) if tiles.confidence < 1.0 => {}
                _ if are_sure_tiles(&tiles) => return alone(tiles),
                _ => {}
            }
        }
        if may_be_chance(grid, hints)
            && let Ok(Freeform { sighting, walk: Some(walk) }) = freeform::read(&planes, hints, trace)
            && !allows_walk(grid, &walk, hints)
        {
            return alone(sighting);
        }
    }
    Ok(answers)
}

/// The free-form reading, unless the picture is of a grid maze that the grid reader had good reason to refuse.
fn without_a_grid<'a>(
    grids: &Findings,
    planes: &'a Planes<'a>,
    hints: &Hints,
    trace: &mut Trace,
) -> Result<Sighting, Refusal> {
    let refusal = grids.refusal();
    let wants_a_route = hints.start_px.is_some() && hints.end_px.is_some();
    if let Refusal::Unreadable { guess: Some(guess), .. } = &refusal {
        let is_too_fine = guess.maze.cells().len() >= MANY_CELLS && grids.forbids_other_readers();
        // With both ends given, a maze that is simply not a rectangle can still be walked.
        let is_spoilt = grids.is_surely_a_grid()
            && (grids.is_hiding_walls() || !is_hand_drawn(guess))
            && !(wants_a_route && grids.lacks_a_border());
        if is_too_fine || is_spoilt {
            return Err(refusal);
        }
    }
    let freeform = freeform::read(planes, hints, trace);
    let Refusal::Unreadable { guess: Some(guess), .. } = &refusal else { return Ok(freeform?.sighting) };
    let Freeform { sighting, walk } = match freeform {
        Ok(freeform) => freeform,
        Err(Refusal::NoMaze) => return Err(refusal),
        Err(other) => return Err(if grids.forbids_other_readers() { refusal } else { other }),
    };
    let route_stands = walk.is_some()
        && (wants_a_route
            || grids.lacks_a_border()
            || is_hand_drawn(guess)
            || guess.maze.cells().len() < FEW_CELLS
            || !grids.forbids_other_readers());
    // Without a route, the free-form reader has nothing to set against walls that are hidden.
    if walk.is_none() && grids.is_hiding_walls() && guess.maze.cells().len() >= FEW_CELLS {
        return Err(refusal);
    }
    if route_stands || agreement(guess, &sighting) < LATTICE_AGREEMENT { Ok(sighting) } else { Err(refusal) }
}

/// The grid reader sees dots too small to colour a tile.
fn with_marks_of(grid: &Sighting, mut tiles: Sighting) -> Sighting {
    let (seen, own) = (&grid.clues, &mut tiles.clues);
    let tile_at = |cell: &Cell| {
        let at = tiles.placement.to_cells(grid.placement.centre_of(cell.row, cell.col));
        Some(Cell::new(at.y as u32, at.x as u32))
            .filter(|&tile| tiles.maze.contains(tile) && !tiles.maze.is_solid(tile))
    };
    let count = |clues: &Clues| clues.starts.len() + clues.goals.len() + clues.marks.len();
    if count(seen) > count(own) {
        [own.starts, own.goals, own.marks] =
            [&seen.starts, &seen.goals, &seen.marks].map(|cells| cells.iter().filter_map(tile_at).collect());
    }
    tiles
}
