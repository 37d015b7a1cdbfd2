//! The first look: the classic stages, once. It answers only for a plain picture, and so may be as strict as it likes.

mod lattice;
mod pitch;
mod plain;
mod strokes;
mod subject;
mod tints;
mod warp;

use self::strokes::Strokes;
use self::subject::{may_be_another_maze, outline_of_the_busiest};
use self::warp::Straightened;
use super::blur::blur;
use super::grayscale::Channel;
use super::morphology::close;
use super::outline::is_a_rectangle_seen;
use super::pieces::Pieces;
use super::planes::{Planes, scale_of};
use super::threshold::{darkness, mask};
use super::{Hints, Mark, Refusal, Sighting, Trace, block, marks, overlay};
use crate::Error;
use crate::geometry::{Placement, Point, Quad};
use crate::maze::Maze;

/// The least side at which a photo is looked at, and a drawing, which is decoded whole anyway.
const PHOTO_SIDE_PX: u32 = 300;
const DRAWING_SIDE_PX: u32 = 1600;
/// The paper is looked for this share of the picture's side away.
const PAPER_REACH: u32 = 24;
/// Print is darker than this, of 255.
const INK: u8 = 56;

pub enum FirstLook {
    /// The picture's one maze: a block maze as a computer drew it, or a clean grid.
    Plain(Box<Sighting>),
    Outlined(Outlines),
}

/// No answer, but where the ink is.
#[derive(Default)]
pub struct Outlines {
    pub busiest: Option<Inked>,
    /// The boxes round other ink that may be a maze.
    pub others: Vec<Quad>,
}

#[derive(Clone, Copy)]
pub struct Inked {
    pub outline: Quad,
    /// The columns and rows that its strokes keep to, if they keep to any.
    pub cells: Option<Point>,
}

pub fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<FirstLook, Refusal> {
    if hints.corners.is_none() && hints.grid.is_none() {
        match block::read_drawn(planes, trace) {
            Err(Refusal::NoMaze) => {}
            drawn => return Ok(FirstLook::Plain(Box::new(drawn?))),
        }
    }
    let look = look_for_a_grid(planes, Channel::Dark, hints, trace)?;
    let outline = match &look {
        FirstLook::Outlined(Outlines { busiest: Some(inked), others }) if others.is_empty() => inked.outline,
        _ => return Ok(look),
    };
    // A route drawn in colour lies between the walls, and can pull the lattice half a cell aside.
    let level = level_of(planes).min(planes.top_colour_level());
    if !tints::lie_within(planes.picture.view(level)?, outline.map(|corner| corner * (1.0 / scale_of(level)))) {
        return Ok(look);
    }
    let without_colours = look_for_a_grid(planes, Channel::Black, hints, &mut Trace::default())?;
    Ok(if matches!(without_colours, FirstLook::Plain(_)) { without_colours } else { look })
}

fn level_of(planes: &Planes) -> u32 {
    planes.picture.level_for(if planes.picture.is_lossless() { DRAWING_SIDE_PX } else { PHOTO_SIDE_PX })
}

fn look_for_a_grid(planes: &Planes, channel: Channel, hints: &Hints, trace: &mut Trace) -> Result<FirstLook, Error> {
    let (picture, level) = (planes.picture, level_of(planes));
    let gray = planes.gray(level, channel)?;
    trace.stage("grayscale", || (*gray).clone());
    let blurred = blur(&gray);
    trace.stage("blur", || blurred.clone());
    // Blurring would leave no bare paper in a fine drawing, which has no noise anyway.
    let smooth = if picture.is_lossless() { &*gray } else { &blurred };
    let ink = darkness(&gray, &close(smooth, (gray.width().max(gray.height()) / PAPER_REACH).max(2)));
    let strong = mask(&ink, |ink| ink > INK);
    let pieces = Pieces::of(&strong);
    trace.stage("threshold", || overlay::as_print(&strong));

    let given = hints.corners.map(|corners| corners.map(|corner| corner * (1.0 / scale_of(level))));
    let Some(outline) = given.or_else(|| outline_of_the_busiest(&pieces, &blurred)) else {
        return Ok(FirstLook::Outlined(Outlines::default()));
    };
    trace.stage("outline", || overlay::lines((*gray).clone(), outline.sides()));
    let in_picture = |quad: Quad| quad.map(|corner| corner * scale_of(level));
    let others =
        pieces.all.iter().filter(|piece| given.is_none() && may_be_another_maze(piece, outline, &strong, &blurred));
    let others: Vec<Quad> = others.map(|piece| in_picture(piece.bounds())).collect();
    let view = warp::straighten(&ink, scale_of(level), outline);
    let lattice = view.and_then(|view| fit_lattice(&view, hints, trace));
    if let Some(lattice) =
        lattice.as_ref().filter(|it| others.is_empty() && hints.grid.is_none_or(|size| size == it.size))
        && let Some(sighting) = read_grid(planes, lattice, hints, trace)?
    {
        return Ok(FirstLook::Plain(Box::new(sighting)));
    }
    let cells = lattice.map(|Fitted { size: (rows, cols), .. }| Point::new(cols as f32, rows as f32));
    let busiest = Some(Inked { outline: in_picture(outline), cells }).filter(|it| is_a_rectangle_seen(it.outline));
    Ok(FirstLook::Outlined(Outlines { busiest, others }))
}

struct Fitted {
    placement: Placement,
    /// Rows and columns.
    size: (u32, u32),
    /// The width of the walls.
    wall_cells: f32,
}

fn fit_lattice(view: &Straightened, hints: &Hints, trace: &mut Trace) -> Option<Fitted> {
    trace.stage("warp", || overlay::as_print(&view.ink));

    let strokes = [Strokes::find(&view.ink, INK), Strokes::find(&warp::transposed(&view.ink), INK)];
    let sides_px = view.inside.map(|(from, to)| to - from);
    let (placement, rows, cols) = match hints.corners.zip(hints.grid) {
        Some((corners, (rows, cols))) => (Placement::flat(rows, cols, corners)?, rows, cols),
        None => {
            let [across, down] = [0, 1].map(|axis| pitch::rough_pitch(&strokes[axis], sides_px[axis]));
            lattice::fit(view, &strokes, [across?, down?])?
        }
    };
    let wall_cells =
        (strokes[0].width_px * cols as f32 / sides_px[0]).max(strokes[1].width_px * rows as f32 / sides_px[1]);
    Some(Fitted { placement, size: (rows, cols), wall_cells })
}

fn read_grid(planes: &Planes, lattice: &Fitted, hints: &Hints, trace: &mut Trace) -> Result<Option<Sighting>, Error> {
    let (picture, placement) = (planes.picture, lattice.placement.clone());
    // Where the user vouches for the lattice, the maze may be as bare as it likes.
    let is_vouched_for = hints.corners.is_some() && hints.grid.is_some();
    let is_sound = |maze: &Maze| if is_vouched_for { !plain::is_subdivided(maze) } else { plain::is_whole(maze) };
    let sampled = plain::walls(planes, &placement, lattice.size, lattice.wall_cells)?;
    let Some((maze, marked)) = sampled.filter(|(maze, _)| is_sound(maze)) else { return Ok(None) };
    let marks =
        marked.into_iter().map(|cell| Mark::in_cell(picture, &placement, cell)).collect::<Result<Vec<_>, _>>()?;
    let mut sighting = Sighting { confidence: plain::CONFIDENCE, ..Sighting::of(maze, placement) };
    marks::place_on_cells(picture, &mut sighting, &marks)?;
    trace.stage("walls", || overlay::walls(picture, &sighting));
    Ok(Some(sighting))
}
