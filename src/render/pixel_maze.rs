//! Huge mazes, at one pixel a tile and two bits a pixel.

use std::io::Write;

use super::canvas::MIN_SIDE_PX;
use super::encode::failed;
use super::{Colour, Look, PAPER, ROUTE, START, Scene, View};
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, SOLID};

/// A maze with no picture is drawn at one pixel a tile from this many cells a side.
const HUGE_CELLS: u32 = 1_000;

#[derive(Clone, Copy)]
enum Shade {
    Road,
    Wall,
    Route,
    Start,
}

const PALETTE: [Colour; 4] = [PAPER, [0, 0, 0], ROUTE, START];

/// The PNG of a maze that came at one pixel a tile or is too large for more. None for any other.
pub fn png(scene: &Scene, look: &Look) -> Option<Result<Vec<u8>, Error>> {
    let maze = scene.maze;
    let (size, corner) = match &scene.photo {
        _ if look.size.is_some() => return None,
        None if maze.rows().max(maze.cols()) <= HUGE_CELLS => return None,
        None if maze.kind() == Kind::Grid => return Some(of_grid(scene).encode()),
        None => ((maze.cols(), maze.rows()), Point::default()),
        Some(photo) => {
            let [first, _, last, _] = photo.placement.corners().0;
            let is_exact = (last - first).distance(Point::new(maze.cols() as f32, maze.rows() as f32)) < 0.5;
            let is_tiny = photo.picture.size().0.max(photo.picture.size().1) < MIN_SIDE_PX && look.view == View::Warped;
            (maze.kind() == Kind::Block && is_exact && !is_tiny).then_some((photo.picture.size(), first))?
        }
    };
    Some(of_tiles(scene, size, Cell::new(corner.y.round() as u32, corner.x.round() as u32)).encode())
}

/// The tiles, the first of them at `corner` of a picture of this size.
fn of_tiles(scene: &Scene, size: (u32, u32), corner: Cell) -> Packed {
    let mut packed = Packed::new(size);
    let mut padded = vec![0; 4 * packed.stride];
    for (y, tiles) in (corner.row..).zip(scene.maze.cells().chunks_exact(scene.maze.cols() as usize)) {
        padded[corner.col as usize..][..tiles.len()].copy_from_slice(tiles);
        packed.set_walls(y, &padded);
    }
    packed.mark(scene, |cell| Cell::new(corner.row + cell.row, corner.col + cell.col));
    packed
}

/// A grid as tiles, with a tile for each wall and post.
fn of_grid(scene: &Scene) -> Packed {
    let maze = scene.maze.to_tiles();
    let passages =
        scene.path.windows(2).map(|pair| Cell::new(pair[0].row + pair[1].row + 1, pair[0].col + pair[1].col + 1));
    let path: Vec<Cell> = scene.path.iter().map(|cell| cell.to_tile()).chain(passages).collect();
    let goals: Vec<Cell> = scene.goals.iter().map(|cell| cell.to_tile()).collect();
    let scene = Scene { maze: &maze, start: scene.start.map(Cell::to_tile), goals: &goals, path: &path, photo: None };
    of_tiles(&scene, (maze.cols(), maze.rows()), Cell::new(0, 0))
}

/// Four pixels a byte, the first in the high bits, as PNG stores them.
struct Packed {
    size: (u32, u32),
    stride: usize,
    bytes: Vec<u8>,
}

impl Packed {
    fn new(size: (u32, u32)) -> Self {
        let stride = size.0.div_ceil(4) as usize;
        Self { size, stride, bytes: vec![Shade::Road as u8; stride * size.1 as usize] }
    }

    fn set_walls(&mut self, y: u32, tiles: &[u8]) {
        let row = &mut self.bytes[y as usize * self.stride..][..self.stride];
        for (byte, &four) in row.iter_mut().zip(tiles.as_chunks::<4>().0) {
            let walls = (u32::from_le_bytes(four) >> SOLID.trailing_zeros()) & 0x0101_0101;
            *byte = (walls << 6 | walls >> 4 | walls >> 14 | walls >> 24) as u8 * Shade::Wall as u8;
        }
    }

    fn set(&mut self, pixel: Cell, shade: Shade) {
        let byte = &mut self.bytes[pixel.row as usize * self.stride + pixel.col as usize / 4];
        let shift = 6 - 2 * (pixel.col % 4);
        *byte = *byte & !(3 << shift) | (shade as u8) << shift;
    }

    fn mark(&mut self, scene: &Scene, pixel: impl Fn(Cell) -> Cell) {
        scene.path.iter().chain(scene.goals).for_each(|&cell| self.set(pixel(cell), Shade::Route));
        scene.start.into_iter().for_each(|cell| self.set(pixel(cell), Shade::Start));
    }

    fn encode(&self) -> Result<Vec<u8>, Error> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.0, self.size.1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Two);
        encoder.set_palette(PALETTE.as_flattened());
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(failed)?;
        let mut rows = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
        rows.write_all(&self.bytes).map_err(failed)?;
        rows.finish().map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(file)
    }
}
