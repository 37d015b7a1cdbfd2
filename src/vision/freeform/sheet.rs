//! The ink of one region, at a scale that suits its corridors.

use image::GrayImage;

use super::levels::{MIDDLE_INK, Measures};
use super::window::Window;
use crate::Error;
use crate::geometry::Point;
use crate::vision::blur::blur;
use crate::vision::grayscale::Channel;
use crate::vision::morphology::{close, dilate};
use crate::vision::pieces::Pieces;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::quantile::quantile;
use crate::vision::survey::Survey;
use crate::vision::threshold::{darkness, mask};

/// Corridors are read at this width. Thin walls and pen gaps blur below it, and more costs time for nothing.
const CORRIDOR_PX: std::ops::Range<f32> = 10.0..40.0;
/// A picture is enlarged past its own size only for corridors narrower than this.
const ENLARGED_BELOW_PX: f32 = 7.5;
/// Walls thinner than this would fade if the picture were halved again.
const THIN_WALL_PX: f32 = 4.0;
/// The border kept round the region, in cells: room for what the survey missed, and for the ball that finds the outside.
const PADDING_CELLS: f32 = 4.0;
/// Ink this many cells from the region is the maze's. So is any piece that has this share of its strokes there.
const SLACK_CELLS: f32 = 0.7;
const OWN_SHARE: f32 = 0.6;
/// Ink that is this strong against the far paper is wall, however wide. Anything fainter and wide is a shadow.
const SOLID_INK: f32 = 0.7;

/// Walls are strengthened to this share of the usual, unless they are so faint as to be mere marks.
const EVEN_ENOUGH: f32 = 0.75;
const FAINTEST_PART: f32 = 0.3;
/// The share of a region that may be ink. Above it, the ink is a patch or the road.
const MOST_INK: f32 = 0.62;
const MOST_INK_WITH_GROUND: f32 = 0.75;
/// Noise moves even the calmest pixels this far from their neighbours.
const NOISY_LEVELS: f32 = 2.0;

/// What lies round the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The road's colour.
    Paper,
    /// The walls' colour, so that the outer wall has no outer edge.
    Solid,
}

impl Ground {
    /// By the shade that most of a band round the floor has.
    fn round(floor: &GrayImage, gray: &GrayImage, cell_px: f32) -> Self {
        let [inner, outer] = [0.5, 1.0].map(|cells| dilate(floor, (cells * cell_px) as u32 + 1));
        let shades = |is_wanted: &dyn Fn(usize) -> bool, share| {
            quantile(
                (0..gray.len()).step_by(5).filter(|&pixel| is_wanted(pixel)).map(|pixel| gray.as_raw()[pixel].into()),
                share,
            )
        };
        let [wall, road] = [0.03, 0.8].map(|share| shades(&|pixel| floor.as_raw()[pixel] != 0, share));
        let band = shades(&|pixel| outer.as_raw()[pixel] != inner.as_raw()[pixel], 0.7);
        if outer != inner && band < 0.55 * wall + 0.45 * road { Self::Solid } else { Self::Paper }
    }

    /// How bright the road is near each pixel.
    fn paper(self, smooth: &GrayImage, radius: u32) -> GrayImage {
        match self {
            Self::Paper => close(smooth, radius),
            Self::Solid => dilate(smooth, radius),
        }
    }
}

pub struct Sheet {
    pub ground: Ground,
    pub window: Window,
    /// Only the maze's own is kept.
    pub ink: GrayImage,
    pub measures: Measures,
    /// The share of the strokes that belong to ink which runs on far beyond the region.
    pub spill: f32,
}

impl Sheet {
    /// At the scale that brings its corridors to `CORRIDOR_PX`. None where the ink is a solid patch or a texture.
    pub fn of(planes: &Planes, survey: &Survey, channel: Channel) -> Result<Option<Self>, Error> {
        let mut scale = scale_of(((survey.pitch_px() / 16.0).log2() as u32).min(planes.colour_level));
        let Some(rough) = Self::cut(planes, survey, channel, scale, None)? else { return Ok(None) };
        let (corridor_px, wall_px) = (rough.corridor_px() * scale, rough.measures.wall_px * scale);
        while corridor_px / scale >= CORRIDOR_PX.end && wall_px / scale >= THIN_WALL_PX {
            scale *= 2.0;
        }
        while corridor_px / scale < if scale > 1.0 { CORRIDOR_PX.start } else { ENLARGED_BELOW_PX } && scale >= 1.0 {
            scale /= 2.0;
        }
        Self::cut(planes, survey, channel, scale, Some(&rough))
    }

    /// Once a `rough` sheet has told how thick the walls are, the paper is taken near enough to follow shadows and glare.
    fn cut(
        planes: &Planes,
        survey: &Survey,
        channel: Channel,
        scale: f32,
        rough: Option<&Self>,
    ) -> Result<Option<Self>, Error> {
        let cell_px = survey.pitch_px() / scale;
        let window = Window::round(survey.box_px(), scale, PADDING_CELLS * cell_px + 6.0);
        let seen = window.clipped(planes.picture.size());
        let gray = seen.cut(&*planes.gray(window.level(), channel)?, window.level(), u8::MAX);
        let smooth = blur(&gray);
        let ground = rough.map_or_else(|| Ground::round(&seen.floor(survey), &smooth, cell_px), |rough| rough.ground);
        // The window may overhang the picture. That part is added only now, as it is neither paper nor ink.
        let ink_within = |radius: f32| {
            seen.widened(&darkness(denoised(&gray, &smooth), &ground.paper(&smooth, radius as u32 + 1)), window)
        };
        let mut ink = ink_within(cell_px.max(gray.width().max(gray.height()) as f32 / 16.0));
        if let Some(Self { measures, window: known, .. }) = rough {
            let [corridor_px, wall_px] = [measures.corridor_px, measures.wall_px].map(|px| px * known.scale / scale);
            let (near, solid) = (ink_within((1.2 * wall_px).max(0.3 * corridor_px)), measures.level(SOLID_INK));
            ink.iter_mut().zip(near.iter()).for_each(|(far, &near)| *far = if *far >= solid { *far } else { near });
            even_out(&mut ink, measures.wall_level, corridor_px);
        }
        let floor = window.floor(survey);
        let most_ink = if ground == Ground::Paper { MOST_INK } else { MOST_INK_WITH_GROUND };
        let Some(measures) = Measures::of(&ink, &floor, most_ink) else { return Ok(None) };
        let mut sheet = Self { ground, window, measures, ink, spill: 0.0 };
        sheet.keep_only(&dilate(&floor, (SLACK_CELLS * cell_px) as u32 + 2));
        Ok(Some(sheet))
    }

    /// Wipes frames, titles, tables and other mazes, but no wall that runs on past `near`.
    fn keep_only(&mut self, near: &GrayImage) {
        let pieces = self.pieces_at(MIDDLE_INK);
        let mut within = vec![0.0; pieces.all.len()];
        for run in &pieces.runs {
            within[run.piece as usize] += f32::from(near[(run.from, run.y)][0] & near[(run.to - 1, run.y)][0] & 1);
        }
        let is_own =
            |piece: usize| self.ground == Ground::Paper && within[piece] >= OWN_SHARE * pieces.all[piece].runs as f32;
        if self.ground == Ground::Paper {
            let spilt: f32 = (0..within.len()).filter(|&piece| !is_own(piece)).map(|piece| within[piece]).sum();
            self.spill = spilt / within.iter().sum::<f32>().max(1.0);
        }
        let own = dilate(&pieces.paint(near.dimensions(), is_own), 2);
        self.ink.iter_mut().zip(near.iter().zip(own.iter())).for_each(|(ink, (&near, &own))| *ink &= near | own);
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
fn denoised<'a>(gray: &'a GrayImage, smooth: &'a GrayImage) -> &'a GrayImage {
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
