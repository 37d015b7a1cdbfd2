//! GIF, BMP, WebP, Netpbm and full-colour PNG, which are decoded whole.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::{Cost, backdrop, damaged, limits, orientation, unreadable_kind};
use crate::Error;

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, Error> {
    let mut decoder = open(bytes, format)?;
    let block = decoder.exif_metadata().ok().flatten();
    let orientation = block.map_or_else(|| orientation::of_file(bytes), |block| orientation::of_block(&block));
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| explain(format, &error))?;
    orientation.into_iter().for_each(|orientation| picture.apply_orientation(orientation));
    Ok(if picture.color().has_alpha() { backdrop::flatten(picture.into_rgba8()) } else { picture.into_rgb8() })
}

pub fn cost(bytes: &[u8], format: ImageFormat) -> Result<Cost, Error> {
    let decoded_bytes = |decoder: &dyn ImageDecoder| u64::from(decoder.color_type().bytes_per_pixel());
    open(bytes, format)
        .map(|decoder| Cost::of(decoder.dimensions(), decoded_bytes(&decoder) + limits::RGBA_AND_VIEWS_BYTES / 2))
}

fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowed = Limits::no_limits();
    allowed.max_alloc = Some(limits::MAX_DECODED_BYTES);
    reader.limits(allowed);
    let decoder = reader.into_decoder().map_err(|error| explain(format, &error))?;
    limits::check_size(decoder.dimensions(), bytes.len())?;
    Ok(decoder)
}

fn explain(format: ImageFormat, error: &ImageError) -> Error {
    let name = format!("{format:?}").to_uppercase();
    match error {
        ImageError::Unsupported(detail) => unreadable_kind(&name, detail),
        ImageError::Limits(_) => Error::new(format!("the {name} picture is over the limit of size; scale it down")),
        _ => damaged(&name, error),
    }
}
