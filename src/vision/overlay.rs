//! The pictures that `--debug` writes.

use image::{DynamicImage, GrayImage, Rgb, RgbImage};
use imageproc::drawing::draw_line_segment_mut;

use super::Sighting;
use super::network::probability;
use super::survey::Chart;
use super::view::view;
use crate::geometry::{Point, Quad};
use crate::maze::{Cell, Side};
use crate::picture::Picture;

const BLUE: Rgb<u8> = Rgb([0, 114, 255]);
const ORANGE: Rgb<u8> = Rgb([255, 120, 0]);
const PURPLE: Rgb<u8> = Rgb([200, 0, 200]);
const GREEN: Rgb<u8> = Rgb([0, 200, 0]);

/// Ink as dark on white.
pub fn as_print(ink: &GrayImage) -> GrayImage {
    let mut print = ink.clone();
    image::imageops::invert(&mut print);
    print
}

pub fn lines(gray: GrayImage, lines: impl IntoIterator<Item = (Point, Point)>) -> RgbImage {
    let mut canvas = DynamicImage::from(gray).into_rgb8();
    lines.into_iter().for_each(|(from, to)| line(&mut canvas, from, to, ORANGE));
    canvas
}

/// What is inside a maze in blue, what is covered in purple, and markers in green.
pub fn chart(picture: &Picture, chart: &Chart) -> RgbImage {
    let stride = Chart::stride_px() as u32;
    let size = (chart.places.cols as u32 * stride, chart.places.rows as u32 * stride);
    let mut canvas = view(picture, size, |point| chart.to_picture.apply(point)).unwrap_or_default();
    for (x, y, pixel) in canvas.enumerate_pixels_mut() {
        let place = chart.places[((y / stride) as usize, (x / stride) as usize)];
        for (logit, most, colour) in
            [(place.inside, 0.3, BLUE), (place.covered, 0.6, PURPLE), (place.marker, 0.8, GREEN)]
        {
            *pixel = imageproc::pixelops::interpolate(colour, *pixel, most * probability(logit));
        }
    }
    canvas
}

/// The straightened grid, with walls in blue, doubtful edges in orange and hidden ones in purple.
pub fn walls(picture: &Picture, Sighting { maze, placement, doubtful, hidden, .. }: &Sighting) -> RgbImage {
    let cell_px = (600 / maze.rows().max(maze.cols())).clamp(8, 40);
    let size = ((maze.cols() + 2) * cell_px, (maze.rows() + 2) * cell_px);
    let margin = Point::new(1.0, 1.0);
    let mut canvas =
        view(picture, size, |px| placement.to_picture(px * (1.0 / cell_px as f32) - margin)).unwrap_or_default();
    let walls: Vec<(Cell, Side)> = maze
        .all_cells()
        .flat_map(|cell| Side::ALL.map(|side| (cell, side)))
        .filter(|&(cell, side)| maze.has_wall(cell, side))
        .collect();
    for (edges, colour) in [(&walls, BLUE), (doubtful, ORANGE), (hidden, PURPLE)] {
        for &(cell, side) in edges {
            let square = Quad::rectangle(1.0, 1.0)
                .map(|at| (at + margin + Point::new(cell.col as f32, cell.row as f32)) * cell_px as f32);
            let (from, to) = square.sides()[(side as usize + 3) % 4];
            line(&mut canvas, from.lerp(to, 0.1), from.lerp(to, 0.9), colour);
        }
    }
    canvas
}

fn line(canvas: &mut RgbImage, from: Point, to: Point, colour: Rgb<u8>) {
    // A node near the horizon lies so far off that drawing to it would never end.
    if from.distance(to) < 2.0 * (canvas.width() + canvas.height()) as f32 {
        draw_line_segment_mut(canvas, (from.x, from.y), (to.x, to.y), colour);
    }
}
