//! What is kept of a frame that was only lent: enough to draw on, and to know the frame again.

use image::RgbImage;

use super::{Picture, Source};
use crate::Error;
use crate::raster::warp;

/// The first look has a view of this side in hand anyway.
const SIDE_PX: u32 = 300;

impl Picture<'_> {
    /// A picture of the same size that borrows nothing, and is blurred.
    pub(crate) fn thumbnail(&self) -> Result<Picture<'static>, Error> {
        let level = self.level_for(SIDE_PX);
        let thumbnail = Picture { lossless: self.lossless, ..Picture::new(self.size, Source::Thumbnail(level)) };
        let view = self.view(level)?.clone();
        thumbnail.views[level as usize].get_or_init(|| view);
        Ok(thumbnail)
    }

    /// Whether this is the thumbnail of `full`, as that is now.
    pub(crate) fn is_thumbnail_of(&self, full: &Picture) -> bool {
        matches!(self.source, Source::Thumbnail(level) if self.size == full.size && self.view(level) == full.view(level))
    }

    pub(super) fn enlarged(&self, kept: u32, level: u32) -> Result<RgbImage, Error> {
        let size = (self.size.0.div_ceil(1 << level), self.size.1.div_ceil(1 << level));
        Ok(warp(self.view(kept)?, size, u8::MAX, |point| point * 0.5f32.powi((kept - level) as i32)))
    }
}
