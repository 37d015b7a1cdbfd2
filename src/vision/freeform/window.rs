//! The part of the picture round a maze, at a chosen scale.

use image::{GrayImage, RgbImage};

use crate::Error;
use crate::geometry::{Homography, Point};
use crate::raster::{Bitmap, warp};
use crate::vision::planes::{Planes, scale_of};
use crate::vision::survey::Survey;
use crate::vision::threshold::mask;

/// A part of the picture, `scale` of whose pixels lie along one of the sheet's.
#[derive(Clone, Copy)]
pub struct Window {
    origin: Point,
    pub scale: f32,
    size: (u32, u32),
}

impl Window {
    /// The box is in the full picture's pixels, and `padding_px` in the window's.
    pub fn round((from, to): (Point, Point), scale: f32, padding_px: f32) -> Self {
        let origin = Point::new((from.x / scale - padding_px).floor(), (from.y / scale - padding_px).floor());
        let size = to * (1.0 / scale) - origin;
        Self {
            origin: origin * scale,
            scale,
            size: ((size.x + padding_px) as u32 + 1, (size.y + padding_px) as u32 + 1),
        }
    }

    pub fn to_picture(self) -> Homography {
        Homography::scaling(self.scale, self.scale, self.origin)
    }

    pub fn point_of(self, in_picture: Point) -> Point {
        (in_picture - self.origin) * (1.0 / self.scale)
    }

    /// The part that lies within a picture of this size.
    pub fn clipped(self, (width, height): (u32, u32)) -> Self {
        let origin = Point::new(self.origin.x.max(0.0), self.origin.y.max(0.0));
        let skipped = self.point_of(origin);
        let side = |side: u32, skipped: f32, left_px: f32| {
            (side - skipped as u32).min((left_px / self.scale).ceil() as u32).max(1)
        };
        let size = (
            side(self.size.0, skipped.x, width as f32 - origin.x),
            side(self.size.1, skipped.y, height as f32 - origin.y),
        );
        Self { origin, size, ..self }
    }

    /// This window's `ink` within a `wider` one of the same scale.
    pub fn widened(self, ink: &GrayImage, wider: Self) -> GrayImage {
        Self { origin: self.point_of(wider.origin), scale: 1.0, ..wider }.cut(ink, 0, 0)
    }

    pub fn level(self) -> u32 {
        self.scale.max(1.0).log2() as u32
    }

    /// This window of a picture that was halved `level` times.
    pub fn cut<P: image::Pixel<Subpixel = u8>>(self, source: &Bitmap<P>, level: u32, fill: u8) -> Bitmap<P> {
        if self.scale != scale_of(level) {
            return warp(source, self.size, fill, |point| (self.origin + point * self.scale) * (1.0 / scale_of(level)));
        }
        let channels = usize::from(P::CHANNEL_COUNT);
        let mut cut = Bitmap::<P>::new(self.size.0, self.size.1);
        cut.fill(fill);
        let [left, top] = [self.origin.x, self.origin.y].map(|px| (px / self.scale) as i64);
        let [(skip_x, pad_x), (skip_y, pad_y)] = [left, top].map(|px| (px.max(0) as usize, (-px).max(0) as usize));
        let rows = source.chunks_exact(source.width() as usize * channels).skip(skip_y);
        for (row, out) in rows.zip(cut.chunks_exact_mut(self.size.0 as usize * channels).skip(pad_y)) {
            let (row, out) = (&row[(skip_x * channels).min(row.len())..], &mut out[pad_x * channels..]);
            let length = row.len().min(out.len());
            out[..length].copy_from_slice(&row[..length]);
        }
        cut
    }

    pub fn colour(self, planes: &Planes) -> Result<RgbImage, Error> {
        let level = self.level();
        Ok(self.cut(planes.picture.view(level)?, level, u8::MAX))
    }

    /// 255 wherever the survey takes the maze to be.
    pub fn floor(self, survey: &Survey) -> GrayImage {
        let floor =
            warp(&survey.filled(), self.size, 0, |point| survey.chart.place_of(self.origin + point * self.scale));
        mask(&floor, |floor| floor > 127)
    }
}
