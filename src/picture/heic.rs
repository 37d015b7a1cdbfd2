//! HEIC, an iPhone's default.

use heifer::heifer_isobmff::HeifFile;
use image::{RgbImage, RgbaImage};

use super::{backdrop, damaged, limits, unreadable_kind};
use crate::Error;

/// Twice the side of a phone's tiles.
const MAX_OVERHANG_PX: u32 = 1024;

/// The size that the header claims, before any rotation.
pub fn size(bytes: &[u8]) -> Result<(u32, u32), Error> {
    let claimed = HeifFile::parse(bytes).and_then(|file| file.image_size(file.primary_id));
    let size = claimed.map_err(|error| damaged("HEIC", error))?.ok_or_else(|| damaged("HEIC", "it gives no size"))?;
    limits::check_size(size, bytes.len())?;
    Ok(size)
}

/// The primary picture, with its tiles joined and its rotation applied.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, Error> {
    // Tiles overhang the picture, but may not claim much more than the header did.
    let (width, height) = size(bytes)?;
    let max_pixels = limits::pixels((width + MAX_OVERHANG_PX, height + MAX_OVERHANG_PX));
    let picture = heifer::decode_rgba8(bytes, &heifer::Options { max_pixels, max_threads: 0 }).map_err(explain)?;
    let pixels = RgbaImage::from_raw(picture.width, picture.height, picture.data);
    pixels.map(backdrop::flatten).ok_or_else(|| damaged("HEIC", "pixels are missing"))
}

fn explain(error: heifer::Error) -> Error {
    match error {
        heifer::Error::Unsupported(what) => unreadable_kind("HEIC", what),
        _ => damaged("HEIC", error),
    }
}
