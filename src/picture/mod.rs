//! Loading: a file's bytes to upright, opaque pixels, decoded no larger than they are needed.

mod backdrop;
mod bitmap;
mod format;
mod frame;
#[cfg(feature = "heic")]
mod heic;
mod indexed;
mod jpeg;
mod limits;
mod orientation;
mod origin;
mod packed;
#[cfg(feature = "pdf")]
mod pdf;
mod png;
#[cfg(feature = "svg")]
mod svg;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tiff;

use std::sync::OnceLock;

use image::{ImageFormat, RgbImage};

pub use self::limits::{Cost, MAX_FILE_BYTES};
use crate::Error;
use crate::raster::halve;
use format::Format;
pub use frame::{Channels, Frame, check_frame_size};
pub use indexed::Indexed;
use jpeg::Jpeg;
pub use origin::Origin;
pub use packed::PackedPicture;

/// Halving this often leaves a pixel or two of the longest side allowed.
const TOP_LEVEL: u32 = 15;

/// One picture, or one page of a document. Only that of a frame borrows anything.
pub struct Picture<'a> {
    source: Source<'a>,
    size: (u32, u32),
    lossless: bool,
    origin: Origin,
    views: [OnceLock<RgbImage>; TOP_LEVEL as usize + 1],
}

/// Where a view comes from when no larger one is in hand.
enum Source<'a> {
    /// The full-size view is always in hand.
    Decoded,
    Jpeg(Jpeg<'static>),
    Frame(Frame<'a>),
    /// Only the view at this level was kept.
    Thumbnail(u32),
    Indexed(Indexed),
}

/// Each page's number, in a format that has pages, and its picture.
type NumberedPages<'a> = Box<dyn Iterator<Item = (Option<u32>, Result<Picture<'static>, Error>)> + 'a>;

impl Picture<'static> {
    /// Whether the bytes begin as a picture or a document does, rather than as a maze file.
    pub fn is_picture(bytes: &[u8]) -> bool {
        Format::of(bytes).is_some()
    }

    /// The file's pages, each opened only when it is asked for. Most files have one.
    pub fn pages(bytes: &[u8]) -> Box<dyn Iterator<Item = Result<Self, Error>> + '_> {
        Box::new(Self::numbered_pages(bytes).map(|(_, picture)| picture))
    }

    /// The same with their numbers, so that a page that cannot be opened can be named.
    pub fn numbered_pages(bytes: &[u8]) -> NumberedPages<'_> {
        match Format::of(bytes) {
            #[cfg(feature = "pdf")]
            Some(Format::Pdf) => pdf::pages(bytes),
            Some(Format::Tiff) => tiff::pages(bytes),
            format => Box::new(std::iter::once_with(move || (None, Self::open(bytes, format)))),
        }
    }

    /// Roughly the most bytes that reading this file will hold at once, judged from its header.
    pub fn memory_needed(bytes: &[u8]) -> u64 {
        bytes.len() as u64 + Self::cost(bytes).unwrap_or_default().memory
    }

    /// What the file's largest page takes, judged from its header.
    pub fn cost(bytes: &[u8]) -> Result<Cost, Error> {
        match Format::of(bytes) {
            Some(Format::Jpeg) => Jpeg::open(bytes).map(|jpeg| jpeg.cost()),
            Some(Format::Png) => png::cost(bytes),
            Some(Format::Tiff) => tiff::cost(bytes),
            Some(Format::Bitmap(format)) => bitmap::cost(bytes, format),
            #[cfg(feature = "heic")]
            Some(Format::Heic) => heic::size(bytes).map(|size| Cost::of(size, limits::RGBA_AND_VIEWS_BYTES)),
            Some(Format::Svg | Format::Pdf) => Ok(limits::DRAWING),
            _ => Ok(Cost::default()),
        }
    }

    fn open(bytes: &[u8], format: Option<Format>) -> Result<Self, Error> {
        limits::check_file(bytes)?;
        let picture = match format {
            Some(Format::Jpeg) => {
                Jpeg::open(bytes).map(|jpeg| Self::new(jpeg.size(), Source::Jpeg(jpeg.into_owned())))?
            }
            Some(Format::Png) => match png::read_indexed(bytes)? {
                Some(indexed) => Self::from_indexed(indexed),
                None => Self::from_rgb(bitmap::decode(bytes, ImageFormat::Png)?),
            },
            Some(Format::Bitmap(format)) => Self::from_rgb(bitmap::decode(bytes, format)?),
            #[cfg(feature = "heic")]
            Some(Format::Heic) => Self::from_rgb(heic::decode(bytes)?),
            #[cfg(feature = "svg")]
            Some(Format::Svg) => svg::draw(bytes)?,
            Some(format) => return Err(format.unsupported()),
            None => return Err(Error::new(format!("this is not a picture; use {}", format::READABLE))),
        };
        Ok(Self { lossless: format.is_some_and(|format| format.is_lossless(bytes)), ..picture })
    }
}

impl<'a> Picture<'a> {
    fn new(size: (u32, u32), source: Source<'a>) -> Self {
        Self { source, size, lossless: true, origin: Origin::default(), views: Default::default() }
    }

    fn from_indexed(indexed: Indexed) -> Self {
        Self::new((indexed.width, indexed.height), Source::Indexed(indexed))
    }

    fn into_rgb(mut self) -> Result<RgbImage, Error> {
        self.view(0)?;
        Ok(self.views[0].take().expect("a view is kept"))
    }

    /// A picture whose pixels are already in hand.
    pub fn from_rgb(full: RgbImage) -> Self {
        let picture = Self::new(full.dimensions(), Source::Decoded);
        picture.views[0].get_or_init(|| full);
        picture
    }

    /// A camera's frame, or a drawing that has come as pixels.
    pub fn from_frame(frame: Frame<'a>) -> Self {
        let frame = frame.opaque();
        Self { lossless: frame.is_drawing(), ..Self::new((frame.width(), frame.height()), Source::Frame(frame)) }
    }

    /// The width and height of the upright picture at full size.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Whether the file's format keeps every pixel exactly.
    pub fn is_lossless(&self) -> bool {
        self.lossless
    }

    /// What the file says of the picture, beyond its pixels.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The pixels as palette indices: for a palette or gray PNG or TIFF, and a huge PNG of few colours.
    pub fn indexed(&self) -> Option<&Indexed> {
        match &self.source {
            Source::Indexed(indexed) => Some(indexed),
            _ => None,
        }
    }

    /// The pixels as they came, if that was as a frame.
    pub(crate) fn frame(&self) -> Option<&Frame<'a>> {
        if let Source::Frame(frame) = &self.source { Some(frame) } else { None }
    }

    /// The highest level whose longer side still has `side_px` pixels, or 0.
    pub fn level_for(&self, side_px: u32) -> u32 {
        (self.size.0.max(self.size.1) / side_px.max(1)).max(1).ilog2().min(TOP_LEVEL)
    }

    /// The picture halved `level` times, rounding up. It is made from a larger view where there is one, and kept.
    pub fn view(&self, level: u32) -> Result<&RgbImage, Error> {
        let slot = &self.views[level as usize];
        if let Some(view) = slot.get() {
            return Ok(view);
        }
        let has_larger = self.largest_view().is_some_and(|(largest, _)| largest < level);
        let view = match &self.source {
            Source::Jpeg(jpeg) if !has_larger && level <= jpeg.top_level() => jpeg.decode(level)?,
            Source::Indexed(indexed) if !has_larger && level <= indexed::TOP_LEVEL => indexed.to_rgb(level),
            Source::Frame(frame) if level <= Frame::TOP_LEVEL => frame.to_rgb(level),
            &Source::Thumbnail(kept) if level < kept => self.enlarged(kept, level)?,
            _ => halve(self.view(level - 1)?),
        };
        Ok(slot.get_or_init(|| view))
    }

    /// The largest view that costs nothing more, and its level.
    pub fn largest_view(&self) -> Option<(u32, &RgbImage)> {
        (0..).zip(&self.views).find_map(|(level, view)| Some((level, view.get()?)))
    }
}

/// A document's pages, numbered from 1, or the one error of a document that cannot be opened.
fn numbered<'a>(pages: Result<impl Iterator<Item = Result<Picture<'static>, Error>> + 'a, Error>) -> NumberedPages<'a> {
    let with_page = |picture: Picture<'static>, page| Picture { origin: Origin { page, ..picture.origin }, ..picture };
    match pages {
        Ok(pages) => {
            Box::new((1..).map(Some).zip(pages).map(move |(page, it)| (page, it.map(|it| with_page(it, page)))))
        }
        Err(error) => Box::new(std::iter::once((None, Err(error)))),
    }
}

/// The error for a valid file that uses a part of its format that no decoder here has.
fn unreadable_kind(format: &str, detail: impl std::fmt::Display) -> Error {
    Error::new(format!("this kind of {format} file cannot be read ({detail}); save it as a PNG or an ordinary JPEG"))
}

/// The error for a file that its decoder cannot make sense of.
fn damaged(format: &str, detail: impl std::fmt::Display) -> Error {
    let detail = detail.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    Error::new(format!("the {format} file is damaged or cut short ({detail}); copy or save it again"))
}

/// The error for a file that ends before its picture does.
fn cut_short(format: &str) -> Error {
    Error::new(format!("the {format} file is cut short; copy or download it again"))
}
