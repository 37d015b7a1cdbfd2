//! The picture resampled along the lattice, so that every cell is the same square.

use image::GrayImage;

use super::edges::{Edge, Edges};
use super::extent::Extent;
use super::lattice::Lattice;
use super::table::Table;
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::raster::warp;
use crate::vision::blur::blur;
use crate::vision::grayscale::Channel;
use crate::vision::morphology::close;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::threshold::{BLACK_LEVEL, darkness};

/// Cells this wide are not worth decoding the picture again for.
const SHARP_ENOUGH_PX: f32 = 12.0;
/// Only mazes of many cells take more samples than this.
const MOST_SAMPLES: f32 = 600_000.0;

pub struct Cells {
    /// Pixels to a cell.
    pub side: usize,
    pub gray: GrayImage,
    /// The same without its walls.
    bare: GrayImage,
    pub ink: GrayImage,
    pub placement: Placement,
    pub level: u32,
    /// The narrower side of a cell in the picture.
    pub pitch_px: f32,
    picture_size: (u32, u32),
}

impl Cells {
    /// None where the lattice is too contorted to follow.
    pub fn sample(planes: &Planes, channel: Channel, lattice: &Lattice) -> Result<Option<Self>, Error> {
        let [cols, rows] = lattice.cells();
        let Some(placement) = lattice.placement(Extent { from: [0, 0], to: [cols, rows] }) else { return Ok(None) };
        let [across, down] = lattice.pitch_px();
        let (narrower, wider) = (across.min(down), across.max(down));
        // Enough to keep thin walls dark, as far as the picture holds that much and the time allows.
        let affordable = (MOST_SAMPLES / (cols * rows) as f32).sqrt().max(12.0);
        let wanted = (if lattice.has_only_tops() { 3.0 } else { 1.6 } / lattice.thickness)
            .clamp(16.0, 64.0)
            .min(affordable)
            .min(1.45 * wider);
        let side = ((wanted / 4.0) as usize).max(2) * 4;
        let decoded_level = planes.picture.largest_view().map_or(0, |(level, _)| level);
        let level_with = |pitch_px: f32, wanted_px: f32| (pitch_px / wanted_px).max(1.0).log2() as u32;
        // Samples much over a pixel apart would step over hairlines.
        let unaliased = level_with(wider, 0.75 * side as f32);
        let level = unaliased
            .max(decoded_level)
            .min(level_with(narrower, SHARP_ENOUGH_PX.min(0.75 * side as f32)).max(unaliased.saturating_sub(1)));
        // How dark a hairline comes out depends on where it falls between two pixels, but its sum across does not.
        // So no pixel is stepped over, and the ink is blurred.
        let is_hairline =
            lattice.greatest_thickness * narrower < 2.4 * scale_of(level) && lattice.greatest_thickness < 0.25;
        let side =
            if is_hairline { side.max(((wider / scale_of(level) / 4.4).ceil() as usize * 4).min(64)) } else { side };
        let size = ((cols * side) as u32, (rows * side) as u32);
        let gray = warp(&*planes.gray(level, channel)?, size, u8::MAX, to_level(&placement, side, level));
        // Just wide enough to fill the walls in, so that shadows stay in the paper.
        let radius =
            (0.9 * lattice.greatest_thickness + 0.12).clamp(0.18, 0.55).min(lattice.widest_stroke / 2.0).max(0.07)
                * side as f32;
        let bare = close(&gray, radius.round() as u32);
        let ink = darkness(&gray, &bare);
        let ink = if is_hairline { blur(&ink) } else { ink };
        Ok(Some(Self {
            side,
            gray,
            bare,
            ink,
            placement,
            level,
            pitch_px: narrower,
            picture_size: planes.picture.size(),
        }))
    }

    /// The shade at a point, in cells. Outside the lattice it is white.
    pub fn gray_at(&self, at: Point) -> f32 {
        self.pixel(&self.gray, at).unwrap_or(255.0)
    }

    /// The shade of the paper in a cell. Dots and routes lie in its very middle.
    pub fn paper_in(&self, centre: Point) -> f32 {
        [(0.0, 0.0), (0.17, 0.17), (-0.17, -0.17), (0.17, -0.17)]
            .map(|(x, y)| self.gray_at(centre + Point::new(x, y)))
            .into_iter()
            .fold(0.0, f32::max)
    }

    /// The shade that so much ink has on this paper.
    pub fn shade_of(ink: f32, paper: f32) -> f32 {
        paper - ink / 255.0 * (paper + BLACK_LEVEL)
    }

    /// Whether a point lies within the picture, or less than `slack_cells` outside it.
    pub fn shows(&self, at: Point, slack_cells: f32) -> bool {
        let pixel = self.placement.to_picture(at);
        let slack = slack_cells * self.pitch_px;
        (-slack..=self.picture_size.0 as f32 + slack).contains(&pixel.x)
            && (-slack..=self.picture_size.1 as f32 + slack).contains(&pixel.y)
    }

    /// The shade of the paper at every edge: that of the darker cell beside it.
    pub fn paper(&self) -> Edges<f32> {
        let cells = [self.gray.width(), self.gray.height()].map(|px| px as usize / self.side);
        let papers = Table::from_fn(cells[1], cells[0], |row, col| {
            self.paper_in(Point::new(col as f32 + 0.5, row as f32 + 0.5))
        });
        Edges::from_fn(cells, |Edge { axis, line, span }| {
            let paper = |across: usize| papers[if axis == 0 { (span, across) } else { (across, span) }];
            paper(line.saturating_sub(1)).min(paper(line.min(cells[axis] - 1)))
        })
    }

    /// Whether the border of a hard shadow runs over an edge.
    pub fn shadow_crosses(&self, edge: Edge) -> bool {
        let shades = [(-0.3, -0.3), (0.3, 0.3), (0.3, -0.3), (-0.3, 0.3)]
            .map(|(x, y)| self.pixel(&self.bare, edge.middle() + Point::new(x, y)).unwrap_or(255.0));
        shades.into_iter().fold(255.0, f32::min) < 0.72 * shades.into_iter().fold(0.0, f32::max)
    }

    pub fn ink_at(&self, at: Point) -> f32 {
        self.pixel(&self.ink, at).unwrap_or(0.0)
    }

    fn pixel(&self, plane: &GrayImage, at: Point) -> Option<f32> {
        plane
            .get_pixel_checked((at.x * self.side as f32) as u32, (at.y * self.side as f32) as u32)
            .map(|pixel| pixel[0].into())
    }

    /// The mean shade within `reach` of a point, both in cells. Outside the lattice it is white.
    pub fn mean_gray(&self, at: Point, reach: f32) -> f32 {
        let pixels = |at: f32| ((at - reach) * self.side as f32) as u32..=((at + reach) * self.side as f32) as u32;
        let shades = pixels(at.y)
            .flat_map(|y| pixels(at.x).map(move |x| self.gray.get_pixel_checked(x, y).map_or(255, |shade| shade[0])));
        let (sum, count) = shades.fold((0, 0), |(sum, count), shade| (sum + u32::from(shade), count + 1));
        sum as f32 / count as f32
    }
}

/// The map from a picture of `side` pixels a cell to a view of the photo.
pub fn to_level(placement: &Placement, side: usize, level: u32) -> impl Fn(Point) -> Point {
    move |point| placement.to_picture(point * (1.0 / side as f32)) * (1.0 / scale_of(level))
}
