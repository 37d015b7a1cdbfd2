//! A photographed block maze, straightened and evenly lit.

use image::{GrayImage, RgbImage};

use super::lattice::Lattice;
use super::palette::tone;
use super::probe::{Pixels, Probe};
use super::tiles::Extent;
use crate::Error;
use crate::geometry::{Homography, Point, Quad};

use crate::raster::warp;
use crate::vision::blur::blur;
use crate::vision::grayscale::{Channel, grayscale};
use crate::vision::morphology::close;
use crate::vision::outline::outlines;
use crate::vision::pieces::Pieces;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::threshold::{darkness, mask};

/// Solid tiles are strong ink.
const INK: u8 = 70;
/// Walls cover about half of a block maze, and much less of a maze of lines.
const INK_SHARE: std::ops::RangeInclusive<f32> = 0.3..=0.8;
/// The paper is taken over this share of the picture's side, which is wider than the tiles of a 5×5 maze.
const PAPER_REACH: u32 = 10;
/// Within this many tiles of any point there is a light tile.
const LIGHT_REACH: u32 = 2;
const OUTLINES_A_CHANNEL: usize = 3;
/// Kept round the outline, so that the border's outer edge shows.
const MARGIN_PX: f32 = 6.0;
const LONGEST_SIDE_PX: f32 = 720.0;

/// The outline may be this many tiles from the lattice's nearest line.
const OUTLINE_SLACK: f32 = 0.35;

pub struct Straightened {
    pub view: RgbImage,
    pub to_picture: Homography,
    /// The tone of the ink that was outlined.
    pub wall: u8,
}

/// The tiles of a straightened view that lie within its outline, if the outline runs along the lattice.
pub fn outlined(lattice: &Lattice, (width, height): (u32, u32)) -> Option<Extent> {
    let line_at = |lines: &[f32], px: f32| {
        let slack_px = OUTLINE_SLACK * (lines[2] - lines[1]) + 1.0;
        let distance = |line: &usize| (lines[*line] - px).abs();
        (0..lines.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|line| distance(line) <= slack_px)
    };
    let span = |lines: &[f32], side: u32| {
        Some(line_at(lines, MARGIN_PX)? as u32..line_at(lines, side as f32 - MARGIN_PX)? as u32)
    };
    Some(Extent { rows: span(&lattice.rows, height)?, cols: span(&lattice.columns, width)? })
        .filter(|extent| !extent.is_empty())
}

/// The contents of each outline that is about half ink.
pub fn straightened(planes: &Planes) -> Result<impl Iterator<Item = Result<Straightened, Error>>, Error> {
    let level = planes.picture.level_for(300);
    let mut found = Vec::new();
    for channel in [Channel::Dark, Channel::Light] {
        let gray = planes.gray(level, channel)?;
        let ink = mask(&darkness(&gray, &paper_of(&gray)), |ink| ink >= INK);
        let pieces = Pieces::of(&ink);
        let inked =
            outlines(&pieces, ink.dimensions(), 2).take(8).filter(|&quad| INK_SHARE.contains(&ink_share(&ink, quad)));
        found.extend(inked.take(OUTLINES_A_CHANNEL).map(|quad| (quad.map(|corner| corner * scale_of(level)), channel)));
    }
    Ok(found.into_iter().filter_map(move |(outline, channel)| straighten(planes, outline, channel).transpose()))
}

fn paper_of(gray: &GrayImage) -> GrayImage {
    close(&blur(gray), gray.width().max(gray.height()) / PAPER_REACH)
}

fn ink_share(ink: &GrayImage, quad: Quad) -> f32 {
    const SIDE: u32 = 37;
    let Some(to_ink) = Homography::between(Quad::rectangle(SIDE as f32, SIDE as f32), quad) else { return 0.0 };
    let samples = warp(ink, (SIDE, SIDE), 0, |point| to_ink.apply(point));
    samples.iter().map(|&ink| f32::from(ink) / 255.0).sum::<f32>() / samples.len() as f32
}

fn straighten(planes: &Planes, outline: Quad, channel: Channel) -> Result<Option<Straightened>, Error> {
    let (width, height) = outline.size();
    let level = (width.max(height) / (LONGEST_SIDE_PX / 2.0)).max(1.0).log2() as u32;
    let level = level.min(planes.colour_level);
    let shrink = scale_of(level).max(width.max(height) / LONGEST_SIDE_PX);
    let (width, height) = (width / shrink, height / shrink);
    let placed = Quad::rectangle(width, height).map(|corner| corner + Point::new(MARGIN_PX, MARGIN_PX));
    let Some(to_picture) = Homography::between(placed, outline) else { return Ok(None) };
    let size = ((width + 2.0 * MARGIN_PX) as u32, (height + 2.0 * MARGIN_PX) as u32);
    let (source, fill) = (planes.picture.view(level)?, if channel == Channel::Dark { u8::MAX } else { 0 });
    let mut view = warp(source, size, fill, |point| to_picture.apply(point) * (1.0 / scale_of(level)));
    // Light falls alike on both tones, so the lighter one shows it, whichever is wall.
    let Some(probe) = Probe::of(Pixels::Rgb(&view)).filter(Probe::has_thick_walls) else { return Ok(None) };
    let light = close(&blur(&grayscale(&view, Channel::Dark)), LIGHT_REACH * probe.wider_px() as u32);
    let gains: [u32; 256] = std::array::from_fn(|light| (220 << 8) / (light as u32 + 8));
    for (pixel, &light) in view.as_chunks_mut::<3>().0.iter_mut().zip(light.iter()) {
        *pixel = pixel.map(|value| ((u32::from(value) * gains[usize::from(light)]) >> 8).min(255) as u8);
    }
    Ok(Some(Straightened { view, to_picture, wall: if channel == Channel::Dark { tone::DARK } else { tone::LIGHT } }))
}
