//! TIFF, one page at a time.

mod fax;
mod page_reader;
mod samples;
#[cfg(test)]
mod tests;

use image::DynamicImage;
use image::metadata::Orientation;
use tiff::TiffError;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use super::{NumberedPages, Picture, cut_short, damaged, limits, unreadable_kind};
use crate::Error;
use page_reader::PageReader;

/// Bits of the subfile type: a thumbnail, and a mask for another picture.
const NOT_A_PAGE: u32 = 0b101;
/// Values of the compression tag.
const JPEG: u32 = 7;
/// Values of the photometric tag.
const WHITE_IS_ZERO: u32 = 0;
const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u32 = 3;

/// A decoder at one page.
struct Page<'a> {
    bytes: &'a [u8],
    decoder: Decoder<PageReader<'a>>,
    size: (u32, u32),
    /// As the file has it. The decoder is told that a palette's indices are grays.
    photometric: u32,
}

pub fn pages(bytes: &[u8]) -> NumberedPages<'_> {
    super::numbered(directories(bytes).map(|found| found.into_iter().map(|at| Page::open(bytes, at)?.decode())))
}

/// The pixels and the bytes of the page that needs the most.
pub fn cost(bytes: &[u8]) -> Result<limits::Cost, Error> {
    let of_page = |at| {
        let mut page = Page::open(bytes, at)?;
        let bits = u64::from(page.tag(Tag::SamplesPerPixel, 1)) * u64::from(page.bits());
        Ok(limits::Cost::of(page.size, bits.div_ceil(8) + 4))
    };
    let costs: Result<Vec<_>, Error> = directories(bytes)?.into_iter().map(of_page).collect();
    Ok(costs?.into_iter().max().unwrap_or_default())
}

/// Where each page's directory lies. A file of nothing but thumbnails has the first as its page.
fn directories(bytes: &[u8]) -> Result<Vec<u64>, Error> {
    limits::check_file(bytes)?;
    let mut decoder = Decoder::new(PageReader::new(bytes)).map_err(explain)?;
    let (mut next, mut seen, mut pages) = (decoder.ifd_pointer(), Vec::new(), Vec::new());
    while let Some(pointer) = next.filter(|pointer| !seen.contains(&pointer.0)) {
        let directory = decoder.read_directory(pointer).map_err(explain)?;
        let kind = decoder.read_directory_tags(&directory).get_tag_u32(Tag::NewSubfileType).unwrap_or(0);
        pages.extend((kind & NOT_A_PAGE == 0).then_some(pointer.0));
        seen.push(pointer.0);
        // Each page may have a thumbnail.
        limits::check_pages("TIFF", pages.len().max(seen.len() / 2))?;
        next = directory.next();
    }
    Ok(if pages.is_empty() { seen.into_iter().take(1).collect() } else { pages })
}

impl<'a> Page<'a> {
    fn open(bytes: &'a [u8], directory: u64) -> Result<Self, Error> {
        let reader = PageReader::new(bytes).starting_at(directory);
        let mut decoder = Decoder::new(reader.clone()).map_err(explain)?;
        let photometric = decoder.get_tag_u32(Tag::PhotometricInterpretation).map_err(explain)?;
        if photometric == PALETTE {
            let as_gray = reader.with_short(directory, Tag::PhotometricInterpretation, BLACK_IS_ZERO);
            decoder = Decoder::new(as_gray).map_err(explain)?;
        }
        let size = decoder.dimensions().map_err(explain)?;
        limits::check_size(size, bytes.len())?;
        let mut allowed = Limits::default();
        allowed.decoding_buffer_size = limits::MAX_DECODED_BYTES as usize;
        allowed.intermediate_buffer_size = limits::MAX_FILE_BYTES as usize;
        Ok(Self { bytes, decoder: decoder.with_limits(allowed), size, photometric })
    }

    fn tag(&mut self, tag: Tag, default: u32) -> u32 {
        self.decoder.get_tag_u32(tag).unwrap_or(default)
    }

    /// Of one sample.
    fn bits(&mut self) -> u8 {
        let bits = self.decoder.find_tag_unsigned_vec(Tag::BitsPerSample).ok().flatten();
        bits.and_then(|bits| bits.first().copied()).unwrap_or(1)
    }

    fn is_low_bit_first(&mut self) -> bool {
        self.tag(Tag::FillOrder, 1) == 2
    }

    fn decode(mut self) -> Result<Picture<'static>, Error> {
        let orientation = self.tag(Tag::Orientation, 1).try_into().ok().and_then(Orientation::from_exif);
        let lossless = self.tag(Tag::Compression, 1) != JPEG;
        let stored = match fax::read(&mut self)? {
            Some(indexed) => Picture::from_indexed(indexed),
            None => samples::read(self)?,
        };
        let upright = match orientation {
            None | Some(Orientation::NoTransforms) => stored,
            Some(orientation) => {
                let mut pixels = DynamicImage::from(stored.into_rgb()?);
                pixels.apply_orientation(orientation);
                Picture::from_rgb(pixels.into_rgb8())
            }
        };
        Ok(Picture { lossless, ..upright })
    }
}

fn explain(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(detail) => unreadable_kind("TIFF", detail),
        TiffError::LimitsExceeded => Error::new("the TIFF picture is over the limit of size; scale it down"),
        TiffError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => cut_short("TIFF"),
        _ => damaged("TIFF", error),
    }
}
