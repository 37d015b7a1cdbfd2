//! The answer key: pages as pictures, with their routes on them, in one PDF.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::RgbImage;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};

use super::encode::{encode_jpeg, failed};
use super::{Look, Scene, View};
use crate::Error;
use crate::picture::Picture;

/// The longer side of A4, for a picture that has no size on paper.
const SIDE_PT: f32 = 842.0;
/// A drawing deflates to less than this share of its bytes. A scan does not, and is better as a JPEG.
const DEFLATED_SHARE: f32 = 0.06;

/// One page, compressed, so that a whole book fits in memory.
pub struct Sheet {
    size_px: (u32, u32),
    size_pt: (f32, f32),
    filter: Filter,
    data: Vec<u8>,
}

impl Sheet {
    /// The mazes share a page, and there is at least one.
    pub fn of_mazes(scenes: &[Scene], look: &Look) -> Result<Self, Error> {
        let drawn = super::picture(scenes, &Look { view: View::Original, ..look.clone() })?;
        Self::new(&drawn, scenes[0].photo.as_ref().map(|photo| photo.picture))
    }

    /// A page with nothing to add.
    pub fn of_picture(picture: &Picture) -> Result<Self, Error> {
        Self::new(picture.view(0)?, Some(picture))
    }

    fn new(pixels: &RgbImage, source: Option<&Picture>) -> Result<Self, Error> {
        let size_px @ (width, height) = pixels.dimensions();
        let scale = SIDE_PT / width.max(height) as f32;
        let size_pt = source.and_then(|source| source.origin().size_pt);
        let deflated = source.is_none_or(Picture::is_lossless).then(|| deflate(pixels)).transpose()?;
        let (filter, data) = match deflated.filter(|data| (data.len() as f32) < DEFLATED_SHARE * pixels.len() as f32) {
            Some(data) => (Filter::FlateDecode, data),
            None => (Filter::DctDecode, encode_jpeg(pixels)?),
        };
        Ok(Self { size_px, size_pt: size_pt.unwrap_or((width as f32 * scale, height as f32 * scale)), filter, data })
    }

    pub fn bytes(&self) -> usize {
        self.data.len()
    }
}

fn deflate(pixels: &[u8]) -> Result<Vec<u8>, Error> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(pixels).and_then(|()| encoder.finish()).map_err(failed)
}

pub fn pdf(sheets: &[Sheet]) -> Vec<u8> {
    const PICTURE: Name = Name(b"Picture");
    let (mut file, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree) = (next.bump(), next.bump());
    let pages: Vec<Ref> = sheets.iter().map(|_| next.bump()).collect();
    file.catalog(catalog).pages(tree);
    file.pages(tree).kids(pages.iter().copied()).count(pages.len() as i32);
    for (sheet, &id) in sheets.iter().zip(&pages) {
        let (picture, drawing, (width, height)) = (next.bump(), next.bump(), sheet.size_pt);
        let mut page = file.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(drawing);
        page.resources().x_objects().pair(PICTURE, picture);
        page.finish();

        let mut pixels = file.image_xobject(picture, &sheet.data);
        pixels.width(sheet.size_px.0 as i32).height(sheet.size_px.1 as i32).bits_per_component(8).filter(sheet.filter);
        pixels.color_space().device_rgb();
        pixels.finish();

        let mut content = Content::new();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(PICTURE);
        file.stream(drawing, &content.finish());
    }
    file.finish()
}
