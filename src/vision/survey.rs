//! The finder's answers over a view. A survey is the view of one region, straightened and at the pitch that suits the finder best.

use image::GrayImage;

use super::network::{FINDER, probability};
use super::outline::{is_a_rectangle_seen, quad_of, rectangle_of};
use super::pieces::Pieces;
use super::quantile::quantile;
use super::regions::{MOST_REGIONS, Region, SETTLED};
use super::sighting::MOST_CELLS;
use super::table::Table;
use super::threshold::mask;
use super::{Trace, overlay};
use crate::Error;
use crate::geometry::{Homography, Point, Quad};
use crate::picture::Picture;
use crate::raster::warp;

pub const PITCH_PX: f32 = 12.0;
/// Kept round the outline, which is rough: these many cells, and this share of its size.
const MARGIN_CELLS: f32 = 2.5;
const MARGIN_SHARE: f32 = 0.025;
/// A survey is taken again where its pitch is out by more than this factor.
const PITCH_SLACK: f32 = 1.2;
/// A patch is outlined at about this many pixels a side.
const OUTLINED_PX: f32 = 130.0;
/// The mean logit of "inside" at which a region is as often a maze as not.
const EVEN_ODDS: f32 = 3.5;

/// What the finder says of one place. All but the last two are logits.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub inside: f32,
    pub covered: f32,
    pub marker: f32,
    pub gridded: f32,
    pub woven: f32,
    pub light_walls: f32,
    /// The width and height of a cell, in the view's pixels.
    pub pitch: Point,
    /// For each axis, an arrow that turns once a cell, and points along x on a wall. It is short where the finder is unsure.
    pub phase: [Point; 2],
}

pub struct Chart {
    pub places: Table<Place>,
    /// From the view's pixels.
    pub to_picture: Homography,
}

/// A connected part of a chart that is inside a maze.
pub struct Patch {
    /// In the picture: its four sides, or the least rectangle round it if it has another shape.
    pub outline: Quad,
    /// 255 at each of its places.
    pub mask: GrayImage,
    pub reaches_the_edge: bool,
}

impl Chart {
    /// The view in which `outline` is a rectangle of this size, with a margin.
    pub fn of(picture: &Picture, outline: Quad, size_px: Point, margin_px: Point) -> Result<Option<Self>, Error> {
        let placed = Quad::rectangle(size_px.x, size_px.y).map(|corner| corner + margin_px);
        let Some(to_picture) = Homography::between(placed, outline) else { return Ok(None) };
        let answers = FINDER.run(picture, size_px + margin_px * 2.0, |point| to_picture.apply(point))?;
        let places = answers.map(|&[inside, covered, marker, gridded, woven, light_walls, x, y, a, b, c, d]| {
            let pitch = Point::new((x + 3.5).exp2(), (y + 3.5).exp2());
            Place {
                inside,
                covered,
                marker,
                gridded,
                woven,
                light_walls,
                pitch,
                phase: [Point::new(a, b), Point::new(c, d)],
            }
        });
        Ok(Some(Self { places, to_picture }))
    }

    pub fn stride_px() -> f32 {
        FINDER.stride_px as f32
    }

    /// The picture's pixel at a point given in places.
    pub fn pixel_at(&self, places: Point) -> Point {
        self.to_picture.apply(places * Self::stride_px())
    }

    /// The point, in places, that shows a pixel of the picture.
    pub fn place_of(&self, pixel: Point) -> Point {
        self.to_picture.inverse().apply(pixel) * (1.0 / Self::stride_px())
    }

    /// Where the logit of "inside" is over `least`; the largest first.
    pub fn patches(&self, least: f32) -> Vec<Patch> {
        let (cols, rows) = (self.places.cols as u32, self.places.rows as u32);
        let levels = self.places.values.iter().map(|place| (128.0 + 16.0 * (place.inside - least)) as u8).collect();
        let levels = GrayImage::from_raw(cols, rows, levels).expect("one level a place");
        let pieces = Pieces::of(&mask(&levels, |level| level >= 128));
        let patch = |index: usize| {
            let (piece, own) = (pieces.all[index], pieces.paint((cols, rows), |other| other == index));
            let reaches_the_edge = piece.runs_out_of((cols, rows));
            let is_gridded = self.within(&own).map(|place| place.gridded).sum::<f32>() > 0.0;
            let bounds = piece.bounds();
            let is_filled = |quad: &Quad| piece.area as f32 > quad.area() * if is_gridded { 0.86 } else { 0.92 };
            let to_picture = |places: Point| self.pixel_at(places);
            let (sides, rectangle) = fine_outlines(&levels, &own, bounds, to_picture);
            let sides =
                sides.filter(is_filled).map(|quad| quad.map(to_picture)).filter(|&quad| is_a_rectangle_seen(quad));
            Patch {
                outline: sides.or(rectangle).unwrap_or(bounds.map(to_picture)).upright(),
                mask: own,
                reaches_the_edge,
            }
        };
        let mut large: Vec<usize> = (0..pieces.all.len()).filter(|&index| pieces.all[index].area >= 6).collect();
        large.sort_by_key(|&index| std::cmp::Reverse(pieces.all[index].area));
        large.into_iter().take(MOST_REGIONS).map(patch).collect()
    }

    pub fn within<'a>(&'a self, mask: &'a GrayImage) -> impl Iterator<Item = &'a Place> {
        self.places.values.iter().zip(mask.iter()).filter(|(_, own)| **own != 0).map(|(place, _)| place)
    }

    /// How many cells wide and high a patch is.
    pub fn cells_of(&self, patch: &Patch) -> Point {
        let (pitch, (width, height)) =
            (self.pitch_within(&patch.mask), patch.outline.map(|at| self.place_of(at)).size());
        Point::new(width / pitch.x, height / pitch.y) * Self::stride_px()
    }

    /// 255 at each place that shows a part of the picture within an outline.
    pub fn mask_of(&self, outline: Quad) -> GrayImage {
        let placed = outline.map(|corner| self.place_of(corner));
        GrayImage::from_fn(self.places.cols as u32, self.places.rows as u32, |x, y| {
            [255 * u8::from(placed.contains(Point::new(x as f32 + 0.5, y as f32 + 0.5)))].into()
        })
    }

    /// The usual width and height of a cell within a mask.
    pub fn pitch_within(&self, mask: &GrayImage) -> Point {
        let median = |side: fn(&Place) -> f32| quantile(self.within(mask).map(side), 0.5).max(0.1);
        Point::new(median(|place| place.pitch.x), median(|place| place.pitch.y))
    }
}

/// The four sides along which `levels` pass their middle round a mask, and the least rectangle in the picture that holds all of that.
fn fine_outlines(
    levels: &GrayImage,
    own: &GrayImage,
    bounds: Quad,
    to_picture: impl Fn(Point) -> Point,
) -> (Option<Quad>, Option<Quad>) {
    let mut levels = levels.clone();
    levels.iter_mut().zip(own.iter()).for_each(|(level, &own)| *level = (*level).min(own | 127));
    let (origin, (width, height)) = (bounds.0[0] - Point::new(1.0, 1.0), bounds.size());
    let step = (width * height).sqrt() / OUTLINED_PX;
    let size = (((width + 2.0) / step) as u32, ((height + 2.0) / step) as u32);
    let pieces = Pieces::of(&mask(&warp(&levels, size, 0, |at| origin + at * step), |level| level >= 128));
    let all: Vec<usize> = (0..pieces.all.len()).collect();
    let in_places = |at: Point| origin + at * step;
    (
        quad_of(&pieces, &all).map(|quad| quad.map(in_places)),
        rectangle_of(&pieces, &all, |at| to_picture(in_places(at))),
    )
}

/// What a survey may do with its region's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    /// It gives way to the one that the finder sees.
    Rough,
    /// It is the user's, or follows the ink.
    Fixed,
    /// It has the corners of a lattice that was read.
    Fitted,
}

pub struct Survey {
    /// As the survey found it.
    pub region: Region,
    pub chart: Chart,
    /// 255 at each place of this maze.
    pub mask: GrayImage,
    /// The width and height of a cell, in places.
    pub pitch: Point,
    /// Whether the maze runs on beyond the survey.
    pub runs_on: bool,
}

impl Survey {
    pub fn of(picture: &Picture, region: Region, trace: &mut Trace) -> Result<Self, Error> {
        let (mut survey, is_settled) = Self::take(picture, region)?;
        if !is_settled {
            survey = Self::take(picture, survey.region)?.0;
        }
        trace.stage("survey", || overlay::chart(picture, &survey.chart));
        Ok(survey)
    }

    fn take(picture: &Picture, region: Region) -> Result<(Self, bool), Error> {
        // No cell is narrower than three pixels.
        let ((width, height), most) = (region.outline.size(), MOST_CELLS as f32);
        let cells = Point::new(
            region.cells.x.min(width / 3.0).clamp(1.0, most),
            region.cells.y.min(height / 3.0).clamp(1.0, most),
        );
        let margin = (cells * MARGIN_SHARE + Point::new(MARGIN_CELLS, MARGIN_CELLS)) * PITCH_PX;
        let chart = Chart::of(picture, region.outline, cells * PITCH_PX, margin)?.expect("a region is convex");
        let patches = if region.bounds == Bounds::Rough { chart.patches(0.0) } else { Vec::new() };
        let is_own = |patch: &Patch| patch.outline.is_convex() && region.outline.contains(patch.outline.centre());
        let patch = patches.into_iter().find(is_own).unwrap_or_else(|| Patch {
            outline: region.outline,
            mask: chart.mask_of(region.outline),
            reaches_the_edge: false,
        });
        let pitch = chart.pitch_within(&patch.mask);
        let is_settled = !patch.reaches_the_edge
            && region.outline.distance(patch.outline) < SETTLED
            && [pitch.x, pitch.y].iter().all(|px| (px / PITCH_PX).ln().abs() < PITCH_SLACK.ln());
        let region = Region { outline: patch.outline, cells: chart.cells_of(&patch), ..region };
        Ok((
            Self {
                region,
                chart,
                mask: patch.mask,
                pitch: pitch * (1.0 / Chart::stride_px()),
                runs_on: patch.reaches_the_edge,
            },
            is_settled,
        ))
    }

    /// The mean of something over the maze's places.
    pub fn mean(&self, measure: impl Fn(&Place) -> f32) -> f32 {
        let (sum, count) = self
            .chart
            .within(&self.mask)
            .fold((0.0, 0u32), |(sum, count), place| (sum + f64::from(measure(place)), count + 1));
        (sum / f64::from(count.max(1))) as f32
    }

    /// The mask, with the holes filled that the finder leaves for a room, or where a maze looks odd to it.
    pub fn filled(&self) -> GrayImage {
        let (gaps, size) = (Pieces::of(&mask(&self.mask, |own| own == 0)), self.mask.dimensions());
        mask(&gaps.paint(size, |gap| gaps.all[gap].runs_out_of(size)), |outside| outside == 0)
    }

    /// The chance that the region is a maze, by the finder alone.
    pub fn maze_chance(&self) -> f32 {
        probability(self.mean(|place| place.inside) - EVEN_ODDS)
    }

    /// The top-left and bottom-right corners of the maze's box in the picture.
    pub fn box_px(&self) -> (Point, Point) {
        let places = self.mask.enumerate_pixels().filter(|(.., own)| own[0] != 0);
        let pixels = places.map(|(x, y, _)| self.chart.pixel_at(Point::new(x as f32 + 0.5, y as f32 + 0.5)));
        let centre = self.region.outline.centre();
        pixels.fold((centre, centre), |(from, to), at| {
            (Point::new(from.x.min(at.x), from.y.min(at.y)), Point::new(to.x.max(at.x), to.y.max(at.y)))
        })
    }

    /// The mean side of a cell, in the picture's pixels.
    pub fn pitch_px(&self) -> f32 {
        (self.region.outline.area() / (self.region.cells.x * self.region.cells.y)).sqrt()
    }

    /// Whether the maze is a whole rectangle, and not a shape within one.
    pub fn fills_its_outline(&self) -> bool {
        let area = self.region.outline.map(|corner| self.chart.place_of(corner)).area();
        self.chart.within(&self.mask).count() as f32 > 0.92 * area
    }

    /// Whether the finder takes the corridors to cross on bridges.
    pub fn has_bridges(&self) -> bool {
        self.mean(|place| probability(place.woven)) > 0.5
    }
}
