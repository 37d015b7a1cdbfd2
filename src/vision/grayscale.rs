//! Colour to one channel in which the walls are dark.

use image::{GrayImage, RgbImage};

/// What sets the walls apart from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Darker, or more strongly coloured, than the paper.
    Dark,
    /// The same, in the negative.
    Light,
    /// Black or grey, so that whatever has a colour fades.
    Black,
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn grayscale(colour: &RgbImage, channel: Channel) -> GrayImage {
    #[inline(always)]
    fn convert(colour: &RgbImage, shade: impl Fn(u16, u16, u16) -> u16) -> GrayImage {
        let mut gray = GrayImage::new(colour.width(), colour.height());
        for (out, [r, g, b]) in gray.iter_mut().zip(colour.as_raw().as_chunks::<3>().0) {
            *out = shade(u16::from(*r), u16::from(*g), u16::from(*b)) as u8;
        }
        gray
    }
    // Luma alone loses yellow ink on white, and the least channel alone loses black ink on red.
    match channel {
        Channel::Dark => convert(colour, |r, g, b| (4 * r.min(g).min(b) + r + 2 * g + b) / 8),
        Channel::Light => convert(colour, |r, g, b| 255 - (4 * r.max(g).max(b) + r + 2 * g + b) / 8),
        Channel::Black => convert(colour, |r, g, b| r.max(g).max(b)),
    }
}
