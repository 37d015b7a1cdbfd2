//! A camera's rows to RGB, shrunk by a power of two on the way, so that each byte is read once.

use image::RgbImage;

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

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512vbmi", "x86_64+avx2"))]
fn shrink_as<const BYTES: usize, const BLUE_FIRST: bool>(rows: Rows, level: u32) -> RgbImage {
    let side = 1 << level;
    let mut out = RgbImage::new(rows.size.0.div_ceil(side as u32), rows.size.1.div_ceil(side as u32));
    let (width, filled) = (out.width() as usize, rows.get(0).len());
    let (mut sums, mut means) = (vec![0u16; (width + 1) * side * BYTES], vec![0; width * side * BYTES]);
    for (y, out) in out.as_chunks_mut::<3>().0.chunks_exact_mut(width).enumerate() {
        if level == 0 {
            for (out, pixel) in out.iter_mut().zip(rows.get(y).as_chunks::<BYTES>().0) {
                *out = rgb::<BYTES, BLUE_FIRST>(pixel);
            }
            continue;
        }
        // Every step but the last runs over all bytes alike, which vectorises whatever a pixel's size is.
        let row = |below: usize| rows.get(y * side + below);
        if level == 1 {
            add_up(&mut sums[..filled], 0, [row(0), row(1)]);
        }
        for first in (0..side / 4).map(|four| 4 * four) {
            let kept = if first == 0 { 0 } else { u16::MAX };
            add_up(&mut sums[..filled], kept, [row(first), row(first + 1), row(first + 2), row(first + 3)]);
        }
        (filled..width * side * BYTES).for_each(|at| sums[at] = sums[at - BYTES]);
        match level {
            1 => pick::<BYTES, BLUE_FIRST, 2>(&sums, &mut means, out),
            2 => pick::<BYTES, BLUE_FIRST, 4>(&sums, &mut means, out),
            3 => pick::<BYTES, BLUE_FIRST, 8>(&sums, &mut means, out),
            _ => pick::<BYTES, BLUE_FIRST, 16>(&sums, &mut means, out),
        }
    }
    out
}

/// Adds the rows to those bits of the sums that are `kept`.
#[inline(always)]
fn add_up<const N: usize>(sums: &mut [u16], kept: u16, mut rows: [&[u8]; N]) {
    rows.iter_mut().for_each(|row| *row = &row[..sums.len()]);
    for (at, sum) in sums.iter_mut().enumerate() {
        *sum = rows.iter().fold(*sum & kept, |sum, row| sum.wrapping_add(row[at].into()));
    }
}

/// Averages the column sums of the square that begins at each byte, and keeps those that begin at a new pixel.
#[inline(always)]
fn pick<const BYTES: usize, const BLUE_FIRST: bool, const SIDE: usize>(
    sums: &[u16],
    means: &mut [u8],
    out: &mut [[u8; 3]],
) {
    let means = &mut means[..out.len() * SIDE * BYTES];
    let columns: [&[u16]; SIDE] = std::array::from_fn(|column| &sums[column * BYTES..][..means.len()]);
    for (at, mean) in means.iter_mut().enumerate() {
        let sum = columns.iter().fold((SIDE * SIDE / 2) as u16, |sum, column| sum.wrapping_add(column[at]));
        *mean = (sum / (SIDE * SIDE) as u16) as u8;
    }
    let squares = means.as_chunks::<BYTES>().0.as_chunks::<SIDE>().0;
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
        for _ in 0..200 {
            let (size, channels) = ((random.u32(1..70), random.u32(1..40)), [1, 3, 4][random.usize(..3)]);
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
