//! Which ink is the maze's, and whether any other could be a maze too.

use image::GrayImage;

use crate::geometry::{Point, Quad};
use crate::vision::outline::{busiest, quad_of};
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::quantile::quantile;

/// What is darker than this share of the maze's paper is the table.
const DARKEST_PAPER: f32 = 0.5;
/// No maze is smaller than this share of the picture's side.
const SMALLEST_MAZE: f32 = 0.035;
const PEER_SHARE: f32 = 0.3;

/// The grain of a table may reach into the box round a tilted maze, and is left out.
pub fn outline_of_the_busiest(pieces: &Pieces, gray: &GrayImage) -> Option<Quad> {
    let mut group = busiest(pieces, gray.dimensions())?;
    let seed = pieces.all[group[0]].bounds();
    group.retain(|&piece| !is_on_the_table(&pieces.all[piece], seed, gray));
    quad_of(pieces, &group)
}

fn is_on_the_table(piece: &Piece, maze: Quad, gray: &GrayImage) -> bool {
    let paper = |within: Quad| {
        let [corner, right, _, below] = within.0;
        let points = (0..49u8).map(|i| {
            corner + (right - corner) * (f32::from(i % 7 + 1) / 8.0) + (below - corner) * (f32::from(i / 7 + 1) / 8.0)
        });
        quantile(points.filter_map(|at| Some(gray.get_pixel_checked(at.x as u32, at.y as u32)?[0].into())), 0.6)
    };
    paper(piece.bounds()) < DARKEST_PAPER * paper(maze)
}

/// Whether rows and columns through a piece outside the outline both cross ink often, unlike in wood or along an edge,
/// or it is a solid patch, as a maze too fine for this view is.
pub fn may_be_another_maze(piece: &Piece, outline: Quad, ink: &GrayImage, gray: &GrayImage) -> bool {
    const LINES: u32 = 6;
    let least_px = SMALLEST_MAZE * ink.width().max(ink.height()) as f32;
    let is_own =
        outline.contains(piece.centre()) && piece.span() as f32 <= 1.5 * outline.size().0.max(outline.size().1);
    if is_own || (piece.width().min(piece.height()) as f32) < least_px {
        return false;
    }
    if piece.runs_out_of(ink.dimensions()) || is_on_the_table(piece, outline, gray) {
        return false;
    }
    let is_ink = |x: u32, y: u32| ink[(x, y)][0] != 0 && !outline.contains(Point::new(x as f32, y as f32));
    let crossings = |line: &mut dyn Iterator<Item = bool>| {
        line.fold((0, false), |(count, before), here| (count + u32::from(here && !before), here)).0
    };
    let spaced = |from: u32, length: u32| (1..=LINES).map(move |i| from + i * length / (LINES + 1));
    let across: u32 = spaced(piece.top, piece.height())
        .map(|y| crossings(&mut (piece.left..piece.right).map(|x| is_ink(x, y))))
        .sum();
    let down: u32 = spaced(piece.left, piece.width())
        .map(|x| crossings(&mut (piece.top..piece.bottom).map(|y| is_ink(x, y))))
        .sum();
    let evenness = (across * piece.height()) as f32 / (down * piece.width()) as f32;
    // The pieces of a maze of a few cells cross less ink, but are of the first one's size.
    let is_a_peer = piece.width().min(piece.height()) as f32 > PEER_SHARE * outline.size().0.min(outline.size().1)
        && !piece.bounds().contains(outline.centre());
    let is_woven = across.min(down) > if is_a_peer { LINES + 1 } else { 2 * LINES } && (0.4..2.5).contains(&evenness);
    is_woven
        || 3 * piece.area > 2 * piece.width() * piece.height() && piece.span() < 3 * piece.width().min(piece.height())
}
