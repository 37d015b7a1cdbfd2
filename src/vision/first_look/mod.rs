//! The first look: the classic stages, once. It answers only for a plain picture, and so may be as strict as it likes.

mod lattice;
mod pitch;
mod plain;
mod strokes;
mod warp;

use image::GrayImage;

use self::strokes::Strokes;
use self::warp::Straightened;
use super::blur::blur;
use super::grayscale::Channel;
use super::morphology::close;
use super::outline::{busiest, is_a_rectangle_seen, quad_of};
use super::pieces::{Piece, Pieces};
use super::planes::{Planes, scale_of};
use super::threshold::{darkness, mask};
use super::{Hints, Refusal, Sighting, Trace, block, marks, overlay};
use crate::Error;
use crate::geometry::{Point, Quad};

/// The least side at which a photo is looked at, and a drawing, which is decoded whole anyway.
const PHOTO_SIDE_PX: u32 = 300;
const DRAWING_SIDE_PX: u32 = 1200;
/// The paper is looked for this share of the picture's side away.
const PAPER_REACH: u32 = 24;
/// Print is darker than this, of 255.
const INK: u8 = 56;
/// No maze is smaller than this share of the picture's side.
const SMALLEST_MAZE: f32 = 0.035;

pub enum FirstLook {
    /// The picture's one maze: a block maze as a computer drew it, or a clean grid.
    Plain(Box<Sighting>),
    /// No answer, but perhaps the four sides round the busiest ink.
    Outlined(Option<Quad>),
}

pub fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<FirstLook, Refusal> {
    if hints.corners.is_some() {
        return Ok(FirstLook::Outlined(None));
    }
    match hints.grid.map_or_else(|| block::read_drawn(planes, trace), |_| Err(Refusal::NoMaze)) {
        Err(Refusal::NoMaze) => Ok(look_for_a_grid(planes, hints, trace)?),
        drawn => Ok(FirstLook::Plain(Box::new(drawn?))),
    }
}

fn look_for_a_grid(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<FirstLook, Error> {
    let picture = planes.picture;
    let level = picture.level_for(if picture.is_lossless() { DRAWING_SIDE_PX } else { PHOTO_SIDE_PX });
    let gray = planes.gray(level, Channel::Dark)?;
    trace.stage("grayscale", || (*gray).clone());
    let blurred = blur(&gray);
    trace.stage("blur", || blurred.clone());
    let ink = darkness(&gray, &close(&blurred, (gray.width().max(gray.height()) / PAPER_REACH).max(2)));
    let strong = mask(&ink, |ink| ink > INK);
    let pieces = Pieces::of(&strong);
    trace.stage("threshold", || overlay::as_print(&strong));

    let Some(outline) = busiest(&pieces, ink.dimensions()).and_then(|group| quad_of(&pieces, &group)) else {
        return Ok(FirstLook::Outlined(None));
    };
    trace.stage("outline", || overlay::lines((*gray).clone(), outline.sides()));
    let is_alone = !pieces.all.iter().any(|piece| may_be_another_maze(piece, outline, &strong));
    let sighting = match is_alone.then(|| warp::straighten(&ink, scale_of(level), outline)).flatten() {
        Some(view) => read_grid(planes, &view, trace)?,
        None => None,
    };
    Ok(match sighting.filter(|it| hints.grid.is_none_or(|size| size == (it.maze.rows(), it.maze.cols()))) {
        Some(sighting) => FirstLook::Plain(Box::new(sighting)),
        None => FirstLook::Outlined(
            Some(outline.map(|corner| corner * scale_of(level))).filter(|&it| is_a_rectangle_seen(it)),
        ),
    })
}

fn read_grid(planes: &Planes, view: &Straightened, trace: &mut Trace) -> Result<Option<Sighting>, Error> {
    let picture = planes.picture;
    trace.stage("warp", || overlay::as_print(&view.ink));

    let strokes = [Strokes::find(&view.ink, INK), Strokes::find(&warp::transposed(&view.ink), INK)];
    let [Some(across), Some(down)] =
        [0, 1].map(|axis| pitch::rough_pitch(&strokes[axis], view.inside[axis].1 - view.inside[axis].0))
    else {
        return Ok(None);
    };
    let Some((placement, rows, cols)) = lattice::fit(view, &strokes, [across, down]) else { return Ok(None) };
    let wall_cells = (strokes[0].width_px / across).max(strokes[1].width_px / down);
    let Some(maze) = plain::walls(planes, &placement, (rows, cols), wall_cells)? else { return Ok(None) };
    let mut sighting = Sighting { confidence: plain::CONFIDENCE, ..Sighting::of(maze, placement) };
    marks::place_on_cells(picture, &mut sighting, &[])?;
    trace.stage("walls", || overlay::walls(picture, &sighting));
    Ok(Some(sighting))
}

/// Whether rows and columns through a piece outside the outline both cross ink often, unlike in wood or along an edge,
/// or it is a solid patch, as a maze too fine for this view is.
fn may_be_another_maze(piece: &Piece, outline: Quad, ink: &GrayImage) -> bool {
    const LINES: u32 = 6;
    let least_px = SMALLEST_MAZE * ink.width().max(ink.height()) as f32;
    let is_own =
        outline.contains(piece.centre()) && piece.span() as f32 <= 1.5 * outline.size().0.max(outline.size().1);
    if is_own || (piece.width().min(piece.height()) as f32) < least_px {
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
    let is_woven = across.min(down) > 2 * LINES && (0.4..2.5).contains(&evenness);
    is_woven
        || 3 * piece.area > 2 * piece.width() * piece.height() && piece.span() < 3 * piece.width().min(piece.height())
}
