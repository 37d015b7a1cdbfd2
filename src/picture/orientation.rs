//! Which way up a picture was stored, by its EXIF.

use std::io::Cursor;

use exif::{Exif, In, Reader, Tag};
use image::metadata::Orientation;

/// By the first EXIF block anywhere in a JPEG, PNG or WebP file.
pub fn of_file(bytes: &[u8]) -> Option<Orientation> {
    stated(Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes)))
}

/// By a block that a decoder has found. Some writers leave JPEG's label on it.
pub fn of_block(block: &[u8]) -> Option<Orientation> {
    let block = block.strip_prefix(b"Exif\0\0").unwrap_or(block);
    stated(Reader::new().continue_on_error(true).read_raw(block.to_vec()))
}

/// Broken metadata is no reason to refuse the pixels, or to ignore the fields that are whole.
fn stated(exif: Result<Exif, exif::Error>) -> Option<Orientation> {
    let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok()?;
    Orientation::from_exif(exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)?.try_into().ok()?)
}
