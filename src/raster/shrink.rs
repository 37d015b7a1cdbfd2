//! A camera's rows to RGB, shrunk by a power of two on the way, so that each byte is read once.

use image::RgbImage;

/// Rows are taken so many bytes at a time, so that memory fetches the next piece while this one is worked on.
/// It holds whole squares of every size.
const PIECE: usize = 192;

/// Rows of pixels with one, three or four bytes each. A fourth is ignored.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub bytes: &'a [u8],
    pub size: (u32, u32),
    pub channels: usize,
    pub stride: usize,
}

impl<'a> Rows<'a> {
    /// The last row stands for those below it.
    #[inline]
    pub fn get(self, y: usize) -> &'a [u8] {
        &self.bytes[y.min(self.size.1 as usize - 1) * self.stride..][..self.size.0 as usize * self.channels]
    }

    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.size.1 as usize).map(move |y| self.get(y))
    }
}

/// The mean of each square of 2^level pixels a side, for a level of 4 at most. The last row and column fill up theirs.
pub fn shrink(rows: Rows, level: u32, is_blue_first: bool) -> RgbImage {
    match (rows.channels, is_blue_first) {
        (1, _) => shrink_as::<1, false>(rows, level),
        (3, false) => shrink_as::<3, false>(rows, level),
        (3, true) => shrink_as::<3, true>(rows, level),
        (_, false) => shrink_as::<4, false>(rows, level),
        (_, true) => shrink_as::<4, true>(rows, level),
    }
}

fn shrink_as<const BYTES: usize, const BLUE_FIRST: bool>(rows: Rows, level: u32) -> RgbImage {
    match level {
        0 => convert::<BYTES, BLUE_FIRST>(rows),
        1 => shrink_by::<BYTES, BLUE_FIRST, 2>(rows),
        2 => shrink_by::<BYTES, BLUE_FIRST, 4>(rows),
        3 => shrink_by::<BYTES, BLUE_FIRST, 8>(rows),
        _ => shrink_by::<BYTES, BLUE_FIRST, 16>(rows),
    }
}

fn convert<const BYTES: usize, const BLUE_FIRST: bool>(rows: Rows) -> RgbImage {
    let mut out = RgbImage::new(rows.size.0, rows.size.1);
    for (out, row) in out.as_chunks_mut::<3>().0.chunks_exact_mut(rows.size.0 as usize).zip(rows.iter()) {
        out.iter_mut().zip(row.as_chunks().0).for_each(|(out, pixel)| *out = rgb::<BYTES, BLUE_FIRST>(pixel));
    }
    out
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn shrink_by<const BYTES: usize, const BLUE_FIRST: bool, const SIDE: usize>(rows: Rows) -> RgbImage {
    let mut out = RgbImage::new(rows.size.0.div_ceil(SIDE as u32), rows.size.1.div_ceil(SIDE as u32));
    let width = out.width() as usize;
    let (mut sums, mut means, mut padded) = ([0u16; 2 * PIECE], [0u8; PIECE], [[0; PIECE]; SIDE]);
    for (y, out) in out.as_chunks_mut::<3>().0.chunks_exact_mut(width).enumerate() {
        for (index, out) in out.chunks_mut(PIECE / (SIDE * BYTES)).enumerate() {
            let mut pieces = [&[0; PIECE]; SIDE];
            for (below, (piece, padded)) in pieces.iter_mut().zip(&mut padded).enumerate() {
                let rest = &rows.get(y * SIDE + below)[index * PIECE..];
                *piece = rest.first_chunk().unwrap_or_else(|| {
                    padded[..rest.len()].copy_from_slice(rest);
                    (rest.len()..out.len() * SIDE * BYTES).for_each(|at| padded[at] = padded[at - BYTES]);
                    padded
                });
            }
            // Both sums run over all bytes alike, which vectorises whatever a pixel's size is.
            for (at, sum) in sums[..PIECE].iter_mut().enumerate() {
                *sum = pieces.iter().fold(0, |sum, piece| sum.wrapping_add(piece[at].into()));
            }
            for (at, mean) in means.iter_mut().enumerate() {
                let add = |sum: u16, column: usize| sum.wrapping_add(sums[at + column * BYTES]);
                *mean = ((0..SIDE).fold((SIDE * SIDE / 2) as u16, add) / (SIDE * SIDE) as u16) as u8;
            }
            pick::<BYTES, BLUE_FIRST, SIDE>(&means, out);
        }
    }
    out
}

/// Keeps the means of the squares that begin at a new pixel of the result.
#[inline(always)]
fn pick<const BYTES: usize, const BLUE_FIRST: bool, const SIDE: usize>(means: &[u8], out: &mut [[u8; 3]]) {
    let squares = &means.as_chunks::<BYTES>().0.as_chunks::<SIDE>().0[..out.len()];
    // Four pixels at a time are four loads and two stores, where one at a time they are a dozen of each.
    let ((fours, rest), (squares, last_squares)) = (out.as_chunks_mut::<4>(), squares.as_chunks::<4>());
    for (four, squares) in fours.iter_mut().zip(squares) {
        let word = |square: &[[u8; BYTES]; SIDE]| {
            let bytes = square.as_flattened().first_chunk::<4>().filter(|_| BYTES > 1);
            let bytes = bytes.copied().unwrap_or([square[0][0]; 4]);
            u128::from(if BLUE_FIRST { u32::from_be_bytes(bytes) >> 8 } else { u32::from_le_bytes(bytes) & 0xFF_FFFF })
        };
        let words = word(&squares[0]) | word(&squares[1]) << 24 | word(&squares[2]) << 48 | word(&squares[3]) << 72;
        four.as_flattened_mut().copy_from_slice(&words.to_le_bytes()[..12]);
    }
    for (out, square) in rest.iter_mut().zip(last_squares) {
        *out = rgb::<BYTES, BLUE_FIRST>(&square[0]);
    }
}

#[inline(always)]
fn rgb<const BYTES: usize, const BLUE_FIRST: bool>(pixel: &[u8; BYTES]) -> [u8; 3] {
    let (first, middle, last) = (pixel[0], pixel[1 % BYTES], pixel[2 % BYTES]);
    if BLUE_FIRST { [last, middle, first] } else { [first, middle, last] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_gives_the_mean_of_each_square() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (size, channels) = ((random.u32(1..250), random.u32(1..20)), [1, 3, 4][random.usize(..3)]);
            let (stride, level, is_blue_first) =
                (size.0 as usize * channels + random.usize(..5), random.u32(..5), random.bool());
            let bytes: Vec<u8> = (0..stride * size.1 as usize).map(|_| random.u8(200..)).collect();
            let rows = Rows { bytes: &bytes, size, channels, stride };
            for (x, y, pixel) in shrink(rows, level, is_blue_first).enumerate_pixels() {
                let side = 1 << level;
                let mean = |channel: usize| {
                    let byte = |i: u32| {
                        let column = (x * side + i % side).min(size.0 - 1) as usize;
                        u32::from(
                            rows.get((y * side + i / side) as usize)[column * channels + channel.min(channels - 1)],
                        )
                    };
                    (((0..side * side).map(byte).sum::<u32>() + side * side / 2) / (side * side)) as u8
                };
                assert_eq!(pixel.0, if is_blue_first { [2, 1, 0] } else { [0, 1, 2] }.map(mean));
            }
        }
    }
}
