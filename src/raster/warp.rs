//! Resampling through any smooth map.

use image::Pixel;

use super::Bitmap;
use crate::geometry::Point;

/// The map is evaluated this many pixels apart, and taken as straight in between.
const SPAN: usize = 8;
/// Positions are in fixed point, with room for the largest picture.
const FRACTION_BITS: u32 = 12;
/// Two channels, each with a byte of room above it.
const LANES: u32 = 0x00FF_00FF;

/// A picture whose point `p` shows `source` at `to_source(p)`, interpolated bilinearly.
/// What lies outside the source is `fill` in every channel.
pub fn warp<P: Pixel<Subpixel = u8>>(
    source: &Bitmap<P>,
    (width, height): (u32, u32),
    fill: u8,
    to_source: impl Fn(Point) -> Point,
) -> Bitmap<P> {
    let mut out = Bitmap::<P>::new(width, height);
    let spans = (width as usize).div_ceil(SPAN);
    let knots = |y: usize| -> Vec<Point> {
        (0..=spans).map(|i| to_source(Point::new((i * SPAN) as f32 + 0.5, y as f32 + 0.5))).collect()
    };
    let stride = (width as usize * usize::from(P::CHANNEL_COUNT)).max(1);
    let mut upper = positions(&knots(0));
    let mut row = Row::new(spans * SPAN);
    for (band, rows) in out.chunks_mut(SPAN * stride).enumerate() {
        let lower = positions(&knots((band + 1) * SPAN));
        sample_band(source, [&upper, &lower], fill, &mut row, rows.chunks_exact_mut(stride));
        upper = lower;
    }
    out
}

/// The x and the y of every pixel between the knots, measured from the centre of the source's first pixel.
fn positions(knots: &[Point]) -> [Vec<i32>; 2] {
    const FAR_OUTSIDE: i32 = 1 << 29;
    let fixed = |at: f32| (((at - 0.5) * (1 << FRACTION_BITS) as f32) as i32).clamp(-FAR_OUTSIDE, FAR_OUTSIDE);
    let spread = |from: i32, to: i32| -> [i32; SPAN] { std::array::from_fn(|i| between(from, to, i)) };
    let along = |axis: fn(Point) -> f32| -> Vec<_> {
        knots.windows(2).map(|pair| spread(fixed(axis(pair[0])), fixed(axis(pair[1])))).collect()
    };
    [along(|point| point.x).into_flattened(), along(|point| point.y).into_flattened()]
}

#[inline(always)]
fn between(from: i32, to: i32, steps: usize) -> i32 {
    from + ((to - from) >> SPAN.ilog2()) * steps as i32
}

/// One row's work in progress. Each step is its own loop over these, so that all but the gathering are vectorised.
struct Row {
    position: [Vec<i32>; 2],
    /// Where each pixel's top-left neighbour begins in the source, or `u32::MAX` near and past its edge.
    offset: Vec<u32>,
    /// The bytes from there on, and those of the row below.
    words: [Vec<u64>; 2],
    blended: Vec<u32>,
}

impl Row {
    fn new(pixels: usize) -> Self {
        let (position, words) = ([(); 2].map(|()| vec![0; pixels]), [(); 2].map(|()| vec![0; pixels]));
        Self { position, offset: vec![0; pixels], words, blended: vec![0; pixels] }
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn sample_band<P: Pixel<Subpixel = u8>>(
    source: &Bitmap<P>,
    edges: [&[Vec<i32>; 2]; 2],
    fill: u8,
    row: &mut Row,
    rows: std::slice::ChunksExactMut<u8>,
) {
    let channels = usize::from(P::CHANNEL_COUNT);
    for (y, out) in rows.enumerate() {
        for (axis, position) in row.position.iter_mut().enumerate() {
            for ((at, &from), &to) in position.iter_mut().zip(&edges[0][axis]).zip(&edges[1][axis]) {
                *at = between(from, to, y);
            }
        }
        gather(source, fill, row);
        blend(channels, row);
        for (pixel, blended) in out.chunks_exact_mut(channels).zip(&row.blended) {
            pixel.copy_from_slice(&blended.to_le_bytes()[..channels]);
        }
    }
}

#[inline(always)]
fn gather<P: Pixel<Subpixel = u8>>(source: &Bitmap<P>, fill: u8, row: &mut Row) {
    let (channels, (width, height)) = (u32::from(P::CHANNEL_COUNT), source.dimensions());
    let (stride, [xs, ys], [upper, lower]) = (width * channels, &row.position, &mut row.words);
    for ((offset, x), y) in row.offset.iter_mut().zip(xs).zip(ys) {
        let (x, y) = ((x >> FRACTION_BITS) as u32, (y >> FRACTION_BITS) as u32);
        let inside = (x < width.saturating_sub(1)) & (y < height);
        *offset = if inside { y.wrapping_mul(stride).wrapping_add(x.wrapping_mul(channels)) } else { u32::MAX };
    }
    let below = source.as_raw().get(stride as usize..).unwrap_or_default();
    let above = &source.as_raw()[..below.len()];
    let word = |bytes: &[u8], at: usize| Some(u64::from_le_bytes(bytes.get(at..at.checked_add(8)?)?.try_into().ok()?));
    for (i, ((&offset, upper), lower)) in row.offset.iter().zip(upper).zip(lower).enumerate() {
        (*upper, *lower) = match word(above, offset as usize).zip(word(below, offset as usize)) {
            Some(words) => words,
            None => words_at_edge(source, xs[i], ys[i], fill),
        };
    }
}

#[cold]
fn words_at_edge<P: Pixel<Subpixel = u8>>(source: &Bitmap<P>, x: i32, y: i32, fill: u8) -> (u64, u64) {
    let holds = |at: i32, side: u32| (((at + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS) as u32) < side;
    if !holds(x, source.width()) || !holds(y, source.height()) {
        return (u64::from_le_bytes([fill; 8]), u64::from_le_bytes([fill; 8]));
    }
    let near = |at: i32, side: u32| [0, 1].map(|i| ((at >> FRACTION_BITS) + i).clamp(0, side as i32 - 1) as u32);
    let word = |y: u32| {
        let bytes = near(x, source.width()).into_iter().flat_map(|x| source.get_pixel(x, y).channels());
        bytes.rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    };
    near(y, source.height()).map(word).into()
}

#[inline(always)]
fn blend(channels: usize, row: &mut Row) {
    let mix = |a: u32, b: u32, share: u32| {
        (a << 8).wrapping_add(b.wrapping_sub(a).wrapping_mul(share)).wrapping_add(0x0080_0080) >> 8 & LANES
    };
    let ([xs, ys], [upper, lower]) = (&row.position, &row.words);
    for ((((blended, x), y), upper), lower) in row.blended.iter_mut().zip(xs).zip(ys).zip(upper).zip(lower) {
        let share = |at: i32| (at >> (FRACTION_BITS - 8) & 255) as u32;
        let lanes = |word: u64, byte: usize| (word >> (8 * byte)) as u32 & LANES;
        let along = |word: u64, byte: usize| mix(lanes(word, byte), lanes(word, byte + channels), share(*x));
        let two_channels = |byte: usize| mix(along(*upper, byte), along(*lower, byte), share(*y)) << (8 * byte);
        *blended = two_channels(0) | if channels > 1 { two_channels(1) } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use image::{RgbImage, imageops};

    use super::*;

    #[test]
    fn it_agrees_with_plain_bilinear_sampling_and_fills_the_outside() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height) in [(1, 1), (2, 3), (37, 21)] {
            let source = RgbImage::from_fn(width, height, |_, _| [(); 3].map(|()| random.u8(..)).into());
            let map = |at: Point| Point::new(0.75 * at.x + 0.25 * at.y - 4.0, 0.875 * at.y - 0.125 * at.x - 1.0);
            for (x, y, pixel) in warp(&source, (61, 43), 7, map).enumerate_pixels() {
                let at = map(Point::new(x as f32 + 0.5, y as f32 + 0.5));
                let inside = (0.0..width as f32).contains(&at.x) && (0.0..height as f32).contains(&at.y);
                let plain = imageops::sample_bilinear(&source, at.x / width as f32, at.y / height as f32);
                let expected = plain.filter(|_| inside).map_or([7; 3], |plain| plain.0);
                assert!((0..3).all(|c| pixel[c].abs_diff(expected[c]) <= 2), "{x},{y}: {pixel:?} for {expected:?}");
            }
        }
    }
}
