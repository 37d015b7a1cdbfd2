//! Pixels to a file. Nothing of the input's metadata comes along.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::{Error, ErrorKind};

const JPEG_QUALITY: u8 = 90;

pub fn encode_png(picture: &RgbImage) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    // One fixed filter compresses a maze about as well as choosing one for each row, in less time.
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    picture.write_with_encoder(encoder).map_err(failed)?;
    Ok(bytes)
}

pub fn encode_jpeg(picture: &RgbImage) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).map_err(failed)?;
    Ok(bytes)
}

pub fn failed(error: impl std::fmt::Display) -> Error {
    Error::of(ErrorKind::Output, format!("the picture cannot be written in this format ({error}); try a PNG"))
}
