//! A picture kept as packed palette indices, so that a huge maze stays small.

use image::RgbImage;

use super::backdrop;
use crate::raster::halve;

/// The highest level that `to_rgb` takes: it holds 2^level full rows at a time.
pub const TOP_LEVEL: u32 = 5;

/// Rows of palette indices, packed as in a PNG: the first pixel in the highest bits, and each row on a new byte.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Indexed {
    pub width: u32,
    pub height: u32,
    /// Bits a pixel: 1, 2, 4 or 8.
    pub bits: u8,
    /// One opaque colour for each of the 2^bits indices.
    pub palette: Vec<[u8; 3]>,
    packed: Vec<u8>,
}

impl Indexed {
    /// Indices that `colours` (RGBA) does not reach are black.
    pub(super) fn new((width, height): (u32, u32), bits: u8, mut colours: Vec<[u8; 4]>, packed: Vec<u8>) -> Self {
        colours.resize(1 << bits, [0, 0, 0, 255]);
        let mut indexed = Self { width, height, bits, palette: Vec::new(), packed };
        let is_opaque = colours.iter().all(|colour| colour[3] == 255);
        let backdrop = if is_opaque { 255 } else { backdrop::choose(colours.iter().copied().zip(indexed.counts())) };
        indexed.palette = colours.into_iter().map(|colour| backdrop::lay(colour, backdrop)).collect();
        indexed
    }

    /// The colours of gray samples with so many bits, from black to white.
    pub(super) fn grays(bits: u8) -> Vec<[u8; 4]> {
        let white = u8::MAX >> (8 - bits);
        (0..=white).map(|sample| sample * (255 / white)).map(|gray| [gray, gray, gray, 255]).collect()
    }

    /// One row, still packed.
    pub fn row(&self, y: u32) -> &[u8] {
        let stride = (self.width as usize * usize::from(self.bits)).div_ceil(8);
        &self.packed[y as usize * stride..][..stride]
    }

    /// Fills `out`, which is at most a row long, with `table[index]` for each pixel.
    pub fn unpack_row<T: Copy>(&self, y: u32, table: &[T; 256], out: &mut [T]) {
        match self.bits {
            1 => unpack::<T, 8>(self.row(y), table, out),
            2 => unpack::<T, 4>(self.row(y), table, out),
            4 => unpack::<T, 2>(self.row(y), table, out),
            _ => unpack::<T, 1>(self.row(y), table, out),
        }
    }

    /// The picture halved `level` times, a band at a time.
    pub(super) fn to_rgb(&self, level: u32) -> RgbImage {
        if level == 0 {
            return self.band(0, self.height);
        }
        let (width, height) = (self.width.div_ceil(1 << level), self.height.div_ceil(1 << level));
        let mut view = RgbImage::new(width, height);
        for (top, row) in (0..self.height).step_by(1 << level).zip(view.chunks_exact_mut(3 * width as usize)) {
            let band = self.band(top, (self.height - top).min(1 << level));
            row.copy_from_slice(&(0..level).fold(band, |band, _| halve(&band)));
        }
        view
    }

    fn band(&self, top: u32, rows: u32) -> RgbImage {
        let table = std::array::from_fn(|index| self.palette[index % self.palette.len()]);
        let mut band = RgbImage::new(self.width, rows);
        for (y, row) in (top..).zip(band.chunks_exact_mut(3 * self.width as usize)) {
            self.unpack_row(y, &table, row.as_chunks_mut().0);
        }
        band
    }

    /// How many pixels have each index.
    fn counts(&self) -> [u64; 256] {
        let (mut counts, mut row) = ([0; 256], vec![0; self.width as usize]);
        let identity = std::array::from_fn(|index| index as u8);
        for y in 0..self.height {
            self.unpack_row(y, &identity, &mut row);
            row.iter().for_each(|&index| counts[usize::from(index)] += 1);
        }
        counts
    }
}

fn unpack<T: Copy, const PER_BYTE: usize>(packed: &[u8], table: &[T; 256], out: &mut [T]) {
    let bits = 8 / PER_BYTE;
    let spread =
        |byte: u8| -> [T; PER_BYTE] { std::array::from_fn(|i| table[usize::from(byte << (i * bits) >> (8 - bits))]) };
    let (whole, rest) = out.as_chunks_mut::<PER_BYTE>();
    whole.iter_mut().zip(packed).for_each(|(pixels, &byte)| *pixels = spread(byte));
    if !rest.is_empty() {
        rest.copy_from_slice(&spread(packed[whole.len()])[..rest.len()]);
    }
}
