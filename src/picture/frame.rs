//! Pixels as a camera or another library holds them.

use std::borrow::Cow;
use std::fmt;

use image::{RgbImage, RgbaImage};

use super::{backdrop, limits};
use crate::Error;
use crate::raster::{Rows, shrink};

/// So many rows and columns are sampled to tell a drawing from a photo.
const SAMPLED_LINES: usize = 13;

/// The bytes of a pixel, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channels {
    /// One byte, from black to white.
    Gray,
    /// Red, green and blue.
    Rgb,
    /// Blue, green and red, as OpenCV has them.
    Bgr,
    /// With alpha, which is ignored where it is the same throughout.
    Rgba,
    /// The same, with blue first.
    Bgra,
}

impl Channels {
    fn bytes(self) -> usize {
        [1, 3, 3, 4, 4][self as usize]
    }
}

/// A picture's pixels, in rows from the top. It borrows a slice, or takes a `Vec`.
#[derive(Clone)]
pub struct Frame<'a> {
    bytes: Cow<'a, [u8]>,
    width: u32,
    height: u32,
    channels: Channels,
    stride: usize,
}

impl<'a> Frame<'a> {
    /// The highest level that it is shrunk to in one pass.
    pub(crate) const TOP_LEVEL: u32 = 4;

    /// A frame whose rows follow each other without a gap.
    ///
    /// # Errors
    /// Where `bytes` does not hold exactly `width × height` pixels, or they are none or too many.
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>, width: u32, height: u32, channels: Channels) -> Result<Self, Error> {
        let (bytes, stride) = (bytes.into(), (width as usize).saturating_mul(channels.bytes()));
        if bytes.len() != stride.saturating_mul(height as usize) {
            let cause = format!("{} bytes are not {width}x{height} {channels:?} pixels", bytes.len());
            return Err(Error::new(format!("{cause}; check the size and the channels, or give the rows' stride")));
        }
        Self::with_stride(bytes, width, height, channels, stride)
    }

    /// A frame whose rows begin `stride` bytes apart. The last row needs no padding.
    ///
    /// # Errors
    /// Where the rows overlap or run past the end of `bytes`, or the pixels are none or too many.
    pub fn with_stride(
        bytes: impl Into<Cow<'a, [u8]>>,
        width: u32,
        height: u32,
        channels: Channels,
        stride: usize,
    ) -> Result<Self, Error> {
        check_frame_size(width, height)?;
        let (bytes, row) = (bytes.into(), width as usize * channels.bytes());
        if stride < row {
            return Err(Error::new(format!("a stride of {stride} is less than a row's {row} bytes; give it in bytes")));
        }
        if bytes.len() < stride.saturating_mul(height as usize - 1).saturating_add(row) {
            let cause = format!("{} bytes do not hold {height} rows that are {stride} bytes apart", bytes.len());
            return Err(Error::new(format!("{cause}; check the height and the stride")));
        }
        Ok(Self { bytes, width, height, channels, stride })
    }

    /// The number of pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The rows with no gap between them. This copies only what is borrowed or padded.
    pub fn into_bytes(self) -> Vec<u8> {
        let is_packed = self.bytes.len() == self.rows().get(0).len() * self.height as usize;
        if is_packed { self.bytes.into_owned() } else { self.rows().iter().collect::<Vec<_>>().concat() }
    }

    pub(crate) fn into_owned(self) -> Frame<'static> {
        let Self { width, height, channels, .. } = self;
        let stride = width as usize * channels.bytes();
        Frame { bytes: self.into_bytes().into(), width, height, channels, stride }
    }

    fn rows(&self) -> Rows<'_> {
        let Self { width, height, stride, .. } = *self;
        Rows { bytes: &self.bytes, size: (width, height), channels: self.channels.bytes(), stride }
    }

    /// Laid on a backdrop, as a file is. An alpha that never varies is a camera's or a screen's padding.
    pub(super) fn opaque(self) -> Self {
        let varies = |row: &[u8]| row.as_chunks::<4>().0.iter().fold(0, |any, it| any | it[3] ^ self.bytes[3]) != 0;
        if self.channels.bytes() < 4 || !self.rows().iter().any(varies) {
            return self;
        }
        let Self { width, height, channels, .. } = self;
        let mut pixels = RgbaImage::from_raw(width, height, self.into_bytes()).expect("four bytes a pixel");
        if channels == Channels::Bgra {
            pixels.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Self::of_rgb(backdrop::flatten(pixels))
    }

    /// Whether two exact colours make up most of it, which a sensor's noise does not allow.
    pub(super) fn is_drawing(&self) -> bool {
        let (rows, size) = (self.rows(), self.channels.bytes());
        let spaced = |length: u32| (0..SAMPLED_LINES).map(move |i| (2 * i + 1) * length as usize / (2 * SAMPLED_LINES));
        let colour = |x: usize, y| rows.get(y)[x * size..][..size].iter().fold(0, |all, &it| all << 8 | u32::from(it));
        let mut colours: Vec<u32> =
            spaced(self.height).flat_map(|y| spaced(self.width).map(move |x| colour(x, y))).collect();
        colours.sort_unstable();
        let mut counts: Vec<usize> = colours.chunk_by(u32::eq).map(<[u32]>::len).collect();
        counts.sort_unstable();
        2 * counts.iter().rev().take(2).sum::<usize>() > colours.len()
    }

    /// Halved `level` times, in one pass.
    pub(super) fn to_rgb(&self, level: u32) -> RgbImage {
        shrink(self.rows(), level, self.is_blue_first())
    }

    /// One row of that.
    pub(crate) fn row_to_rgb(&self, level: u32, y: u32) -> RgbImage {
        let (top, rows) = (y << level, self.rows());
        let size = (self.width, (self.height - top).min(1 << level));
        shrink(Rows { bytes: &rows.bytes[top as usize * self.stride..], size, ..rows }, level, self.is_blue_first())
    }

    fn is_blue_first(&self) -> bool {
        matches!(self.channels, Channels::Bgr | Channels::Bgra)
    }

    pub(crate) fn of_rgb(pixels: RgbImage) -> Self {
        let (width, height) = pixels.dimensions();
        Self { bytes: pixels.into_raw().into(), width, height, channels: Channels::Rgb, stride: 3 * width as usize }
    }
}

/// Refuses a frame that is empty or too large.
pub fn check_frame_size(width: u32, height: u32) -> Result<(), Error> {
    if width == 0 || height == 0 {
        return Err(Error::new(format!("a frame of {width}x{height} pixels is empty; check that the camera gave one")));
    }
    limits::check_size((width, height), limits::MAX_FILE_BYTES as usize)
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Frame({}x{} {:?}, stride {})", self.width, self.height, self.channels, self.stride)
    }
}
