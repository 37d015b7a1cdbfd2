//! The ink within one hull, at a scale that suits its corridors.

use image::GrayImage;

use super::levels::Measures;
use super::locate::Hull;
use super::window::Window;
use crate::Error;
use crate::geometry::Point;
use crate::vision::blur::blur;
use crate::vision::grayscale::Channel;
use crate::vision::morphology::{close, dilate};
use crate::vision::pieces::Pieces;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::quantile::quantile;
use crate::vision::threshold::{darkness, mask};

/// The border kept round the hull, in corridors: room for the ball that finds the outside, and for markers.
const PADDING: f32 = 1.9;
/// Ink this near the hull belongs to the outer wall.
const HULL_SLACK_PX: u32 = 2;
/// Ink that is this strong against the far paper is wall, however wide. Anything fainter and wide is a shadow.
const SOLID_INK: f32 = 0.7;

/// Walls are strengthened to this share of the usual, unless they are so faint as to be mere marks.
const EVEN_ENOUGH: f32 = 0.75;
const FAINTEST_PART: f32 = 0.3;
/// The share of a hull that may be ink. Above it, the ink is a patch or the road.
const MOST_INK: f32 = 0.62;
const MOST_INK_WITH_GROUND: f32 = 0.75;
/// Noise moves even the calmest pixels this far from their neighbours.
const NOISY_LEVELS: f32 = 2.0;
/// Narrower corridors may merely be blurred shut.
const CLEAR_PX: f32 = 4.0;

/// What lies round the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The road's colour.
    Paper,
    /// The walls' colour, so that the outer wall has no outer edge.
    Solid,
}

impl Ground {
    /// How bright the road is near each pixel.
    pub fn paper(self, smooth: &GrayImage, radius: u32) -> GrayImage {
        match self {
            Self::Paper => close(smooth, radius),
            Self::Solid => dilate(smooth, radius),
        }
    }
}

pub struct Sheet {
    pub ground: Ground,
    pub window: Window,
    /// Nothing outside the hull is kept.
    pub ink: GrayImage,
    pub measures: Measures,
}

impl Sheet {
    /// A first look, with `ink` that of the whole picture halved `level` times.
    pub fn rough(ink: &GrayImage, level: u32, hull: &Hull, ground: Ground) -> Option<Self> {
        let window = Window::round(hull, scale_of(level), 2.0 + HULL_SLACK_PX as f32);
        Self::within(window, window.cut(ink, level, 0), hull, ground).filter(|sheet| !sheet.is_in_cells())
    }

    /// Whether the ink cuts the paper into many parts, as in a table or a crossword. This turns them down early.
    fn is_in_cells(&self) -> bool {
        let level = self.measures.level(SOLID_INK);
        let mut runs: Vec<u32> =
            Pieces::of(&mask(&self.ink, |ink| ink < level)).all.iter().map(|part| part.runs).collect();
        runs.sort_unstable();
        self.corridor_px() >= CLEAR_PX && 2 * runs.iter().rev().take(3).sum::<u32>() < runs.iter().sum()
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
        let [ink, far] =
            [near, far].map(|radius| darkness(denoised(&gray, &smooth), &self.ground.paper(&smooth, radius)));
        // The window may overhang the picture. That part is added only now, as it is neither paper nor ink.
        let [mut ink, far] = [ink, far].map(|ink| seen.widened(&ink, window));
        let solid = self.measures.level(SOLID_INK);
        ink.iter_mut().zip(far.iter()).for_each(|(ink, &far)| *ink = if far >= solid { far } else { *ink });
        even_out(&mut ink, self.measures.wall_level, corridor_px);
        Ok(Self::within(window, ink, hull, self.ground))
    }

    fn within(window: Window, mut ink: GrayImage, hull: &Hull, ground: Ground) -> Option<Self> {
        let region = window.region(hull);
        ink.iter_mut().zip(dilate(&region, HULL_SLACK_PX).iter()).for_each(|(ink, &keep)| *ink &= keep);
        let most_ink = if ground == Ground::Paper { MOST_INK } else { MOST_INK_WITH_GROUND };
        Some(Self { ground, window, measures: Measures::of(&ink, &region, most_ink)?, ink })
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

/// Blurring fades thin walls, so it is used only where noise would do more harm.
pub fn denoised<'a>(gray: &'a GrayImage, smooth: &'a GrayImage) -> &'a GrayImage {
    let changes = gray.iter().zip(smooth.iter()).step_by(101).map(|(&raw, &smooth)| raw.abs_diff(smooth));
    if quantile(changes.map(f32::from), 0.25) >= NOISY_LEVELS { smooth } else { gray }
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
