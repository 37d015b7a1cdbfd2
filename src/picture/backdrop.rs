//! Laying a transparent picture on a backdrop that its ink shows against.

use image::{Pixel, Rgb, RgbImage, RgbaImage};

/// Ink lighter than this is lost on white.
const LIGHT_LUMA: u8 = 170;
/// Even hairline walls darken this share of an opaque card.
const CARD_INK_SHARE: f64 = 0.03;

/// The gray level of the backdrop, given each RGBA colour with its number of pixels.
pub fn choose(colours: impl Iterator<Item = ([u8; 4], u64)>) -> u8 {
    let (mut all, mut visible, mut dark) = (0, 0, 0);
    for ([r, g, b, alpha], count) in colours {
        let weight = count * u64::from(alpha);
        all += count * 255;
        visible += weight;
        dark += weight * u64::from(Rgb([r, g, b]).to_luma()[0] < LIGHT_LUMA);
    }
    // In a mostly clear picture all that shows is ink; a mostly opaque one brings its own paper.
    let needed_share = if 2 * visible < all { 0.5 } else { CARD_INK_SHARE };
    if dark as f64 >= needed_share * visible as f64 { 255 } else { 0 }
}

pub fn lay([r, g, b, alpha]: [u8; 4], backdrop: u8) -> [u8; 3] {
    let (alpha, backdrop) = (u16::from(alpha), u16::from(backdrop));
    [r, g, b].map(|value| ((u16::from(value) * alpha + backdrop * (255 - alpha) + 127) / 255) as u8)
}

/// The picture on its backdrop, in the same memory.
pub fn flatten(picture: RgbaImage) -> RgbImage {
    let (width, height) = picture.dimensions();
    let mut bytes = picture.into_raw();
    let pixels = bytes.as_chunks::<4>().0;
    let count = pixels.len();
    let is_opaque = pixels.iter().all(|pixel| pixel[3] == 255);
    let backdrop = if is_opaque { 255 } else { choose(pixels.iter().map(|&pixel| (pixel, 1))) };
    for index in 0..count {
        let pixel @ [r, g, b, alpha] = bytes.as_chunks().0[index];
        bytes.as_chunks_mut().0[index] = if alpha == 255 { [r, g, b] } else { lay(pixel, backdrop) };
    }
    bytes.truncate(3 * count);
    bytes.shrink_to_fit();
    RgbImage::from_raw(width, height, bytes).expect("three bytes are left of each pixel")
}
