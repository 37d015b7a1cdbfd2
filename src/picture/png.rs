//! PNGs of few colours, read without expanding them to RGB.

use std::io::Cursor;

use ::png::{BitDepth, ColorType, Decoder, DecodingError, Info, Reader};
use image::metadata::Orientation;

use super::{Cost, Indexed, bitmap, cut_short, damaged, limits, orientation};
use crate::Error;

/// Deflate cannot shrink anything further than this.
const MAX_COMPRESSION: u64 = 1032;
/// A full-colour PNG above this size is likely a pixel maze, and worth indexing.
const HUGE_PIXELS: u64 = 16_000_000;

type Png<'a> = Reader<Cursor<&'a [u8]>>;

/// The picture as palette indices, or none if it has to be decoded to RGB.
pub fn read_indexed(bytes: &[u8]) -> Result<Option<Indexed>, Error> {
    let mut png = open(bytes)?;
    let info = png.info();
    let (size, bits) = (info.size(), info.bit_depth as u8);
    if orientation::of_file(bytes).is_some_and(|orientation| orientation != Orientation::NoTransforms) {
        return Ok(None);
    }
    if let Some(colours) = palette(info) {
        let mut packed = vec![0; png.output_buffer_size().unwrap_or(0)];
        png.next_frame(&mut packed).map_err(explain)?;
        return Ok(Some(Indexed::new(size, bits, colours, packed)));
    }
    if limits::pixels(size) < HUGE_PIXELS || bits != 8 || info.interlaced || info.trns.is_some() {
        return Ok(None);
    }
    match info.color_type {
        ColorType::GrayscaleAlpha => index_colours(png, |[gray, alpha]| [gray, gray, gray, alpha]),
        ColorType::Rgb => index_colours(png, |[r, g, b]| [r, g, b, 255]),
        _ => index_colours(png, |rgba| rgba),
    }
}

pub fn cost(bytes: &[u8]) -> Result<Cost, Error> {
    let png = open(bytes)?;
    match palette(png.info()) {
        Some(_) => Ok(Cost::of(png.info().size(), 4)),
        None => bitmap::cost(bytes, image::ImageFormat::Png),
    }
}

fn open(bytes: &[u8]) -> Result<Png<'_>, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    limits::check_size(header.size(), bytes.len())?;
    if limits::pixels(header.size()) * header.bits_per_pixel() as u64 / 8 > bytes.len() as u64 * MAX_COMPRESSION {
        return Err(cut_short("PNG"));
    }
    decoder.read_info().map_err(explain)
}

/// The RGBA colour of each sample value, if the samples are indices or gray levels of at most a byte.
fn palette(info: &Info) -> Option<Vec<[u8; 4]>> {
    let transparency = info.trns.as_deref().unwrap_or_default();
    match (info.color_type, info.bit_depth) {
        (ColorType::Indexed, _) => {
            let alphas = transparency.iter().copied().chain(std::iter::repeat(255));
            let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0;
            Some(colours.iter().zip(alphas).map(|(&[r, g, b], alpha)| [r, g, b, alpha]).collect())
        }
        (ColorType::Grayscale, depth) if depth != BitDepth::Sixteen => {
            let mut colours = Indexed::grays(depth as u8);
            if let Some(clear) = transparency.last().and_then(|&sample| colours.get_mut(usize::from(sample))) {
                clear[3] = 0;
            }
            Some(colours)
        }
        _ => None,
    }
}

/// Reads the rows one at a time into one byte a pixel, and gives up at the 257th colour.
fn index_colours<const N: usize>(mut png: Png, rgba: impl Fn([u8; N]) -> [u8; 4]) -> Result<Option<Indexed>, Error> {
    let size = png.info().size();
    let mut indices = vec![0; limits::pixels(size) as usize];
    let mut colours: Vec<[u8; 4]> = Vec::new();
    // The index last seen with each hash: nearly always the right one, without a search.
    let mut hints = [0u8; 1 << 12];
    for out in indices.chunks_exact_mut(size.0 as usize) {
        let row = png.next_row().map_err(explain)?.ok_or_else(|| cut_short("PNG"))?;
        for (index, &pixel) in out.iter_mut().zip(row.data().as_chunks().0) {
            let colour = rgba(pixel);
            let hint = &mut hints[(u32::from_le_bytes(colour).wrapping_mul(0x9E37_79B1) >> 20) as usize];
            if colours.get(usize::from(*hint)) != Some(&colour) {
                let position = colours.iter().position(|&known| known == colour).unwrap_or(colours.len());
                let Ok(found) = u8::try_from(position) else { return Ok(None) };
                colours.resize(colours.len().max(position + 1), colour);
                *hint = found;
            }
            *index = *hint;
        }
    }
    Ok(Some(Indexed::new(size, 8, colours, indices)))
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => cut_short("PNG"),
        DecodingError::LimitsExceeded => Error::new("the PNG's metadata is over the limit of size; save it without"),
        _ => damaged("PNG", error),
    }
}
