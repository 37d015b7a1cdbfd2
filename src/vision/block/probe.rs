//! A look at a few rows, which is enough to turn most pictures down.

use std::ops::Range;

use image::RgbImage;

use super::palette::{Colour, Palette};
use crate::Error;
use crate::picture::{Frame, Indexed, Picture};

const ROWS: u32 = 13;
/// Enough of a row to hold many tiles, however wide the picture is.
const LONGEST_ROW_PX: u32 = 2048;
/// Blur and uneven scaling make the narrowest walls and corridors differ by up to this factor.
const WIDTH_RATIO: f32 = 1.5;
/// A run this many times shorter than a tile is a seam, provided that the tones have about even shares. If they have
/// not, it is the thin wall of a grid.
const SEAMS_A_TILE: usize = 5;
const EVEN_SHARES: Range<f32> = 0.3..0.68;
/// In a drawing, even a blurred one, this share of the pixels is close to one of the two tones.
const FLAT_SHARE: f32 = 0.5;
/// A photo's colours show in every so many of its pixels.
const PHOTO_STEP: usize = 7;

/// Pixels, as the picture keeps them.
#[derive(Clone, Copy)]
pub enum Pixels<'a> {
    Indexed(&'a Indexed),
    Rgb(&'a RgbImage),
}

impl<'a> Pixels<'a> {
    pub fn of(picture: &'a Picture, level: u32) -> Result<Self, Error> {
        match picture.indexed() {
            Some(indexed) if level == 0 => Ok(Self::Indexed(indexed)),
            _ => picture.view(level).map(Self::Rgb),
        }
    }

    pub fn size(self) -> (u32, u32) {
        match self {
            Self::Indexed(indexed) => (indexed.width, indexed.height),
            Self::Rgb(rgb) => rgb.dimensions(),
        }
    }

    fn middle_of_row(self, y: u32) -> Vec<Colour> {
        let (width, _) = self.size();
        let columns = middle(width);
        match self {
            Self::Rgb(rgb) => columns.map(|x| rgb.get_pixel(x, y).0).collect(),
            Self::Indexed(indexed) => {
                let mut indices = vec![0; width as usize];
                indexed.unpack_row(y, &std::array::from_fn(|index| index as u8), &mut indices);
                columns.map(|x| indexed.palette[usize::from(indices[x as usize])]).collect()
            }
        }
    }
}

/// The middle of a row, away from any margin.
fn middle(width: u32) -> Range<u32> {
    let skip = (width / 8).max(width.saturating_sub(LONGEST_ROW_PX) / 2);
    skip..width - skip
}

fn rows_of(height: u32, row: impl Fn(u32) -> Vec<Colour>) -> Vec<Vec<Colour>> {
    (0..ROWS).map(|i| row((i + 3) * height / (ROWS + 5))).collect()
}

pub struct Probe {
    pub palette: Palette,
    /// The length of the shorter dark runs and of the shorter light runs.
    narrow_px: [usize; 2],
    flat_share: f32,
}

impl Probe {
    pub fn of(pixels: Pixels) -> Option<Self> {
        Self::of_rows(&rows_of(pixels.size().1, |y| pixels.middle_of_row(y)), 1)
    }

    /// Enough to turn a photo down. Of a frame, only the probed rows are shrunk.
    pub fn roughly(picture: &Picture, level: u32) -> Result<Option<Self>, Error> {
        let rows = match picture.frame().filter(|_| level <= Frame::TOP_LEVEL) {
            Some(frame) => rows_of(frame.height().div_ceil(1 << level), |y| {
                let row = frame.row_to_rgb(level, y);
                Pixels::Rgb(&row).middle_of_row(0)
            }),
            None => {
                let pixels = Pixels::of(picture, level)?;
                rows_of(pixels.size().1, |y| pixels.middle_of_row(y))
            }
        };
        Ok(Self::of_rows(&rows, if picture.is_lossless() { 1 } else { PHOTO_STEP }))
    }

    /// The two colours are taken from every `step`th pixel.
    fn of_rows(rows: &[Vec<Colour>], step: usize) -> Option<Self> {
        let samples: Vec<Colour> = rows.iter().flat_map(|row| row.iter().step_by(step)).copied().collect();
        let palette = Palette::of(&samples)?;
        let is_light = |row: &Vec<Colour>| row.iter().map(|&colour| palette.shade(colour) > 0.5).collect();
        let mut tones: Vec<Vec<bool>> = rows.iter().map(is_light).collect();
        let light_share =
            tones.iter().flatten().filter(|&&light| light).count() as f32 / (rows.len() * rows[0].len()) as f32;
        let mut narrow_px = narrow_runs(&tones)?;
        let seam_px = narrow_px[0].max(narrow_px[1]) / SEAMS_A_TILE;
        if narrow_px[0].min(narrow_px[1]) <= seam_px && EVEN_SHARES.contains(&light_share) {
            tones.iter_mut().for_each(|row| drop_seams(row, seam_px));
            narrow_px = narrow_runs(&tones)?;
        }
        let flat_share = samples.iter().filter(|&&colour| palette.has(colour)).count() as f32 / samples.len() as f32;
        Some(Self { palette, narrow_px, flat_share })
    }

    pub fn has_two_tones(&self) -> bool {
        self.flat_share >= FLAT_SHARE
    }

    /// The width of the narrow walls or of the narrow corridors, whichever is greater.
    pub fn wider_px(&self) -> usize {
        self.narrow_px[0].max(self.narrow_px[1])
    }

    /// Looser than `tile_px`, for a photo that is still unevenly lit.
    pub fn has_thick_walls(&self) -> bool {
        self.wider_px() as f32 <= WIDTH_RATIO * WIDTH_RATIO * self.narrow_px[0].min(self.narrow_px[1]) as f32
    }

    /// The rough size of a tile, if walls are about as thick as corridors.
    pub fn tile_px(&self) -> Option<usize> {
        let [dark, light] = self.narrow_px;
        (dark.max(light) as f32 <= WIDTH_RATIO * dark.min(light) as f32 + 0.5).then_some(dark.min(light))
    }
}

fn narrow_runs(rows: &[Vec<bool>]) -> Option<[usize; 2]> {
    let mut runs = [Vec::new(), Vec::new()];
    for row in rows {
        let mut whole_runs = row.chunk_by(|a, b| a == b);
        whole_runs.next_back();
        whole_runs.skip(1).for_each(|run| runs[usize::from(run[0])].push(run.len()));
    }
    let [dark, light] = runs.map(|mut lengths| {
        lengths.sort_unstable();
        lengths.get(lengths.len() / 5).copied()
    });
    Some([dark?, light?])
}

fn drop_seams(row: &mut [bool], seam_px: usize) {
    row.chunk_by_mut(|a, b| a == b).filter(|run| run.len() <= seam_px).for_each(|run| run.fill(!run[0]));
}
