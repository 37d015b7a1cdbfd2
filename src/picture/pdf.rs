//! PDF, drawn one page at a time.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{RgbImage, RgbaImage};

use super::{Pages, Picture, backdrop, damaged, limits};
use crate::Error;

/// On A4 or Letter with margins, this gives each of 300 cells 6 pixels.
const PAGE_SIDE_PX: f32 = 3000.0;
/// Above any puzzle book.
const MAX_PAGES: usize = 1000;

pub fn pages<'a>(bytes: &[u8]) -> Pages<'a> {
    match open(bytes) {
        Ok(pdf) => Box::new((0..pdf.pages().len()).map(move |index| draw(&pdf.pages()[index]).map(Picture::from_rgb))),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

fn open(bytes: &[u8]) -> Result<Pdf, Error> {
    limits::check_file(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Error::new("the PDF is locked with a password; save a copy without one"),
        LoadPdfError::Invalid => damaged("PDF", "its pages cannot be found"),
    })?;
    match pdf.pages().len() {
        0 => Err(damaged("PDF", "it has no pages")),
        1..=MAX_PAGES => check_embedded(&pdf, bytes.len()).map(|()| pdf),
        pages => Err(Error::new(format!("the PDF has {pages} pages, over the limit of {MAX_PAGES}; split it"))),
    }
}

/// The renderer would decode an embedded picture of any size.
fn check_embedded(pdf: &Pdf, file_bytes: usize) -> Result<(), Error> {
    let streams = pdf.objects().into_iter().filter_map(|object| object.into_stream());
    let mut sizes = streams.filter_map(|stream| stream.dict().get(b"Width").zip(stream.dict().get(b"Height")));
    sizes.try_for_each(|size| limits::check_size(size, file_bytes))
}

fn draw<'a>(page: &'a Page<'a>) -> Result<RgbImage, Error> {
    let (width, height) = page.render_dimensions();
    let scale = PAGE_SIDE_PX / width.max(height);
    if !(1.0..).contains(&(width.min(height) * scale)) {
        return Err(damaged("PDF", "a page has no size"));
    }
    let settings = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings::default(),
        &settings,
    );
    let pixels = RgbaImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixmap.data_as_u8_slice().to_vec());
    Ok(backdrop::flatten(pixels.expect("a pixmap has four bytes a pixel")))
}
