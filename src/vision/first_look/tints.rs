//! Two coloured marks in a plain maze, and a coloured route between them, such as mazecv itself draws.

use image::{GrayImage, Rgb, RgbImage};

use crate::geometry::{Point, Quad};
use crate::maze::Cell;
use crate::vision::grayscale::{Channel, grayscale};
use crate::vision::morphology::dilate;
use crate::vision::quantile::quantile;
use crate::vision::threshold::mask;

/// A pixel's channels differ by this much more than the paper's where it has a colour.
const LEAST_TINT: u8 = 48;
/// No colour lies this many cells from a post, so none is a wall or hides one.
const POST_CELLS: f32 = 0.2;
/// A mark reaches this far from its cell's middle along both axes at once, which a route does not.
const MARK_CELLS: f32 = 0.125;

pub struct Lifted {
    /// The picture with paper wherever it had a colour.
    pub gray: GrayImage,
    pub marked: Vec<Cell>,
}

/// How far a pixel's channels differ.
fn tint(&Rgb([red, green, blue]): &Rgb<u8>) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// Whether anything within the outline has a colour.
pub fn lie_within(pixels: &RgbImage, outline: Quad) -> bool {
    let mut tinted = pixels.enumerate_pixels().filter(|(.., pixel)| tint(pixel) > LEAST_TINT);
    tinted.any(|(x, y, _)| outline.contains(Point::new(x as f32, y as f32)))
}

/// `pixels` has `side` of them along a cell, and one cell round the maze. None unless the colours are such marks.
pub fn lift(pixels: &RgbImage, side: u32) -> Option<Lifted> {
    let (width, height) = pixels.dimensions();
    let usual = |plane: &GrayImage, share| {
        quantile(plane.iter().step_by(1 + pixels.len() / 3000).map(|&value| value.into()), share) as u8
    };
    let tints = GrayImage::from_raw(width, height, pixels.pixels().map(tint).collect())?;
    let least_tint = usual(&tints, 0.5).saturating_add(LEAST_TINT);
    let tinted = mask(&tints, |tint| tint > least_tint);

    let (rows, cols) = (height / side - 2, width / side - 2);
    let is_by_a_line =
        |px: u32| ((px % side) as f32 + 0.5 - side as f32 / 2.0).abs() > (0.5 - POST_CELLS) * side as f32;
    let mut touched = std::collections::BTreeSet::new();
    for (x, y, _) in tinted.enumerate_pixels().filter(|(.., tinted)| tinted[0] != 0) {
        if is_by_a_line(x) && is_by_a_line(y) || !(1..=cols).contains(&(x / side)) || !(1..=rows).contains(&(y / side))
        {
            return None;
        }
        touched.insert(Cell::new(y / side - 1, x / side - 1));
    }
    let is_marked = |cell: &Cell| {
        let spread = |at: u32| [-MARK_CELLS, MARK_CELLS].map(|aside| ((at as f32 + 1.5 + aside) * side as f32) as u32);
        let tint = |x: u32, y: u32| f32::from(tints[(x, y)][0]);
        let full = tint((cell.col + 1) * side + side / 2, (cell.row + 1) * side + side / 2);
        let is_filled = |x: u32, y: u32| tinted[(x, y)][0] != 0 && tint(x, y) > 0.8 * full;
        spread(cell.col).into_iter().all(|x| spread(cell.row).into_iter().all(|y| is_filled(x, y)))
    };
    let marked: Vec<Cell> = touched.into_iter().filter(is_marked).collect();
    let mut gray = (marked.len() == 2).then(|| grayscale(pixels, Channel::Black))?;
    let paper = usual(&gray, 0.6);
    // Colour bleeds a little past its edge.
    gray.iter_mut()
        .zip(dilate(&tinted, 1).iter())
        .for_each(|(gray, &near)| *gray = if near == 0 { *gray } else { paper });
    Some(Lifted { gray, marked })
}
