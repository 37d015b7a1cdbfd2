//! A camera's frame to a reading, which keeps the frame or only its thumbnail.

use std::sync::Arc;

use super::{Options, Page, Reading, Solution, chosen, read_picture};
use crate::Error;
use crate::picture::{Frame, Picture};

/// The reading keeps the frame, so a borrowed one is copied.
pub fn read_kept(frame: Frame, options: &Options) -> Result<Reading, Error> {
    let picture = Arc::new(Picture::from_frame(frame.into_owned()));
    read(&picture, options, || Ok(picture.clone()))
}

/// The reading keeps only a thumbnail. [`with_frame`] gives it the frame again.
pub fn read_lent(frame: Frame, options: &Options) -> Result<Reading, Error> {
    let picture = Picture::from_frame(frame);
    read(&picture, options, || picture.thumbnail().map(Arc::new))
}

/// The reading of a lent frame with a copy of that frame to draw on, unless the frame has changed since.
pub fn with_frame(reading: &Reading, frame: Frame) -> Reading {
    let full = Picture::from_frame(frame.into_owned());
    let is_same = reading.picture.as_ref().is_some_and(|thumbnail| thumbnail.is_thumbnail_of(&full));
    Reading { picture: if is_same { Some(Arc::new(full)) } else { reading.picture.clone() }, ..reading.clone() }
}

/// The solution borrows the frame, and its reading keeps a thumbnail.
pub fn solve_lent<'a>(frame: Frame<'a>, options: &Options) -> Result<Solution<'a>, Error> {
    let picture = Picture::from_frame(frame);
    let reading = read(&picture, options, || picture.thumbnail().map(Arc::new))?;
    Ok(reading.solve(options)?.on_frame(picture))
}

fn read(
    picture: &Picture,
    options: &Options,
    kept: impl FnOnce() -> Result<Arc<Picture<'static>>, Error>,
) -> Result<Reading, Error> {
    options.check()?;
    let page = chosen(read_picture(picture, options), options.index).find(|page| !page.readings.is_empty());
    let page = Page { picture: Some(kept()?), ..page.expect("every picture has an answer") };
    page.into_readings().next().expect("the page has an answer")
}
