//! The adaptive threshold: ink is what is darker than the paper around it.

use image::GrayImage;

/// Added to the paper's brightness, so that noise in near-black areas does not count as contrast.
pub const BLACK_LEVEL: f32 = 20.0;

/// How much darker each pixel is than `paper`, as a share of the paper's brightness, from 0 to 255.
/// A share, unlike a difference, stays the same when a shadow falls on both.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn darkness(gray: &GrayImage, paper: &GrayImage) -> GrayImage {
    // Adding 2^23 leaves the rounded value in the float's low bits; a plain cast would not vectorise.
    const TO_LOW_BITS: f32 = 8_388_608.0;
    let mut ink = GrayImage::new(gray.width(), gray.height());
    for (out, (&shade, &paper)) in ink.iter_mut().zip(gray.iter().zip(paper.iter())) {
        let share = 255.0 * f32::from(paper.saturating_sub(shade)) / (f32::from(paper) + BLACK_LEVEL);
        *out = (share + TO_LOW_BITS).to_bits() as u8;
    }
    ink
}

/// 255 where `keep` holds for the pixel, and 0 elsewhere.
pub fn mask(gray: &GrayImage, keep: impl Fn(u8) -> bool) -> GrayImage {
    let mut mask = gray.clone();
    mask.iter_mut().for_each(|value| *value = if keep(*value) { 255 } else { 0 });
    mask
}
