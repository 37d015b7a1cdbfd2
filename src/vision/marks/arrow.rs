//! Which way the arrow at an opening points. An arrow narrows slowly to its tip, and at once at the back of its head.

use image::GrayImage;

use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::vision::pieces::Pieces;
use crate::vision::quantile::quantile;
use crate::vision::threshold::mask;
use crate::vision::view::view;

/// The view runs outwards from left to right, with the opening this far from its left edge.
const VIEW_PX: (u32, u32) = (80, 48);
const GATE_PX: f32 = 20.0;
/// Views are this many cells long, then ever longer by the same factor, as arrows grow with their maze.
const SHORTEST_CELLS: f32 = 3.2;
const LONGEST_SHARE: f32 = 0.6;
const LEAST_CONTRAST: u8 = 20;

/// Above zero for an arrow that points in, and below for one that points out; about 1 for a clear one.
/// `to_picture` takes cells outwards from the middle of the opening, and sideways.
pub fn inwardness(picture: &Picture, maze_cells: f32, to_picture: impl Fn(Point) -> Point) -> Result<f32, Error> {
    let lengths = std::iter::successors(Some(SHORTEST_CELLS), |cells| {
        (*cells < LONGEST_SHARE * maze_cells).then_some(cells * 2.2)
    });
    for cells in lengths {
        let in_cells = |px: Point| (px - Point::new(GATE_PX, VIEW_PX.1 as f32 / 2.0)) * (cells / VIEW_PX.0 as f32);
        let pixels = view(picture, VIEW_PX, |px| to_picture(in_cells(px)))?;
        let outside = || pixels.enumerate_pixels().filter(|&(x, ..)| x as f32 > GATE_PX).step_by(5);
        let paper =
            [0, 1, 2].map(|channel| quantile(outside().map(|(.., pixel)| f32::from(pixel[channel])), 0.5) as u8);
        let ink = GrayImage::from_fn(VIEW_PX.0, VIEW_PX.1, |x, y| {
            let at = in_cells(Point::new(x as f32 + 0.5, y as f32 + 0.5));
            let may_be_wall = at.x < -0.7 || at.x < 0.2 && at.y.abs() > 0.3;
            [(0..3)
                .map(|channel| pixels[(x, y)][channel].abs_diff(paper[channel]))
                .max()
                .filter(|_| !may_be_wall)
                .unwrap_or(0)]
            .into()
        });
        if let Some(widths) = widths(&ink) {
            return Ok(slant(&widths));
        }
    }
    Ok(0.0)
}

/// The width, step by step, of the first thing on the view's axis. None unless it is there whole, and lies evenly about the axis.
fn widths(ink: &GrayImage) -> Option<Vec<f32>> {
    let (width, height) = ink.dimensions();
    let axis = || (0..width * 3 / 4).flat_map(|x| (height / 2 - 2..height / 2 + 2).map(move |y| (x, y)));
    let darkest = axis().map(|at| ink[at][0]).max().filter(|&darkest| darkest >= LEAST_CONTRAST)?;
    let pieces = Pieces::of(&mask(ink, |ink| ink > darkest / 5 * 2));
    let is_thing = |&index: &usize| pieces.all[index].height() >= 4 && pieces.all[index].width() >= 5;
    let index = axis().filter_map(|(x, y)| pieces.at(Point::new(x as f32, y as f32))).find(is_thing)?;
    let piece = pieces.all[index];
    let is_whole = piece.top > 0 && piece.bottom < height && piece.right < width;
    let is_even = (piece.centre().y - height as f32 / 2.0).abs() < 0.3 * piece.height() as f32 + 1.0;
    let width_at = |x: u32| (piece.top..piece.bottom).map(|y| f32::from(ink[(x, y)][0].min(darkest))).sum();
    (is_whole && is_even).then(|| (piece.left.saturating_sub(1)..=piece.right).map(width_at).collect())
}

/// The log of the ratio between the steepest fall and the steepest rise.
fn slant(widths: &[f32]) -> f32 {
    let step = (widths.len() / 10).max(1);
    let steepest = |sign: f32| widths.windows(step + 1).map(|near| sign * (near[step] - near[0])).fold(1.0, f32::max);
    (steepest(-1.0) / steepest(1.0)).ln()
}
