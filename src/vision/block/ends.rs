//! Coloured tiles and openings.

use std::collections::BTreeSet;

use super::palette::tone;
use super::tiles::Tiles;
use crate::geometry::Placement;
use crate::maze::{Cell, Clues, Side};
use crate::vision::{Colour, Mark};

/// More tiles of one colour than this are a drawn route or a pattern, not ends.
const MOST_MARKED_TILES: usize = 9;

pub fn clues(tiles: &Tiles, wall: u8, placement: &Placement) -> (Clues, Vec<Mark>) {
    let [goals, starts, marks] = markers(tiles);
    let coloured = [(&starts, Colour::Green), (&goals, Colour::Red), (&marks, Colour::Blue)].into_iter();
    let mark = |cell: Cell, colour| Mark {
        px: placement.centre_of(cell.row, cell.col),
        cell: Some(cell),
        colour,
        is_sure: true,
    };
    let seen = coloured.flat_map(|(cells, colour)| cells.iter().map(move |&cell| mark(cell, colour))).collect();
    let whole = tiles.whole();
    let road_near =
        |row: u32, col: u32, inner: Cell| [Cell::new(row, col), inner].into_iter().find(|&cell| tiles.at(cell) != wall);
    let (last_row, last_col) = (whole.rows.end - 1, whole.cols.end - 1);
    let clues = Clues {
        starts,
        goals,
        marks,
        openings: openings(tiles, wall),
        assumed_start: road_near(0, 0, Cell::new(1, 1)),
        assumed_goals: road_near(last_row, last_col, Cell::new(last_row - 1, last_col - 1)).into_iter().collect(),
    };
    (clues, seen)
}

/// One tile of each red patch, of each green patch, and of each patch of another colour.
fn markers(tiles: &Tiles) -> [Vec<Cell>; 3] {
    let mut marked: [Vec<Cell>; 3] = Default::default();
    for (row, tones) in (0..).zip(tiles.tones.chunks_exact(tiles.cols as usize)) {
        if tones.iter().fold(0, |highest, &tone| tone.max(highest)) >= tone::RED {
            for (col, &tone) in (0..).zip(tones).filter(|&(_, &tone)| tone >= tone::RED) {
                let cells = &mut marked[usize::from(tone - tone::RED)];
                cells.extend((cells.len() <= MOST_MARKED_TILES).then_some(Cell::new(row, col)));
            }
        }
    }
    marked.map(|cells| {
        let patches = if cells.len() > MOST_MARKED_TILES { Vec::new() } else { touching_groups(cells) };
        patches.iter().map(|patch| patch[patch.len() / 2]).collect()
    })
}

fn openings(tiles: &Tiles, wall: u8) -> Vec<Vec<Cell>> {
    let edges = [Side::Up, Side::Left, Side::Right, Side::Down].into_iter().flat_map(|side| tiles.whole().edge(side));
    touching_groups(edges.filter(|&cell| tiles.at(cell) != wall).collect())
}

/// The cells in groups that touch by their sides, ordered by each group's first cell.
fn touching_groups(cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut left: BTreeSet<Cell> = cells.iter().copied().collect();
    let mut groups = Vec::new();
    for first in cells {
        let mut group: Vec<Cell> = left.take(&first).into_iter().collect();
        let mut next = 0;
        while let Some(&Cell { row, col }) = group.get(next) {
            let beside = Side::ALL
                .map(Side::offset)
                .map(|(down, right)| Cell::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right)));
            group.extend(beside.iter().filter_map(|cell| left.take(cell)));
            next += 1;
        }
        if !group.is_empty() {
            group.sort_unstable();
            groups.push(group);
        }
    }
    groups
}
