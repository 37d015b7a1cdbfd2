//! A colour for the route that the maze does not have itself.

use image::RgbImage;

use super::canvas::Canvas;
use super::{Colour, ROUTE, Scene};
use crate::geometry::Point;

/// In order of preference: red, blue and green.
const CHOICES: [Colour; 3] = [ROUTE, [0, 70, 255], [0, 170, 40]];
const SAMPLES_A_SIDE: u32 = 48;
/// More of a maze than a few markers cover.
const CLASHING_SHARE: f32 = 0.04;
/// A colour whose channels differ by less is a gray.
const LEAST_CHROMA: f32 = 45.0;
/// The cosine of 35°: hues that are closer are hard to tell apart in a thin line.
const SAME_HUE: f32 = 0.82;

/// The first choice that little of the maze is like, or else the one that least of it is.
pub fn route_on(background: &RgbImage, scene: &Scene, canvas: &Canvas) -> Colour {
    let (cols, rows, count) = (scene.maze.cols() as f32, scene.maze.rows() as f32, SAMPLES_A_SIDE.pow(2));
    // Steps of two irrational sizes spread the samples evenly, and never fall in step with the cells.
    let places = (0..count)
        .map(|step| step as f32)
        .map(|step| canvas.place(Point::new((step * 0.754_877_7).fract() * cols, (step * 0.569_840_3).fract() * rows)));
    let pixels = places.filter_map(|place| background.get_pixel_checked(place.x as u32, place.y as u32));
    let tints: Vec<Point> = pixels.map(|pixel| tint(pixel.0)).filter(|tint| tint.length() >= LEAST_CHROMA).collect();
    let clashes = |choice: &Colour| {
        let own = tint(*choice);
        let alike = tints.iter().filter(|other| own.dot(**other) >= SAME_HUE * own.length() * other.length()).count();
        alike.max((CLASHING_SHARE * count as f32) as usize)
    };
    CHOICES.into_iter().min_by_key(clashes).unwrap_or(ROUTE)
}

/// A point on the colour wheel: its direction is the hue, and its length the chroma.
fn tint(colour: Colour) -> Point {
    let [red, green, blue] = colour.map(f32::from);
    Point::new(red - green.midpoint(blue), 0.75f32.sqrt() * (green - blue))
}
