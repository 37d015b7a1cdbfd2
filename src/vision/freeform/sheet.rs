//! The ink within one hull, at a scale that suits its corridors.

use image::{GrayImage, RgbImage};
use imageproc::contrast::otsu_level;

use super::field::Distances;
use super::locate::Hull;
use crate::Error;
use crate::geometry::{Homography, Point};
use crate::raster::{Bitmap, warp};
use crate::vision::blur::blur;
use crate::vision::grayscale::Channel;
use crate::vision::morphology::{close, dilate};
use crate::vision::pieces::Pieces;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::threshold::{darkness, mask};

/// Where between the road's level and the walls' the ink is cut for measuring.
pub const MIDDLE_INK: f32 = 0.4;
/// The border kept round the hull, in corridors: room for the ball that finds the outside, and for markers.
const PADDING: f32 = 1.9;
/// Ink this near the hull belongs to the outer wall.
const HULL_SLACK_PX: u32 = 2;
/// Ink that is this strong against the far paper is wall, however wide. Anything fainter and wide is a shadow.
const SOLID_INK: f32 = 0.7;

/// Walls are strengthened to this share of the usual, unless they are so faint as to be mere marks.
const EVEN_ENOUGH: f32 = 0.75;
const FAINTEST_PART: f32 = 0.3;
const MOST_INK_SHARE: f32 = 0.62;
const NARROWEST_PX: f32 = 2.0;
/// Pencil on grey paper is still twice this.
const LEAST_CONTRAST: f32 = 22.0;

/// A part of the picture, `scale` of whose pixels lie along one of the sheet's.
#[derive(Clone, Copy)]
pub struct Window {
    origin: Point,
    pub scale: f32,
    size: (u32, u32),
}

impl Window {
    /// `hull` is in the full picture's pixels, and `padding_px` in the window's.
    pub fn round(hull: &Hull, scale: f32, padding_px: f32) -> Self {
        let (from, to) = hull.bounds();
        let origin = Point::new((from.x / scale - padding_px).floor(), (from.y / scale - padding_px).floor());
        let size = to * (1.0 / scale) - origin;
        Self {
            origin: origin * scale,
            scale,
            size: ((size.x + padding_px) as u32 + 1, (size.y + padding_px) as u32 + 1),
        }
    }

    pub fn pixels(self) -> u64 {
        u64::from(self.size.0) * u64::from(self.size.1)
    }

    pub fn to_picture(self) -> Homography {
        Homography::scaling(self.scale, self.scale, self.origin)
    }

    pub fn point_of(self, in_picture: Point) -> Point {
        (in_picture - self.origin) * (1.0 / self.scale)
    }

    /// The part that lies within a picture of this size.
    fn clipped(self, (width, height): (u32, u32)) -> Self {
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
    fn widened(self, ink: &GrayImage, wider: Self) -> GrayImage {
        Self { origin: self.point_of(wider.origin), scale: 1.0, ..wider }.cut(ink, 0, 0)
    }

    fn level(self) -> u32 {
        self.scale.max(1.0).log2() as u32
    }

    /// This window of a picture that was halved `level` times.
    fn cut<P: image::Pixel<Subpixel = u8>>(self, source: &Bitmap<P>, level: u32, fill: u8) -> Bitmap<P> {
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
            let (row, out) = (&row[skip_x * channels..], &mut out[pad_x * channels..]);
            let length = row.len().min(out.len());
            out[..length].copy_from_slice(&row[..length]);
        }
        cut
    }

    pub fn colour(self, planes: &Planes) -> Result<RgbImage, Error> {
        let level = planes.colour_level;
        Ok(self.cut(planes.picture.view(level)?, level, u8::MAX))
    }

    fn region(self, hull: &Hull) -> GrayImage {
        let mut region = GrayImage::new(self.size.0, self.size.1);
        let hull = Hull(hull.0.iter().map(|&corner| self.point_of(corner)).collect());
        for (y, row) in region.chunks_exact_mut(self.size.0 as usize).enumerate() {
            if let Some((left, right)) = hull.crossing(y as f32 + 0.5) {
                row[left as usize..=right as usize].fill(255);
            }
        }
        region
    }
}

/// What the ink within a hull is like.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    pub road_level: f32,
    pub wall_level: f32,
    pub corridor_px: f32,
    pub wall_px: f32,
    /// The share of the hull that is ink.
    pub ink_share: f32,
}

impl Measures {
    /// The ink level at this share of the way from road to wall.
    pub fn level(&self, share: f32) -> u8 {
        (self.road_level + share * (self.wall_level - self.road_level)).ceil() as u8
    }

    /// Nothing where the ink is a solid patch or a texture.
    fn of(ink: &GrayImage, region: &GrayImage) -> Option<Self> {
        let within: Vec<u8> =
            ink.iter().zip(region.iter()).step_by(7).filter(|pair| *pair.1 != 0).map(|pair| *pair.0).collect();
        let within = GrayImage::from_raw(within.len() as u32, 1, within)?;
        let split = otsu_level(&within);
        let road_level = quantile(within.iter().copied().filter(|&ink| ink <= split), 0.5);
        // Each stroke counts once, by its darkest point, so that a heavy outline does not drown thin walls.
        let rows = ink.chunks_exact(ink.width() as usize).step_by(3);
        let strokes =
            rows.flat_map(|row| row.split(|&ink| ink <= split)).filter_map(|stroke| stroke.iter().copied().max());
        let wall_level = quantile(strokes, 0.5);
        let mut measures = Self { road_level, wall_level, corridor_px: 0.0, wall_px: 0.0, ink_share: 0.0 };

        let level = measures.level(MIDDLE_INK);
        measures.ink_share = within.iter().filter(|&&ink| ink >= level).count() as f32 / within.len() as f32;
        if measures.ink_share > MOST_INK_SHARE || wall_level - road_level < LEAST_CONTRAST {
            return None;
        }
        let pieces = Pieces::of(&mask(ink, |ink| ink >= level));
        let longest = pieces.all.iter().map(|piece| piece.span()).max()?;
        let walls = paint(&pieces, ink.dimensions(), |i| pieces.all[i].span() >= (longest / 20).max(4));
        measures.corridor_px = 2.0 * quantile(Distances::from(&walls).ridge_px(region), 0.5) - 0.5;
        measures.wall_px = 1.3 * quantile(pieces.runs.iter().map(|run| (run.to - run.from) as f32), 0.5);
        (measures.corridor_px >= NARROWEST_PX).then_some(measures)
    }
}

pub struct Sheet {
    pub window: Window,
    /// Nothing outside the hull is kept.
    pub ink: GrayImage,
    pub measures: Measures,
}

impl Sheet {
    /// A first look, with `ink` that of the whole picture halved `level` times.
    pub fn rough(ink: &GrayImage, level: u32, hull: &Hull) -> Option<Self> {
        let window = Window::round(hull, scale_of(level), 2.0 + HULL_SLACK_PX as f32);
        Self::within(window, window.cut(ink, level, 0), hull)
    }

    /// The same hull at another scale, with the paper taken near enough to follow shadows and glare.
    pub fn refined(&self, planes: &Planes, channel: Channel, hull: &Hull, scale: f32) -> Result<Option<Self>, Error> {
        let zoom = self.window.scale / scale;
        let (corridor_px, wall_px) = (zoom * self.measures.corridor_px, zoom * self.measures.wall_px);
        let window = Window::round(hull, scale, PADDING * corridor_px + 6.0);
        let seen = window.clipped(planes.picture.size());
        let gray = seen.cut(&*planes.gray(window.level(), channel)?, window.level(), u8::MAX);
        let smooth = blur(&gray);
        let near = (1.2 * wall_px).max(0.3 * corridor_px) as u32 + 1;
        let far = (2 * near).max(gray.width().max(gray.height()) / 12);
        let [ink, far] = [near, far].map(|radius| darkness(&gray, &close(&smooth, radius)));
        // The window may overhang the picture. That part is added only now, as it is neither paper nor ink.
        let [mut ink, far] = [ink, far].map(|ink| seen.widened(&ink, window));
        let solid = self.measures.level(SOLID_INK);
        ink.iter_mut().zip(far.iter()).for_each(|(ink, &far)| *ink = if far >= solid { far } else { *ink });
        even_out(&mut ink, self.measures.wall_level, corridor_px);
        Ok(Self::within(window, ink, hull))
    }

    fn within(window: Window, mut ink: GrayImage, hull: &Hull) -> Option<Self> {
        let region = window.region(hull);
        ink.iter_mut().zip(dilate(&region, HULL_SLACK_PX).iter()).for_each(|(ink, &keep)| *ink &= keep);
        Some(Self { window, measures: Measures::of(&ink, &region)?, ink })
    }

    pub fn corridor_px(&self) -> f32 {
        self.measures.corridor_px
    }

    pub fn point_at(&self, index: usize) -> Point {
        let width = self.ink.width() as usize;
        Point::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5)
    }

    /// The pixels within `radius_px` of a point.
    pub fn disc(&self, centre: Point, radius_px: f32) -> impl Iterator<Item = usize> {
        let (width, height) = self.ink.dimensions();
        let around = move |at: f32, size: u32| (at - radius_px) as u32..((at + radius_px + 1.0) as u32).min(size);
        let square =
            around(centre.y, height).flat_map(move |y| around(centre.x, width).map(move |x| (y * width + x) as usize));
        square.filter(move |&pixel| self.point_at(pixel).distance(centre) <= radius_px)
    }

    pub fn pieces_at(&self, share: f32) -> Pieces {
        let level = self.measures.level(share);
        Pieces::of(&mask(&self.ink, |ink| ink >= level))
    }
}

/// Strengthens the walls where all of them are faint, as under glare or out of focus. One faint line among strong ones stays faint.
fn even_out(ink: &mut GrayImage, wall_level: f32, corridor_px: f32) {
    let gains: [u16; 256] = std::array::from_fn(|nearby| {
        let share = nearby as f32 / wall_level;
        (64.0 * if share < FAINTEST_PART { 1.0 } else { (EVEN_ENOUGH / share).max(1.0) }) as u16
    });
    let nearby = close(ink, corridor_px as u32);
    for (ink, &nearby) in ink.iter_mut().zip(nearby.iter()) {
        *ink = (u16::from(*ink) * gains[usize::from(nearby)] / 64).min(255) as u8;
    }
}

/// A mask of the pieces that `keep` picks by their index.
pub fn paint(pieces: &Pieces, (width, height): (u32, u32), keep: impl Fn(usize) -> bool) -> GrayImage {
    let kept: Vec<bool> = (0..pieces.all.len()).map(keep).collect();
    let mut mask = vec![0; width as usize * height as usize];
    for run in pieces.runs.iter().filter(|run| kept[run.piece as usize]) {
        mask[(run.y * width) as usize..][run.from as usize..run.to as usize].fill(255);
    }
    GrayImage::from_raw(width, height, mask).expect("one value a pixel")
}

/// The value with this share of the others below it; 0 of none.
pub fn quantile<T: Into<f32>>(values: impl IntoIterator<Item = T>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().map(T::into).collect();
    let rank = (share * values.len().saturating_sub(1) as f32) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}
