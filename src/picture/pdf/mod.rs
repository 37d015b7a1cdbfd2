//! PDF, drawn one page at a time.

mod damage;
mod stream;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbaImage;

use super::{NumberedPages, Origin, Picture, backdrop, damaged, limits};
use crate::Error;

/// On A4 or Letter with margins, this gives each of 300 cells 6 pixels.
const PAGE_SIDE_PX: f32 = 3000.0;

pub fn pages<'a>(bytes: &[u8]) -> NumberedPages<'a> {
    super::numbered(open(bytes).map(|pdf| (0..pdf.pages().len()).map(move |index| draw(&pdf.pages()[index]))))
}

fn open(bytes: &[u8]) -> Result<Pdf, Error> {
    limits::check_file(bytes)?;
    damage::check_end(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            Error::new("the PDF is locked with a password; save a copy without one")
        }
        LoadPdfError::Decryption(cause) => {
            Error::new(format!("the PDF cannot be decrypted ({cause}); save a copy without encryption"))
        }
        LoadPdfError::Invalid => damaged("PDF", "its pages cannot be found"),
    })?;
    damage::check_page_count(&pdf)?;
    if pdf.pages().is_empty() {
        return Err(Error::new("the PDF has no pages; save it again with the maze in it"));
    }
    limits::check_pages("PDF", pdf.pages().len())?;
    check_embedded(&pdf, bytes.len())?;
    Ok(pdf)
}

/// The renderer would decode an embedded picture of any size.
fn check_embedded(pdf: &Pdf, file_bytes: usize) -> Result<(), Error> {
    let streams = pdf.objects().into_iter().filter_map(|object| object.into_stream());
    let mut sizes = streams.filter_map(|stream| stream.dict().get(b"Width").zip(stream.dict().get(b"Height")));
    sizes.try_for_each(|size| limits::check_size(size, file_bytes))
}

fn draw<'a>(page: &'a Page<'a>) -> Result<Picture<'static>, Error> {
    damage::check_page(page)?;
    let size_pt @ (width, height) = page.render_dimensions();
    let scale = PAGE_SIDE_PX / width.max(height);
    if !(1.0..).contains(&(width.min(height) * scale)) {
        return Err(Error::new("the page is too narrow to draw; save the maze on an ordinary page"));
    }
    let lacks_picture = Arc::new(AtomicBool::new(false));
    let flag = lacks_picture.clone();
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, ..InterpreterSettings::default() },
        &RenderSettings::default(),
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    if lacks_picture.load(Ordering::Relaxed) {
        return Err(Error::new(
            "a picture on the page cannot be decoded; copy the PDF again, or save the page as a PNG",
        ));
    }
    let pixels = RgbaImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixmap.data_as_u8_slice().to_vec());
    let picture = Picture::from_rgb(backdrop::flatten(pixels.expect("a pixmap has four bytes a pixel")));
    Ok(Picture { origin: Origin { size_pt: Some(size_pt), is_drawn: true, ..Origin::default() }, ..picture })
}
