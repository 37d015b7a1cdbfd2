//! A page's samples, in any of TIFF's colour models, as a picture.

use image::{RgbImage, RgbaImage};
use tiff::ColorType;
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::{JPEG, PALETTE, Page, explain};
use crate::Error;
use crate::picture::{Indexed, Picture, backdrop, unreadable_kind};

/// Values of the extra samples tag.
const PREMULTIPLIED_ALPHA: u16 = 1;
const PLAIN_ALPHA: u16 = 2;

pub fn read(mut page: Page) -> Result<Picture<'static>, Error> {
    let colour = page.decoder.colortype().map_err(explain)?;
    let extras = page.decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(explain)?;
    let extra = extras.and_then(|extras| extras.first().copied());
    let map = (page.photometric == PALETTE).then(|| page.decoder.get_tag_u16_vec(Tag::ColorMap));
    let map = map.transpose().map_err(explain)?;
    page.decoder.inner().reverses_bits = page.is_low_bit_first() && page.tag(Tag::Compression, 1) != JPEG;
    let mut decoded = DecodingResult::U8(Vec::new());
    let layout = page.decoder.read_image_to_buffer(&mut decoded).map_err(explain)?;
    if decoded.as_buffer(0).byte_len() < layout.complete_len {
        return Err(explain(tiff::TiffError::LimitsExceeded));
    }
    let unsupported = || unreadable_kind("TIFF", format_args!("its pixels are {colour:?}"));
    let samples = match (colour, decoded) {
        (ColorType::Gray(bits @ (1 | 2 | 4 | 8)), DecodingResult::U8(packed)) => {
            let colours = map.map_or_else(|| Indexed::grays(bits), |map| palette(&map));
            return Ok(Picture::from_indexed(Indexed::new(page.size, bits, colours, packed)));
        }
        (_, DecodingResult::U8(samples)) if colour.bit_depth() == 8 => samples,
        (_, DecodingResult::U16(samples)) if map.is_none() => samples.iter().map(|&deep| (deep >> 8) as u8).collect(),
        (_, DecodingResult::U32(samples)) => samples.iter().map(|&deep| (deep >> 24) as u8).collect(),
        (_, DecodingResult::F32(samples)) => samples.iter().map(|&share| (255.0 * share).round() as u8).collect(),
        _ => return Err(unsupported()),
    };
    let samples = Samples { samples, size: page.size, is_planar: layout.planes > 1, map: map.as_deref().map(palette) };
    samples.into_rgb(colour, extra).map(Picture::from_rgb).ok_or_else(unsupported)
}

/// A colour map has all the reds, then the greens, then the blues. Some writers give them in 8 bits, not 16.
fn palette(map: &[u16]) -> Vec<[u8; 4]> {
    let (count, shift) = (map.len() / 3, if map.iter().any(|&level| level > 255) { 8 } else { 0 });
    let level = |index: usize| (map[index] >> shift) as u8;
    (0..count).map(|index| [level(index), level(count + index), level(2 * count + index), 255]).collect()
}

/// Takes the first four samples of a pixel.
type ToRgb = fn([u8; 4]) -> [u8; 3];

/// A byte for each sample.
struct Samples {
    samples: Vec<u8>,
    size: (u32, u32),
    is_planar: bool,
    map: Option<Vec<[u8; 4]>>,
}

impl Samples {
    /// `extra` is what the first sample after the colour's means.
    fn into_rgb(self, colour: ColorType, extra: Option<u16>) -> Option<RgbImage> {
        let Self { samples, size: (width, height), is_planar, map } = self;
        let has_alpha = matches!(extra, Some(PREMULTIPLIED_ALPHA | PLAIN_ALPHA));
        let (to_rgb, alpha): (ToRgb, _) = match colour {
            ColorType::RGB(_) if !is_planar => return RgbImage::from_raw(width, height, samples),
            ColorType::RGB(_) => (|[r, g, b, _]| [r, g, b], None),
            ColorType::RGBA(_) => (|[r, g, b, _]| [r, g, b], Some(3)),
            ColorType::Gray(_) | ColorType::Multiband { .. } => (|[gray, ..]| [gray; 3], has_alpha.then_some(1)),
            ColorType::CMYK(_) => (from_cmyk, None),
            ColorType::CMYKA(_) => (from_cmyk, Some(4)),
            ColorType::YCbCr(_) => (from_ycbcr, None),
            _ => return None,
        };
        let (pixels, bands) = (width as usize * height as usize, usize::from(colour.num_samples()));
        let (pixel_step, band_step) = if is_planar { (1, pixels) } else { (bands, 1) };
        let rgba = |pixel: usize| {
            let band = |band: usize| samples[pixel * pixel_step + band.min(bands - 1) * band_step];
            let mapped = map.as_ref().and_then(|map| map.get(usize::from(band(0))));
            let (rgb, alpha) =
                (mapped.map_or(to_rgb([0, 1, 2, 3].map(band)), |&[r, g, b, _]| [r, g, b]), alpha.map_or(255, band));
            let [r, g, b] =
                if extra == Some(PREMULTIPLIED_ALPHA) { rgb.map(|level| divided(level, alpha)) } else { rgb };
            [r, g, b, alpha]
        };
        let rgba = (samples.len() >= pixels * bands).then(|| (0..pixels).flat_map(rgba).collect())?;
        RgbaImage::from_raw(width, height, rgba).map(backdrop::flatten)
    }
}

fn divided(level: u8, alpha: u8) -> u8 {
    (255 * u16::from(level) / u16::from(alpha.max(1))).min(255) as u8
}

fn from_cmyk([cyan, magenta, yellow, black]: [u8; 4]) -> [u8; 3] {
    [cyan, magenta, yellow].map(|ink| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8)
}

/// By the coefficients of ITU-R BT.601, which are TIFF's default and JPEG's.
fn from_ycbcr([luma, blue, red, _]: [u8; 4]) -> [u8; 3] {
    let (blue, red) = (f32::from(blue) - 128.0, f32::from(red) - 128.0);
    [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue].map(|tint| (f32::from(luma) + tint + 0.5) as u8)
}
