//! How large an input may be. Every check here needs only the header.

use crate::Error;

/// Holds a 15,001² maze as an uncompressed BMP.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// Above a 200 MP photo and a 15,001² maze.
pub const MAX_PIXELS: u64 = 250_000_000;
pub const MAX_SIDE_PX: u32 = 65_535;

/// A picture smaller than this is cheap enough to try, however small its file.
const CHEAP_PIXELS: u64 = 64_000_000;
/// A little more than a blank 1-bit PNG manages. A file that claims more holds no maze.
const MAX_PIXELS_PER_BYTE: u64 = 8_300;

/// Holds the most pixels at 16 bits a sample, with alpha.
pub const MAX_DECODED_BYTES: u64 = 8 * MAX_PIXELS;
/// Above any puzzle book.
const MAX_PAGES: usize = 1000;

/// A pixel of a picture that is decoded whole: RGBA, and then RGB and its smaller views.
pub const RGBA_AND_VIEWS_BYTES: u64 = 8;
/// A typical SVG or PDF page; their sizes are not known before they are parsed.
pub const DRAWING: Cost = Cost { memory: 96 << 20, pixels: 9_000_000 };

/// What it takes to read a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// In bytes.
    pub memory: u64,
    pub pixels: u64,
}

impl Cost {
    pub(super) fn of(size: (u32, u32), bytes_a_pixel: u64) -> Self {
        Self { memory: pixels(size) * bytes_a_pixel, pixels: pixels(size) }
    }
}

pub fn check_pages(format: &str, pages: usize) -> Result<(), Error> {
    if pages > MAX_PAGES {
        return Err(Error::new(format!("the {format} is over the limit of {MAX_PAGES} pages; split it")));
    }
    Ok(())
}

pub fn check_file(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::new(format!("the file is over the limit of {} MiB; scale it down", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}

/// Refuses a picture that is empty, too large, or far larger than a file of `file_bytes` can hold.
pub fn check_size((width, height): (u32, u32), file_bytes: usize) -> Result<(), Error> {
    let pixels = pixels((width, height));
    let fault = if pixels == 0 {
        "and so is empty; save it again".to_owned()
    } else if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE_PX {
        format!("over the limit of {} megapixels and {MAX_SIDE_PX} a side; scale it down", MAX_PIXELS / 1_000_000)
    } else if pixels > CHEAP_PIXELS.max(file_bytes as u64 * MAX_PIXELS_PER_BYTE) {
        format!("more than a file of {file_bytes} bytes can hold; it is cut short or blank, so save it again")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the picture is {width}x{height} pixels, {fault}")))
}

pub fn pixels((width, height): (u32, u32)) -> u64 {
    u64::from(width) * u64::from(height)
}
