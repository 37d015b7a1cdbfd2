//! The pictures that `--debug` writes for the grid reader's stages.

use image::{DynamicImage, GrayImage, Rgb, RgbImage};
use imageproc::drawing::draw_line_segment_mut;

use super::edges::Edge;
use super::lattice::Lattice;
use super::reading::Reading;
use super::warp::Straightened;
use crate::geometry::{Point, Quad};

const BLUE: Rgb<u8> = Rgb([0, 114, 255]);
const ORANGE: Rgb<u8> = Rgb([255, 120, 0]);

/// Ink as dark on white.
pub fn as_print(ink: &GrayImage) -> GrayImage {
    let mut print = ink.clone();
    image::imageops::invert(&mut print);
    print
}

pub fn outline(gray: &GrayImage, outline: Quad) -> RgbImage {
    let mut canvas = in_colour(gray.clone());
    outline.sides().into_iter().for_each(|(from, to)| line(&mut canvas, from, to, ORANGE));
    canvas
}

pub fn lattice(view: &Straightened, lattice: &Lattice) -> RgbImage {
    let mut canvas = in_colour(as_print(&view.ink));
    let nodes = lattice.nodes.map(|&node| view.to_picture.inverse().apply(node));
    for (row, col) in (0..nodes.rows).flat_map(|row| (0..nodes.cols).map(move |col| (row, col))) {
        for next in [(row.saturating_sub(1), col), (row, col.saturating_sub(1))] {
            line(&mut canvas, nodes[(row, col)], nodes[next], ORANGE);
        }
    }
    canvas
}

/// Walls in blue, and doubtful edges in orange.
pub fn walls(reading: &Reading, doubtful: &[(Edge, f32)]) -> RgbImage {
    let mut canvas = in_colour(reading.cells.gray.clone());
    let mut draw = |edge: Edge, colour| {
        let [from, to] = [-0.4, 0.4].map(|along| edge.at(along, 0.0) * reading.cells.side as f32);
        line(&mut canvas, from, to, colour);
    };
    let edges = reading.extent.inner_edges().chain(reading.extent.border());
    edges.filter(|&edge| reading.walls.standing[edge]).for_each(|edge| draw(edge, BLUE));
    doubtful.iter().for_each(|&(edge, _)| draw(edge, ORANGE));
    canvas
}

fn in_colour(gray: GrayImage) -> RgbImage {
    DynamicImage::from(gray).into_rgb8()
}

fn line(canvas: &mut RgbImage, from: Point, to: Point, colour: Rgb<u8>) {
    // A node near the horizon lies so far off that drawing to it would never end.
    if from.distance(to) < 2.0 * (canvas.width() + canvas.height()) as f32 {
        draw_line_segment_mut(canvas, (from.x, from.y), (to.x, to.y), colour);
    }
}
