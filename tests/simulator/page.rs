//! A printed page, kept as shapes so that the camera can draw it at any size and angle without resampling.

use std::f32::consts::TAU;

use mazecv::internals::Point;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xFF).to_be_bytes())
    }

    pub fn mixed(self, other: Colour, share: f32) -> Self {
        Self([0, 1, 2, 3].map(|i| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8))
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self([self.0[0], self.0[1], self.0[2], (255.0 * opacity) as u8])
    }

    pub fn luma(self) -> f32 {
        [0.299, 0.587, 0.114].iter().zip(self.0).map(|(weight, value)| weight * f32::from(value)).sum()
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: Point::new(left, top), max: Point::new(left + width, top + height) }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let empty = Self { min: Point::new(f32::MAX, f32::MAX), max: Point::new(f32::MIN, f32::MIN) };
        points.into_iter().fold(empty, |Self { min, max }, Point { x, y }| Self {
            min: Point::new(min.x.min(x), min.y.min(y)),
            max: Point::new(max.x.max(x), max.y.max(y)),
        })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn longer_side(self) -> f32 {
        self.size().x.max(self.size().y)
    }

    /// The point this share of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        self.min + Point::new(self.size().x * across, self.size().y * down)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - Point::new(margin, margin), max: self.max + Point::new(margin, margin) }
    }

    /// Clockwise from the top-left.
    pub fn corners(self) -> [Point; 4] {
        [self.min, self.at(1.0, 0.0), self.max, self.at(0.0, 1.0)]
    }
}

/// A point, and its height above the page.
pub type Raised = (Point, f32);

/// Shapes of one colour, painted as one so that their overlaps do not show.
struct Layer {
    colour: Colour,
    hides: bool,
    polygons: Vec<Vec<Raised>>,
}

pub struct Page {
    pub sheet: Area,
    pub paper: Colour,
    /// The width of the walls, and how many gray levels they differ from the paper by. The camera keeps them readable.
    pub wall_width: f32,
    pub wall_contrast: f32,
    /// The middle of each marker, and of whatever else stands in a corridor.
    pub markers: Vec<Point>,
    /// The middle of each number in a cell, and of each title.
    pub numbers: Vec<Point>,
    pub titles: Vec<Point>,
    layers: Vec<Layer>,
    is_covering: bool,
}

impl Page {
    pub fn new(sheet: Area, paper: Colour, ink: Colour, wall_width: f32) -> Self {
        let wall_contrast = (paper.luma() - ink.luma()).abs();
        let mut page = Self {
            sheet,
            paper,
            wall_width,
            wall_contrast,
            markers: Vec::new(),
            numbers: Vec::new(),
            titles: Vec::new(),
            layers: Vec::new(),
            is_covering: false,
        };
        page.polygon(&sheet.corners(), paper);
        page
    }

    /// Makes the sheet of paper this size.
    pub fn cut_to(&mut self, sheet: Area) {
        self.sheet = sheet;
        self.layers[0].polygons[0] = sheet.corners().map(|corner| (corner, 0.0)).into();
    }

    /// Whatever `draw` puts on the page hides the walls under it.
    pub fn cover(&mut self, draw: impl FnOnce(&mut Self)) {
        self.is_covering = true;
        draw(self);
        self.is_covering = false;
    }

    /// Puts all of another page on this one, with each point moved.
    pub fn lay(&mut self, mut other: Self, to: impl Fn(Point) -> Point) {
        other
            .layers
            .iter_mut()
            .flat_map(|layer| layer.polygons.iter_mut().flatten())
            .for_each(|point| point.0 = to(point.0));
        self.layers.append(&mut other.layers);
    }

    /// The polygons that hide walls.
    pub fn covers(&self) -> impl Iterator<Item = &Vec<Raised>> {
        self.layers.iter().filter(|layer| layer.hides).flat_map(|layer| &layer.polygons)
    }

    pub fn solid(&mut self, corners: Vec<Raised>, colour: Colour) {
        match self.layers.last_mut() {
            Some(layer) if (layer.colour, layer.hides) == (colour, self.is_covering) => layer.polygons.push(corners),
            _ => self.layers.push(Layer { colour, hides: self.is_covering, polygons: vec![corners] }),
        }
    }

    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        self.solid(corners.iter().map(|&corner| (corner, 0.0)).collect(), colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.polygon(&circle(centre, radius, 32), colour);
    }

    /// A straight line with square ends, which reach half its width past the two points.
    pub fn bar(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        self.polygon(&bar_corners(from, to, width, width / 2.0), colour);
    }

    /// A line through the points, with round ends and joints.
    pub fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        points.windows(2).for_each(|pair| self.polygon(&bar_corners(pair[0], pair[1], width, 0.0), colour));
        points.iter().for_each(|&point| self.polygon(&circle(point, width / 2.0, 10), colour));
    }

    pub fn outline(&mut self, area: Area, width: f32, colour: Colour) {
        let corners = area.corners();
        (0..4).for_each(|i| self.bar(corners[i], corners[(i + 1) % 4], width, colour));
    }

    /// Paints the page through `project`. Edges are cut into pieces of at most `step`, so that they follow a bend.
    pub fn paint(&self, canvas: &mut Pixmap, step: f32, anti_alias: bool, project: impl Fn(Raised) -> Point) {
        for layer in &self.layers {
            let mut path = PathBuilder::new();
            for polygon in &layer.polygons {
                add_clockwise(&mut path, in_steps(polygon, step).map(&project).collect());
            }
            let mut paint = Paint { anti_alias, ..Paint::default() };
            let [red, green, blue, alpha] = layer.colour.0;
            paint.set_color_rgba8(red, green, blue, alpha);
            if let Some(path) = path.finish() {
                canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            }
        }
    }
}

pub fn circle(centre: Point, radius: f32, corners: usize) -> Vec<Point> {
    let angles = (0..corners).map(|i| i as f32 * TAU / corners as f32);
    angles.map(|angle| centre + Point::new(angle.cos(), angle.sin()) * radius).collect()
}

pub fn quarter_turned(vector: Point) -> Point {
    Point::new(-vector.y, vector.x)
}

pub fn bar_corners(from: Point, to: Point, width: f32, overhang: f32) -> [Point; 4] {
    let along = (to - from) * (1.0 / from.distance(to).max(1e-6));
    let (from, to, aside) = (from - along * overhang, to + along * overhang, quarter_turned(along) * (width / 2.0));
    [from - aside, to - aside, to + aside, from + aside]
}

fn in_steps(polygon: &[Raised], step: f32) -> impl Iterator<Item = Raised> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).flat_map(move |(&(from, height), &(to, _))| {
        let pieces = (from.distance(to) / step).ceil().max(1.0);
        (0..pieces as usize).map(move |piece| (from.lerp(to, piece as f32 / pieces), height))
    })
}

/// Polygons that run opposite ways would cancel where they overlap.
pub fn add_clockwise(path: &mut PathBuilder, mut corners: Vec<Point>) {
    let first = corners[0];
    if corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum::<f32>() < 0.0 {
        corners[1..].reverse();
    }
    path.move_to(first.x, first.y);
    corners[1..].iter().for_each(|corner| path.line_to(corner.x, corner.y));
    path.close();
}
