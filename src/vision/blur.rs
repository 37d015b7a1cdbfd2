//! Evening out sensor noise.

use image::GrayImage;

/// A 3×3 Gaussian. The outermost pixels are smoothed along the edge only.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn blur(gray: &GrayImage) -> GrayImage {
    #[inline(always)]
    fn smooth(source: &[u8], step: usize, out: &mut [u8]) {
        if source.len() > 2 * step {
            let neighbours = source.iter().zip(&source[step..]).zip(&source[2 * step..]);
            for (out, ((&before, &here), &after)) in out[step..].iter_mut().zip(neighbours) {
                *out = ((u16::from(before) + 2 * u16::from(here) + u16::from(after) + 2) / 4) as u8;
            }
        }
    }
    let width = gray.width().max(1) as usize;
    let mut down = gray.clone();
    smooth(gray, width, &mut down);
    let mut both = down.clone();
    for (row, out) in down.chunks_exact(width).zip(both.chunks_exact_mut(width)) {
        smooth(row, 1, out);
    }
    both
}
