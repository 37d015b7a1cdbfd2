//! GIF, BMP, WebP, TIFF, Netpbm and full-colour PNG, which are decoded whole.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::{backdrop, damaged, limits};
use crate::Error;

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, Error> {
    let mut decoder = open(bytes, format)?;
    // Broken metadata is no reason to refuse the pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| explain(format, &error))?;
    picture.apply_orientation(orientation);
    Ok(if picture.color().has_alpha() { backdrop::flatten(picture.into_rgba8()) } else { picture.into_rgb8() })
}

pub fn memory_needed(bytes: &[u8], format: ImageFormat) -> Result<u64, Error> {
    open(bytes, format).map(|decoder| decoder.total_bytes() + limits::decoding_memory(decoder.dimensions()) / 2)
}

fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowed = Limits::no_limits();
    allowed.max_alloc = Some(8 * limits::MAX_PIXELS);
    reader.limits(allowed);
    let decoder = reader.into_decoder().map_err(|error| explain(format, &error))?;
    limits::check_size(decoder.dimensions(), bytes.len())?;
    Ok(decoder)
}

fn explain(format: ImageFormat, error: &ImageError) -> Error {
    let name = format!("{format:?}").to_uppercase();
    match error {
        ImageError::Unsupported(detail) => {
            Error::new(format!("this kind of {name} file cannot be read ({detail}); save it as a PNG or JPEG"))
        }
        ImageError::Limits(_) => Error::new(format!("the {name} picture is over the limit of size; scale it down")),
        _ => damaged(&name, error),
    }
}
