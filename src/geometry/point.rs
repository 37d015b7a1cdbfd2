//! Points and quadrilaterals.

use std::ops::{Add, Mul, Sub};

/// A point or a vector. In a picture, (0, 0) is the top-left corner of the first pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn widened(self) -> [f64; 2] {
        [self.x.into(), self.y.into()]
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Point) -> f32 {
        (self - other).length()
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive where `other` turns clockwise from `self`, as seen in a picture.
    pub fn cross(self, other: Point) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn lerp(self, other: Point, share: f32) -> Point {
        self + (other - self) * share
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// Four corners, clockwise from the top-left.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Quad(pub [Point; 4]);

impl Quad {
    /// The rectangle from the origin to this width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self([Point::new(0.0, 0.0), Point::new(width, 0.0), Point::new(width, height), Point::new(0.0, height)])
    }

    pub fn map(self, change: impl FnMut(Point) -> Point) -> Self {
        Self(self.0.map(change))
    }

    /// Each side as its two ends: top, right, bottom, left.
    pub fn sides(self) -> [(Point, Point); 4] {
        [0, 1, 2, 3].map(|i| (self.0[i], self.0[(i + 1) % 4]))
    }

    /// The longer of the top and bottom sides, and the longer of the left and right.
    pub fn size(self) -> (f32, f32) {
        let [top, right, bottom, left] = self.sides().map(|(from, to)| from.distance(to));
        (top.max(bottom), left.max(right))
    }

    pub fn area(self) -> f32 {
        (self.0[2] - self.0[0]).cross(self.0[3] - self.0[1]) / 2.0
    }

    pub fn centre(self) -> Point {
        (self.0[0] + self.0[1] + self.0[2] + self.0[3]) * 0.25
    }

    /// How far apart two outlines' corners lie at most, as a share of this one's size.
    pub fn distance(self, other: Quad) -> f32 {
        self.0.iter().zip(other.0).map(|(corner, other)| corner.distance(other)).fold(0.0, f32::max)
            / self.area().sqrt()
    }

    pub fn contains(self, point: Point) -> bool {
        self.sides().iter().all(|&(from, to)| (to - from).cross(point - from) >= 0.0)
    }

    /// Whether the corners run clockwise without a dent.
    pub fn is_convex(self) -> bool {
        let sides = self.sides().map(|(from, to)| to - from);
        (0..4).all(|i| sides[i].cross(sides[(i + 1) % 4]) > 0.0)
    }

    /// The same corners, turned so that the top is the upper of the two sides nearest to horizontal.
    pub fn upright(self) -> Self {
        let sides = self.sides().map(|(from, to)| (to - from) * (1.0 / from.distance(to)));
        let rightwards = |i: usize| sides[i].x - sides[(i + 2) % 4].x;
        let top = (0..4).max_by(|&a, &b| rightwards(a).total_cmp(&rightwards(b))).unwrap_or(0);
        Self([0, 1, 2, 3].map(|i| self.0[(top + i) % 4]))
    }
}
