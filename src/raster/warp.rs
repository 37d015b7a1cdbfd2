//! Resampling through any smooth map.

use image::Pixel;

use super::Bitmap;
use crate::geometry::Point;

/// The map is evaluated this many pixels apart, and taken as straight in between.
const SPAN: usize = 8;
const ONE: f32 = 65536.0;

/// A picture whose point `p` shows `source` at `to_source(p)`, interpolated bilinearly.
/// What lies outside the source is `fill` in every channel.
pub fn warp<P: Pixel<Subpixel = u8>>(
    source: &Bitmap<P>,
    (width, height): (u32, u32),
    fill: u8,
    to_source: impl Fn(Point) -> Point,
) -> Bitmap<P> {
    let channels = usize::from(P::CHANNEL_COUNT);
    let mut out = Bitmap::<P>::new(width, height);
    let knots = |y: usize| -> Vec<Point> {
        (0..=(width as usize).div_ceil(SPAN))
            .map(|i| to_source(Point::new((i * SPAN) as f32 + 0.5, y as f32 + 0.5)) - Point::new(0.5, 0.5))
            .collect()
    };
    let stride = (width as usize * channels).max(1);
    let mut upper = knots(0);
    for (band, rows) in out.chunks_mut(SPAN * stride).enumerate() {
        let lower = knots((band + 1) * SPAN);
        for (y, row) in rows.chunks_exact_mut(stride).enumerate() {
            let knot = |i: usize| {
                let point = upper[i].lerp(lower[i], y as f32 / SPAN as f32);
                [point.x, point.y].map(|value| i64::from((value * ONE) as i32))
            };
            for (i, span) in row.chunks_mut(SPAN * channels).enumerate() {
                sample_span(source, knot(i), knot(i + 1), fill, span);
            }
        }
        upper = lower;
    }
    out
}

#[inline(always)]
fn sample_span<P: Pixel<Subpixel = u8>>(source: &Bitmap<P>, from: [i64; 2], to: [i64; 2], fill: u8, out: &mut [u8]) {
    let channels = usize::from(P::CHANNEL_COUNT);
    let (width, height) = (i64::from(source.width()), i64::from(source.height()));
    let (pixels, stride) = (source.as_raw().as_slice(), width as usize * channels);
    let step = [0, 1].map(|axis| (to[axis] - from[axis]) / SPAN as i64);
    let inside = |[x, y]: [i64; 2]| (0..width - 1).contains(&(x >> 16)) && (0..height - 1).contains(&(y >> 16));
    let all_inside = inside(from) && inside(to);
    let [mut x, mut y] = from;
    for pixel in out.chunks_exact_mut(channels) {
        let (across, down) = ((x >> 8 & 255) as u32, (y >> 8 & 255) as u32);
        let blend = |corners: [u8; 4]| {
            let [a, b, c, d] = corners.map(u32::from);
            let (upper, lower) = (a * (256 - across) + b * across, c * (256 - across) + d * across);
            ((upper * (256 - down) + lower * down + (1 << 15)) >> 16) as u8
        };
        if all_inside {
            let first = (y >> 16) as usize * stride + (x >> 16) as usize * channels;
            let (upper, lower) = (&pixels[first..][..2 * channels], &pixels[first + stride..][..2 * channels]);
            for c in 0..channels {
                pixel[c] = blend([upper[c], upper[c + channels], lower[c], lower[c + channels]]);
            }
        } else if (0..width).contains(&((x + (1 << 15)) >> 16)) && (0..height).contains(&((y + (1 << 15)) >> 16)) {
            let [left, right] = [0, 1].map(|i| ((x >> 16) + i).clamp(0, width - 1) as usize * channels);
            let [upper, lower] = [0, 1].map(|i| ((y >> 16) + i).clamp(0, height - 1) as usize * stride);
            for c in 0..channels {
                pixel[c] = blend([upper + left, upper + right, lower + left, lower + right].map(|at| pixels[at + c]));
            }
        } else {
            pixel.fill(fill);
        }
        x += step[0];
        y += step[1];
    }
}
