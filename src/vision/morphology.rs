//! The brightest or darkest pixel in a square window, in time that grows with the window's logarithm.

use image::GrayImage;

/// Fills in every dark feature narrower than `2 * radius + 1` pixels, and leaves wider ones as they are.
pub fn close(gray: &GrayImage, radius: u32) -> GrayImage {
    erode(&dilate(gray, radius), radius)
}

pub fn dilate(gray: &GrayImage, radius: u32) -> GrayImage {
    extreme(gray, radius as usize, u8::MIN, u8::max)
}

pub fn erode(gray: &GrayImage, radius: u32) -> GrayImage {
    extreme(gray, radius as usize, u8::MAX, u8::min)
}

/// Rows are laid end to end with `neutral` between them, so that each doubling of the window is one flat loop.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn extreme<F: Fn(u8, u8) -> u8>(gray: &GrayImage, radius: usize, neutral: u8, pick: F) -> GrayImage {
    let (width, height) = (gray.width() as usize, gray.height() as usize);
    let stride = width + radius;
    let mut values = vec![neutral; stride * (height + 2 * radius) + 2 * radius];
    for (row, out) in gray.chunks_exact(width.max(1)).zip(values[(stride + 1) * radius..].chunks_mut(stride.max(1))) {
        out[..width].copy_from_slice(row);
    }
    let mut spare = Vec::with_capacity(values.len());
    for unit in [stride, 1] {
        let mut window = 1;
        while window <= 2 * radius {
            let reach = window.min(2 * radius + 1 - window);
            spare.resize(values.len() - reach * unit, 0);
            for (out, (&here, &there)) in spare.iter_mut().zip(values.iter().zip(&values[reach * unit..])) {
                *out = pick(here, there);
            }
            std::mem::swap(&mut values, &mut spare);
            window += reach;
        }
    }
    for y in 1..height {
        values.copy_within(y * stride..y * stride + width, y * width);
    }
    values.truncate(width * height);
    GrayImage::from_raw(gray.width(), gray.height(), values).expect("the buffer has the picture's size")
}

#[cfg(test)]
mod tests {
    use imageproc::morphology::{Mask, grayscale_dilate, grayscale_erode};

    use super::*;

    #[test]
    fn agrees_with_imageproc() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let gray = GrayImage::from_fn(random.u32(1..30), random.u32(1..30), |_, _| [random.u8(..)].into());
            let radius = random.u8(0..12);
            assert_eq!(dilate(&gray, radius.into()), grayscale_dilate(&gray, &Mask::square(radius)));
            assert_eq!(erode(&gray, radius.into()), grayscale_erode(&gray, &Mask::square(radius)));
        }
    }
}
