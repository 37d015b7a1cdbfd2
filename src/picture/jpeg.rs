//! JPEG, decoded at the reduced scale that is asked for.

use std::borrow::Cow;

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::{DecoderOptions, JpegScale};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;

use super::{Cost, cut_short, damaged, limits, orientation, unreadable_kind};
use crate::Error;

/// The decoder's scale for each level.
const SCALES: [Option<JpegScale>; 4] = [None, Some(JpegScale::Half), Some(JpegScale::Quarter), Some(JpegScale::Eighth)];
const END_MARKER: [u8; 2] = [0xFF, 0xD9];
/// Each block of 64 pixels takes at least one bit.
const MAX_PIXELS_PER_BYTE: u64 = 8 * 64;

/// A JPEG of which only the header has been read.
pub struct Jpeg<'a> {
    pub bytes: Cow<'a, [u8]>,
    stored_size: (u32, u32),
    orientation: Orientation,
    keeps_coefficients: bool,
    can_scale: bool,
}

impl<'a> Jpeg<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let decoder = read_header(bytes).map_err(explain)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        let stored_size = (width as u32, height as u32);
        limits::check_size(stored_size, bytes.len())?;
        if limits::pixels(stored_size) > bytes.len() as u64 * MAX_PIXELS_PER_BYTE {
            return Err(cut_short("JPEG"));
        }
        // The decoder keeps the last EXIF block, and viewers go by the first.
        let orientation =
            decoder.exif().and_then(|last| orientation::of_file(bytes).or_else(|| orientation::of_block(last)));
        Ok(Self {
            bytes: bytes.into(),
            stored_size,
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            keeps_coefficients: decoder.buffers_all_coefficients() == Some(true),
            can_scale: decoder.scaled_dimensions(JpegScale::Half).is_some(),
        })
    }

    pub fn into_owned(self) -> Jpeg<'static> {
        let Self { bytes, stored_size, orientation, keeps_coefficients, can_scale } = self;
        Jpeg { bytes: bytes.into_owned().into(), stored_size, orientation, keeps_coefficients, can_scale }
    }

    /// The size when upright.
    pub fn size(&self) -> (u32, u32) {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let (width, height) = self.stored_size;
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (height, width),
            _ => (width, height),
        }
    }

    /// The highest level that `decode` takes.
    pub fn top_level(&self) -> u32 {
        if self.can_scale { SCALES.len() as u32 - 1 } else { 0 }
    }

    /// The views take up to four bytes a pixel, and a progressive file's coefficients up to six more. The file is kept.
    pub fn cost(&self) -> Cost {
        let cost = Cost::of(self.stored_size, if self.keeps_coefficients { 10 } else { 4 });
        Cost { memory: cost.memory + self.bytes.len() as u64, ..cost }
    }

    pub fn decode(&self, level: u32) -> Result<RgbImage, Error> {
        let (width, height) = (self.stored_size.0.div_ceil(1 << level), self.stored_size.1.div_ceil(1 << level));
        let stored = RgbImage::from_raw(width, height, self.pixels(level).map_err(explain)?);
        let mut picture = DynamicImage::from(stored.ok_or_else(|| damaged("JPEG", "its colours are not known"))?);
        picture.apply_orientation(self.orientation);
        Ok(picture.into_rgb8())
    }

    fn pixels(&self, level: u32) -> Result<Vec<u8>, DecodeErrors> {
        let scale = SCALES[level as usize];
        read_pixels(&self.bytes, scale).or_else(|error| match error.is_recoverable_eof() {
            true => self.read_unended(scale).ok_or(error),
            false => Err(error),
        })
    }

    /// The pixels of a file that lacks its end marker and nothing else.
    fn read_unended(&self, scale: Option<JpegScale>) -> Option<Vec<u8>> {
        let data = self.bytes.strip_suffix(&END_MARKER[..1]).unwrap_or(&self.bytes);
        let read = |filler: &[u8], scale| read_pixels(&[data, filler, &END_MARKER].concat(), scale).ok();
        // The decoder lets a marker end a progressive scan early. Only a whole scan ignores what is put before it.
        let is_whole = !self.keeps_coefficients || read(&[], None)? == read(&[0x55; 64], None)?;
        read(&[], scale).filter(|_| is_whole)
    }
}

fn options() -> DecoderOptions {
    DecoderOptions::default()
        .set_max_width(limits::MAX_SIDE_PX as usize)
        .set_max_height(limits::MAX_SIDE_PX as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB)
}

/// Headers are read leniently, because cameras and editors leave stray bytes between them.
fn read_header(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>, DecodeErrors> {
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options().set_strict_mode(false));
    decoder.decode_headers()?;
    Ok(decoder)
}

/// Pixels are read strictly, because otherwise whatever is missing comes out gray.
fn read_pixels(bytes: &[u8], scale: Option<JpegScale>) -> Result<Vec<u8>, DecodeErrors> {
    let mut decoder = read_header(bytes)?;
    decoder.set_options(options().set_strict_mode(true).jpeg_set_scale(scale));
    decoder.decode()
}

/// Whether a JPEG whose header is sound has pixels that are missing or garbled.
#[cfg(feature = "pdf")]
pub fn is_damaged(bytes: &[u8]) -> bool {
    Jpeg::open(bytes).is_ok_and(|jpeg| jpeg.pixels(jpeg.top_level()).is_err_and(|error| !is_unsupported(&error)))
}

/// The decoder has a kind of error for this, but tells of some cases only in words.
fn is_unsupported(error: &DecodeErrors) -> bool {
    let words = error.to_string().to_lowercase();
    matches!(error, DecodeErrors::Unsupported(_)) || words.contains("unsupported") || words.contains("not supported")
}

fn explain(error: DecodeErrors) -> Error {
    match error {
        _ if error.is_recoverable_eof() => cut_short("JPEG"),
        _ if is_unsupported(&error) => unreadable_kind("JPEG", error.to_string().trim()),
        _ => damaged("JPEG", error),
    }
}
