//! Wall sampling, for a picture in which walls and bare paper explain every pixel.

use image::GrayImage;

use super::tints::{self, Lifted};
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::maze::{Cell, Kind, Maze, Side};
use crate::raster::warp;
use crate::search::analyse;
use crate::vision::grayscale::Channel;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::quantile::quantile;
use crate::vision::table::Table;
use crate::vision::threshold::BLACK_LEVEL;

/// See docs/accuracy.md for how often a plain reading was exact.
pub const CONFIDENCE: f32 = 0.999;
/// Thicker walls may be tiles.
const THICKEST_CELLS: f32 = 0.42;
/// Against the usual wall, a wall is darker than this all along, and paper is paler than this all over.
const WALL_SHARE: f32 = 0.45;
const PAPER_SHARE: f32 = 0.22;
/// Neighbouring cells differ by less than this share of their brightness, unless something lies on one of them.
const EVEN_PAPER: f32 = 0.11;

/// The picture along the lattice, with one cell round the maze.
struct Cells {
    gray: GrayImage,
    side: usize,
    /// How far a wall and its blur reach into a cell.
    wall_px: usize,
}

/// The maze and its marked cells, unless anything at all is in doubt. `wall_cells` is the width of its walls.
pub fn walls(
    planes: &Planes,
    placement: &Placement,
    (rows, cols): (u32, u32),
    wall_cells: f32,
) -> Result<Option<(Maze, Vec<Cell>)>, Error> {
    if rows.min(cols) < 3 || wall_cells > THICKEST_CELLS {
        return Ok(None);
    }
    let pitch_px = placement.corners().size().0 / cols as f32;
    let side = (1.6 / wall_cells).clamp(12.0, 40.0).min(1.5 * pitch_px).max(8.0) as usize;
    let level = ((pitch_px / side as f32).max(1.0).log2().round() as u32).min(planes.picture.level_for(300));
    let to_level =
        |px: Point| placement.to_picture(px * (1.0 / side as f32) - Point::new(1.0, 1.0)) * (1.0 / scale_of(level));
    let size = ((cols + 2) * side as u32, (rows + 2) * side as u32);
    let wall_px = ((0.5 * wall_cells + 0.04 + 0.8 * scale_of(level) / pitch_px) * side as f32).ceil() as usize;
    if 2 * wall_px >= side {
        return Ok(None);
    }
    let maze_in = |gray| Cells { gray, side, wall_px }.maze(rows, cols);
    if let Some(maze) = maze_in(warp(&*planes.gray(level, Channel::Dark)?, size, u8::MAX, to_level)) {
        return Ok(Some((maze, Vec::new())));
    }
    let lifted = tints::lift(&warp(planes.picture.view(level)?, size, u8::MAX, to_level), side as u32);
    Ok(lifted.and_then(|Lifted { gray, marked }| Some((maze_in(gray)?, marked))))
}

impl Cells {
    fn maze(&self, rows: u32, cols: u32) -> Option<Maze> {
        let floors = Table::from_fn(rows as usize + 2, cols as usize + 2, |row, col| self.floor(row, col));
        let mut maze = Maze::from_cells(Kind::Grid, rows, cols, vec![0; (rows * cols) as usize]);
        let inner = maze.all_cells().flat_map(|cell| [(cell, Side::Left), (cell, Side::Up)]);
        let edges = inner.chain(maze.border().filter(|&(_, side)| side as usize >= 2)).map(|(cell, side)| {
            let (row, col) = (cell.row as usize + 1, cell.col as usize + 1);
            let floor_at = |(down, across): (i32, i32)| {
                floors[(row.wrapping_add_signed(down as isize), col.wrapping_add_signed(across as isize))]
            };
            let (own, (down, across)) = (floor_at((0, 0)), side.offset());
            let ink = |shade: u8| (f32::from(own.1) - f32::from(shade)) / (f32::from(own.1) + BLACK_LEVEL);
            let inks = |(darkest, palest)| [ink(darkest), ink(palest)];
            let edge = self.edge(row + usize::from(down > 0), col + usize::from(across > 0), across != 0);
            let beyond = inks(floor_at((down, across)));
            // Past an opening, the paper may end as it does past the walls on either hand.
            let is_as_beside = |aside: i32| {
                let other = inks(floor_at((down + aside * across, across + aside * down)));
                (0..2).all(|i| (other[i] - beyond[i]).abs() < EVEN_PAPER / 2.0)
            };
            let is_margin = maze.beside(cell, side).is_none() && is_as_beside(-1) && is_as_beside(1);
            ((cell, side), inks(edge), ink(own.0), if is_margin { [0.0; 2] } else { beyond })
        });
        let edges: Vec<_> = edges.collect();
        let wall = quantile(edges.iter().map(|edge| edge.1[1]), 0.8);
        for ((cell, side), [darkest, palest], floor, beside) in edges {
            let is_wall = palest > WALL_SHARE * wall;
            // What lies beyond the outer wall does not matter, except at an opening, where it may mark an end.
            let is_beside_bare = is_wall && maze.beside(cell, side).is_none()
                || beside[1].abs() < EVEN_PAPER && beside[0] - beside[1] < PAPER_SHARE * wall;
            if floor > PAPER_SHARE * wall || !is_beside_bare || !is_wall && darkest > PAPER_SHARE * wall {
                return None;
            }
            maze.set_wall(cell, side, is_wall);
        }
        Some(maze)
    }

    /// The darkest and the palest shade between a cell's walls.
    fn floor(&self, row: usize, col: usize) -> (u8, u8) {
        let rows = (row * self.side + self.wall_px..(row + 1) * self.side - self.wall_px)
            .map(|y| y * self.gray.width() as usize);
        extremes(
            rows.flat_map(|first| {
                &self.gray.as_raw()[first + col * self.side..][self.wall_px..self.side - self.wall_px]
            })
            .copied(),
        )
    }

    /// The same along the edge that begins at a post, taking at each step the darkest shade across it.
    fn edge(&self, row: usize, col: usize, is_upright: bool) -> (u8, u8) {
        let width = self.gray.width() as usize;
        let (post, (along, across)) =
            ((row * width + col) * self.side, if is_upright { (width, 1) } else { (1, width) });
        let darkest_across = |step: usize| {
            let first = post + step * along - self.wall_px * across;
            (0..2 * self.wall_px).map(|aside| self.gray.as_raw()[first + aside * across]).min().unwrap_or(0)
        };
        // A dot in a doorway is as dark as a wall, but does not reach the posts.
        let (darkest, _) = extremes((self.wall_px..self.side - self.wall_px).map(darkest_across));
        (darkest, extremes((1..self.side - 1).map(darkest_across)).1)
    }
}

fn extremes(shades: impl Iterator<Item = u8>) -> (u8, u8) {
    shades.fold((u8::MAX, u8::MIN), |(least, greatest), shade| (least.min(shade), greatest.max(shade)))
}

/// All cells connect, and no three posts together are bare, as a patch of the paper's colour would leave them.
/// The border has two openings or none, as one alone may lead to more of the maze, and a wall that branches from it, which a frame round a maze has not.
pub fn is_whole(maze: &Maze) -> bool {
    let is_bare = |cell: Cell| {
        let next = Cell::new(cell.row + 1, cell.col + 1);
        maze.contains(next) && maze.code(cell) & 0b1100 | maze.code(next) & 0b0011 == 0
    };
    let is_in_a_clearing = |cell: Cell| {
        is_bare(cell) && Side::ALL.into_iter().filter(|&side| maze.beside(cell, side).is_some_and(is_bare)).count() > 1
    };
    let branches =
        |(cell, side): (Cell, Side)| maze.beside(cell, side.next()).is_some() && maze.has_wall(cell, side.next());
    !maze.all_cells().any(is_in_a_clearing)
        && maze.border().filter(|&edge| maze.is_open(edge)).count() <= 2
        && maze.openings().len() != 1
        && maze.border().any(branches)
        && analyse(maze, Some(Cell::new(0, 0))).unreachable == Some(0)
}

/// Whether the walls keep to every second or third line alone, so that the true cells are larger.
pub fn is_subdivided(maze: &Maze) -> bool {
    let is_used = |cell: Cell, before: Side| {
        let along = before.next().bit() | before.next().opposite().bit();
        maze.beside(cell, before)
            .is_some_and(|other| maze.has_wall(cell, before) || (maze.code(cell) ^ maze.code(other)) & along != 0)
    };
    let keeps_to = |step: u32, before: Side| {
        let (count, line): (_, fn(Cell) -> u32) =
            if before == Side::Up { (maze.rows(), |it| it.row) } else { (maze.cols(), |it| it.col) };
        count % step == 0 && maze.all_cells().all(|cell| line(cell) % step == 0 || !is_used(cell, before))
    };
    (2..=maze.rows().max(maze.cols()) / 2).any(|step| keeps_to(step, Side::Up) || keeps_to(step, Side::Left))
}
