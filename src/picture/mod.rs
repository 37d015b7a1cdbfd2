//! Loading: a file's bytes to upright, opaque pixels, decoded no larger than they are needed.

use std::cell::OnceCell;

use image::{ImageDecoder, RgbImage};

use crate::Error;
use crate::raster::halve;

/// One picture, or one page of a document.
pub struct Picture<'a> {
    bytes: &'a [u8],
    size: (u32, u32),
    views: [OnceCell<RgbImage>; 16],
}

impl<'a> Picture<'a> {
    /// Whether the bytes begin as a picture or a document does, rather than as a maze file.
    pub fn is_picture(bytes: &[u8]) -> bool {
        image::guess_format(bytes).is_ok()
    }

    /// The file's pages, each opened only when it is asked for. Most files have one.
    pub fn pages(bytes: &'a [u8]) -> Box<dyn Iterator<Item = Result<Self, Error>> + 'a> {
        Box::new(std::iter::once_with(move || {
            let full = decode(bytes).map_err(|error| Error::new(error.to_string()))?;
            Ok(Self { bytes, ..Self::from_rgb(full) })
        }))
    }

    pub fn from_rgb(full: RgbImage) -> Self {
        let picture = Self { bytes: &[], size: full.dimensions(), views: Default::default() };
        picture.views[0].get_or_init(|| full);
        picture
    }

    /// The width and height of the upright picture at full size.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Whether the file's format keeps every pixel exactly.
    pub fn is_lossless(&self) -> bool {
        !self.bytes.starts_with(&[0xFF, 0xD8])
    }

    /// The highest level whose longer side still has `side_px` pixels, or 0.
    pub fn level_for(&self, side_px: u32) -> u32 {
        (self.size.0.max(self.size.1) / side_px.max(1)).max(1).ilog2().min(15)
    }

    /// The picture halved `level` times. It is made from a larger view where there is one, and kept.
    pub fn view(&self, level: u32) -> Result<&RgbImage, Error> {
        let slot = &self.views[level as usize];
        if let Some(view) = slot.get() {
            return Ok(view);
        }
        let larger = self.view(level - 1)?;
        Ok(slot.get_or_init(|| halve(larger)))
    }
}

fn decode(bytes: &[u8]) -> image::ImageResult<RgbImage> {
    let mut decoder = image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut decoded = image::DynamicImage::from_decoder(decoder)?;
    decoded.apply_orientation(orientation);
    let mut page = image::RgbaImage::from_pixel(decoded.width(), decoded.height(), image::Rgba([255; 4]));
    image::imageops::overlay(&mut page, &decoded, 0, 0);
    Ok(image::DynamicImage::from(page).into_rgb8())
}
