//! A lone red dot and a lone green one. They mean the ends, so none may be missed, and their colour is enough to find them.

use image::GrayImage;

use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::quantile::quantile;
use crate::vision::survey::Survey;
use crate::vision::view::view;

/// The view has this many pixels along one of the survey's places.
const PLACE_PX: u32 = 3;
/// How much redder, and how much greener, than the floor a dot is, as a share of its brightness.
const LEAST_TINT: [f32; 2] = [0.24, 0.15];
/// Keeps the noise of dark pixels from passing for a tint.
const DIMMEST: f32 = 30.0;
/// A dot's width in cells, and the share of its box that it fills.
const SPAN_CELLS: std::ops::RangeInclusive<f32> = 0.2..=1.3;
const LEAST_FILL: f32 = 0.55;
/// Of all that has its colour in the maze, a lone dot is at least this share.
const LEAST_SHARE: f32 = 0.7;

/// Their middles, in places. `near` is 255 at each place where one may lie.
pub fn find(picture: &Picture, survey: &Survey, near: &GrayImage) -> Result<Vec<Point>, Error> {
    let (width, height) = (near.width() * PLACE_PX, near.height() * PLACE_PX);
    let pixels = view(picture, (width, height), |px| survey.chart.pixel_at(px * (1.0 / PLACE_PX as f32)))?;
    let place = |x: u32, y: u32| (x / PLACE_PX, y / PLACE_PX);
    let inside = || {
        pixels.enumerate_pixels().step_by(1 + pixels.len() / 9000).filter(|&(x, y, _)| survey.mask[place(x, y)][0] != 0)
    };
    let lone_dot = |colour: usize| {
        let floor = quantile(inside().map(|(.., pixel)| tints(pixel.0)[colour]), 0.5).max(-0.05);
        let is_tinted = |x: u32, y: u32| tints(pixels[(x, y)].0)[colour] > floor + LEAST_TINT[colour];
        let pieces = Pieces::of(&GrayImage::from_fn(width, height, |x, y| {
            [near[place(x, y)][0] * u8::from(is_tinted(x, y))].into()
        }));
        let lies_inside = |piece: &&Piece| survey.mask[place(piece.centre().x as u32, piece.centre().y as u32)][0] != 0;
        let is_dot = |piece: &&Piece| {
            SPAN_CELLS.contains(&(piece.span() as f32 / (PLACE_PX as f32 * survey.pitch.x)))
                && piece.area as f32 >= LEAST_FILL * (piece.width() * piece.height()) as f32
                && 2 * piece.span() <= 5 * piece.width().min(piece.height())
        };
        let dot = pieces.all.iter().filter(is_dot).max_by_key(|piece| piece.area)?;
        let rivals = pieces.all.iter().filter(|piece| lies_inside(piece) || is_dot(piece));
        (dot.area as f32 >= LEAST_SHARE * rivals.map(|piece| piece.area).sum::<u32>() as f32)
            .then(|| dot.centre() * (1.0 / PLACE_PX as f32))
    };
    Ok((0..2).filter_map(lone_dot).collect())
}

/// How red a pixel is and not yellow or purple, and how green and not yellow or blue.
fn tints(pixel: [u8; 3]) -> [f32; 2] {
    let [red, green, blue] = pixel.map(f32::from);
    let light = red.max(green).max(blue) + DIMMEST;
    [red - (2.0 * green - blue).max(blue), green - red.max(2.0 * blue - green - 10.0)].map(|lead| lead / light)
}
