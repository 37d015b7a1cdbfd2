//! Whether walls on a lattice are a maze at all, and not a sudoku, a table or bricks.

use super::cells::Cells;
use super::extent::{Edge, Extent, count, edges_at};
use super::lattice::Lattice;
use super::reading::Walls;
use super::table::quantile;
use crate::geometry::Point;
use crate::maze::{Maze, Side};

/// Walls wider than this are the corridors of a maze in the other polarity.
const GREATEST_THICKNESS_CELLS: f32 = 0.66;
/// Any blurred texture gives strokes this wide.
const THICK_CELLS: f32 = 0.35;
/// Larger mazes are print, which has no seams and casts no shadows.
pub const MOST_CELLS_OF_A_BOARD: usize = 300;
/// So few cells can look like a maze by chance.
pub const FEW_CELLS: usize = 50;
/// The least difference in ink between a wall and an open edge, of 255.
const LEAST_CONTRAST: f32 = 9.0;

/// Whether a lattice fits its strokes well enough to be worth sampling.
pub fn could_hold_a_maze(lattice: &Lattice) -> bool {
    let is_few = lattice.outlined.cells(0) * lattice.outlined.cells(1) < FEW_CELLS;
    let is_even = lattice.wander < 0.07 && lattice.greatest_thickness < 1.25 * lattice.thickness + 0.05;
    let fits = lattice.explained > 0.45 && lattice.wander < 0.2;
    fits && lattice.thickness < GREATEST_THICKNESS_CELLS
        && lattice.greatest_thickness < 0.8
        && (is_even || !is_few || lattice.thickness < THICK_CELLS)
}

/// The first way in which this is no maze.
pub fn unlike_a_maze(lattice: &Lattice, cells: &Cells, walls: &Walls, extent: Extent) -> Option<&'static str> {
    let standing = &walls.standing;
    let inner_walls = count(standing, extent.inner_edges());
    let share = inner_walls as f32 / extent.inner_edges().count() as f32;
    let (open, wall) = walls.levels.usual;
    let is_few = extent.cells(0) * extent.cells(1) < FEW_CELLS;
    if wall - open < LEAST_CONTRAST || wall < 1.35 * open {
        return Some("no contrast");
    }
    if !(0.1..=0.7).contains(&share)
        || (0..2).any(|axis| {
            !is_few && 10 * count(standing, extent.inner_edges().filter(|edge| edge.axis == axis)) < inner_walls
        })
    {
        return Some("too few or too many walls");
    }
    if !extent.inner_nodes().any(|node| count(standing, edges_at(node).into_iter()) == 1) {
        return Some("no wall has a free end");
    }
    let regions = regions(&walls.maze(extent));
    if 10 * regions.sizes.iter().max().unwrap_or(&0) < if is_few { 4 } else { 2 } * regions.of_cell.len() {
        return Some("only small rooms");
    }
    // Thick walls in the wrong polarity give a maze too, inside a corridor that the real border makes.
    let branches: usize = (0..4).map(|side| count(standing, extent.branches(side, false))).sum();
    let is_closed = extent.border().all(|edge| standing[edge]);
    if branches <= 2 && lattice.thickness > if is_closed { THICK_CELLS } else { 0.53 } {
        return Some("the wrong polarity");
    }
    let first_line = |side: usize| {
        extent.side(side).map(move |edge| Edge { line: if side < 2 { edge.line + 1 } else { edge.line - 1 }, ..edge })
    };
    if is_closed && branches == 0 && (0..4).any(|side| count(standing, first_line(side)) == 0) {
        return Some("only a frame");
    }
    if outlines_patches(cells, walls, extent) {
        return Some("the lines outline filled patches");
    }
    (is_few && lattice.thickness > THICK_CELLS && is_mottled(cells, walls, extent)).then_some("mottled walls")
}

/// Whether the floor changes its shade only at the walls, or only between them, as in a crossword or a map.
fn outlines_patches(cells: &Cells, walls: &Walls, extent: Extent) -> bool {
    let mut changes = [Point::default(); 2];
    for edge in extent.inner_edges().step_by(1 + extent.cells(0) * extent.cells(1) / 1000) {
        let [a, b] = [-0.5, 0.5].map(|across| cells.paper_in(edge.middle() + edge.across() * across));
        let change = &mut changes[usize::from(walls.standing[edge])];
        *change = *change + Point::new(f32::from((a - b).abs() > 0.15 * (a.max(b) + 20.0)), 1.0);
    }
    let [at_open, at_walls] = changes.map(|change| change.x / change.y);
    (at_walls - at_open).abs() > 0.35
}

/// Whether thick walls vary in shade, as blurred text and textures do and print does not.
fn is_mottled(cells: &Cells, walls: &Walls, extent: Extent) -> bool {
    let inks = || {
        extent
            .inner_edges()
            .chain(extent.border())
            .filter(|&edge| walls.standing[edge])
            .map(|edge| cells.ink_at(edge.middle()))
    };
    quantile(inks(), 0.15) < 0.75 * quantile(inks(), 0.85)
}

/// The parts of a maze that are walled off from each other.
pub struct Regions {
    pub of_cell: Vec<usize>,
    pub sizes: Vec<usize>,
}

pub fn regions(maze: &Maze) -> Regions {
    let mut regions = Regions { of_cell: vec![usize::MAX; maze.cells().len()], sizes: Vec::new() };
    let mut pending = Vec::new();
    for seed in maze.all_cells() {
        let (region, mut size) = (regions.sizes.len(), 0);
        pending.push(seed);
        while let Some(cell) = pending.pop() {
            if regions.of_cell[maze.index(cell)] == usize::MAX {
                regions.of_cell[maze.index(cell)] = region;
                size += 1;
                pending.extend(Side::ALL.into_iter().filter_map(|side| maze.step(cell, side)));
            }
        }
        if size > 0 {
            regions.sizes.push(size);
        }
    }
    regions
}
