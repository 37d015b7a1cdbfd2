//! Each tile's tone.

use std::ops::Range;

use image::{Rgb, RgbImage};

use super::lattice::Lattice;
use super::palette::{Palette, tone};
use super::probe::Pixels;
use crate::maze::{Cell, Side};

/// Only this middle share of a tile is looked at: seams and blur lie round its edge.
const CORE: f32 = 0.55;
const MOST_SAMPLES_A_SIDE: f32 = 5.0;
/// The share of a tile's core that must agree. A letter on a tile covers less than the rest.
const AGREEMENT: f32 = 0.65;
/// A dot on a tile marks it when it covers this share of the core.
const MARKER_COVER: f32 = 0.3;

/// A rectangle of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    pub rows: Range<u32>,
    pub cols: Range<u32>,
}

impl Extent {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    /// The outermost tiles on one side, in reading order.
    pub fn edge(&self, side: Side) -> impl Iterator<Item = Cell> + use<> {
        let (top, bottom, left, right) = (self.rows.start, self.rows.end - 1, self.cols.start, self.cols.end - 1);
        let along = if matches!(side, Side::Left | Side::Right) { self.rows.clone() } else { self.cols.clone() };
        along.map(move |at| match side {
            Side::Left => Cell::new(at, left),
            Side::Up => Cell::new(top, at),
            Side::Right => Cell::new(at, right),
            Side::Down => Cell::new(bottom, at),
        })
    }

    /// The row or column at which one side ends.
    pub fn limit(&mut self, side: Side) -> &mut u32 {
        match side {
            Side::Left => &mut self.cols.start,
            Side::Up => &mut self.rows.start,
            Side::Right => &mut self.cols.end,
            Side::Down => &mut self.rows.end,
        }
    }

    pub fn without_edge(&self, side: Side) -> Self {
        let mut rest = self.clone();
        let limit = rest.limit(side);
        *limit = if matches!(side, Side::Left | Side::Up) { *limit + 1 } else { *limit - 1 };
        rest
    }
}

/// One of `palette::tone` for each tile, row by row.
pub struct Tiles {
    pub rows: u32,
    pub cols: u32,
    pub tones: Vec<u8>,
}

impl Tiles {
    pub fn one_a_pixel(pixels: Pixels, palette: &Palette) -> Self {
        let (cols, rows) = pixels.size();
        let tones = match pixels {
            Pixels::Rgb(rgb) => rgb.pixels().map(|pixel| palette.tone(pixel.0)).collect(),
            Pixels::Indexed(indexed) => {
                let table = std::array::from_fn(|i| indexed.palette.get(i).map_or(0, |&colour| palette.tone(colour)));
                let mut tones = vec![0; rows as usize * cols as usize];
                for (y, row) in (0..).zip(tones.chunks_exact_mut(cols as usize)) {
                    indexed.unpack_row(y, &table, row);
                }
                tones
            }
        };
        Self { rows, cols, tones }
    }

    /// `tone_at` gives the tone of the pixel at x and y.
    pub fn sample(lattice: &Lattice, (width, height): (u32, u32), tone_at: impl Fn(u32, u32) -> u8) -> Self {
        let (across, down) = (sample_points(&lattice.columns, width), sample_points(&lattice.rows, height));
        let tile = |xs: &[u32], ys: &[u32]| {
            let mut votes = [0; tone::OTHER_COLOUR as usize + 1];
            ys.iter().for_each(|&y| xs.iter().for_each(|&x| votes[usize::from(tone_at(x, y))] += 1));
            let enough = |tone: u8| {
                let share = if tone >= tone::RED { MARKER_COVER } else { AGREEMENT };
                votes[usize::from(tone)] as f32 >= share * (xs.len() * ys.len()) as f32
            };
            (0..=tone::OTHER_COLOUR).rev().find(|&tone| enough(tone)).unwrap_or(tone::UNCLEAR)
        };
        let tones = down.iter().flat_map(|ys| across.iter().map(|xs| tile(xs, ys))).collect();
        Self { rows: down.len() as u32, cols: across.len() as u32, tones }
    }

    /// The share of a spread of points all over these tiles that have their tile's tone.
    pub fn explained(&self, lattice: &Lattice, extent: &Extent, tone_at: impl Fn(u32, u32) -> u8) -> f32 {
        const SHARES: [f32; 3] = [0.25, 0.5, 0.75];
        let spread = |lines: &[f32], tile: u32| {
            SHARES.map(|share| (lines[tile as usize] * (1.0 - share) + lines[tile as usize + 1] * share) as u32)
        };
        let agreeing = |cell: Cell| {
            let points = spread(&lattice.rows, cell.row)
                .into_iter()
                .flat_map(|y| spread(&lattice.columns, cell.col).map(|x| (x, y)));
            points.filter(|&(x, y)| tone_at(x, y) == self.at(cell)).count()
        };
        let cells = extent.rows.clone().flat_map(|row| extent.cols.clone().map(move |col| Cell::new(row, col)));
        cells.map(agreeing).sum::<usize>() as f32 / (SHARES.len().pow(2) * extent.rows.len() * extent.cols.len()) as f32
    }

    pub fn whole(&self) -> Extent {
        Extent { rows: 0..self.rows, cols: 0..self.cols }
    }

    pub fn at(&self, cell: Cell) -> u8 {
        self.tones[cell.row as usize * self.cols as usize + cell.col as usize]
    }

    pub fn first_unclear(&self) -> Option<Cell> {
        let mut rows = (0..).zip(self.tones.chunks_exact(self.cols as usize));
        let (row, tones) = rows.find(|(_, tones)| tones.contains(&tone::UNCLEAR))?;
        Some(Cell::new(row, tones.iter().position(|&tone| tone == tone::UNCLEAR)? as u32))
    }

    /// Cuts in place, since the tiles may fill much of the memory.
    pub fn crop(mut self, extent: &Extent) -> Self {
        let cols = extent.cols.len();
        if *extent != self.whole() {
            for (to, from) in extent.rows.clone().enumerate() {
                let first = from as usize * self.cols as usize + extent.cols.start as usize;
                self.tones.copy_within(first..first + cols, to * cols);
            }
        }
        self.tones.truncate(extent.rows.len() * cols);
        Self { rows: extent.rows.len() as u32, cols: cols as u32, tones: self.tones }
    }

    pub fn draw(&self) -> RgbImage {
        const COLOURS: [[u8; 3]; 7] =
            [[255; 3], [0; 3], [160; 3], [255, 0, 255], [220, 0, 0], [0, 170, 0], [0, 90, 255]];
        RgbImage::from_fn(self.cols, self.rows, |x, y| Rgb(COLOURS[usize::from(self.at(Cell::new(y, x)))]))
    }
}

/// For each tile along one axis, the pixels to look at.
fn sample_points(lines: &[f32], size: u32) -> Vec<Vec<u32>> {
    let points = |&[from, to]: &[f32; 2]| {
        let (from, to) = (from.max(0.0), to.min(size as f32));
        let count = (CORE * (to - from)).clamp(1.0, MOST_SAMPLES_A_SIDE).floor();
        let offset = |i: u32| ((i as f32 + 0.5) / count - 0.5) * CORE * (to - from);
        (0..count as u32).map(|i| (((from + to) / 2.0 + offset(i)) as u32).min(size - 1)).collect()
    };
    lines.array_windows().map(points).collect()
}
