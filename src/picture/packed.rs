//! A picture in a form that another process can open.

use image::RgbImage;

use super::format::Format;
use super::{Indexed, Origin, Picture, Source};
use crate::Error;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct PackedPicture {
    pixels: Pixels,
    lossless: bool,
    origin: Origin,
}

#[derive(serde::Serialize, serde::Deserialize)]
enum Pixels {
    File(Vec<u8>),
    Indexed(Indexed),
}

impl PackedPicture {
    /// `encode` makes a lossless file of pixels that are kept in no smaller form.
    pub fn of(picture: &Picture, encode: fn(&RgbImage) -> Result<Vec<u8>, Error>) -> Result<Self, Error> {
        let pixels = match &picture.source {
            Source::Jpeg(jpeg) => Pixels::File(jpeg.bytes.to_vec()),
            Source::Indexed(indexed) => Pixels::Indexed(indexed.clone()),
            _ => Pixels::File(encode(picture.view(0)?)?),
        };
        Ok(Self { pixels, lossless: picture.lossless, origin: picture.origin })
    }

    pub fn unpack(self) -> Result<Picture<'static>, Error> {
        let picture = match self.pixels {
            Pixels::File(bytes) => Picture::open(&bytes, Format::of(&bytes))?,
            Pixels::Indexed(indexed) => Picture::from_indexed(indexed),
        };
        Ok(Picture { lossless: self.lossless, origin: self.origin, ..picture })
    }
}
