//! The one finder of marks, for every kind of maze: what lies in it or at its openings, and what that says of the ends.

mod arrow;
mod colour;
mod dots;
mod roles;

pub use self::arrow::{DOOR_VIEW_PX, door_view};
pub use self::colour::Colour;
pub use self::roles::{Door, clues};
use super::Sighting;
use super::cells::{middle_of, outwards};
use super::morphology::dilate;
use super::pieces::Pieces;
use super::survey::Survey;
use crate::Error;
use crate::geometry::{Placement, Point};
use crate::maze::{Cell, Kind, Maze, Side};
use crate::picture::Picture;

/// From this logit on, something is there that might be an end; and from the next it is surely a marker.
const FAINTEST: f32 = -2.0;
const SURE: f32 = 0.7;
/// A knot of ink or a shadow is black or white too, so such a marker takes more.
const SURE_WITHOUT_COLOUR: f32 = 1.2;
/// A marker lies in the maze, or within this many cells of it.
const REACH_CELLS: f32 = 2.0;
/// More than this are a pattern, and not worth a look each.
const MOST_MARKS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub px: Point,
    /// The cell that it lies in, or at whose opening it lies.
    pub cell: Option<Cell>,
    pub colour: Colour,
    pub is_sure: bool,
}

impl Mark {
    /// The marker that fills the middle of a cell.
    pub(super) fn in_cell(picture: &Picture, placement: &Placement, cell: Cell) -> Result<Self, Error> {
        let middle = middle_of(cell);
        let colour = Colour::at(picture, |cells| placement.to_picture(middle + cells))?;
        Ok(Self { px: placement.to_picture(middle), cell: Some(cell), colour, is_sure: true })
    }
}

/// In reading order, and on no cell yet.
pub fn find(picture: &Picture, survey: &Survey) -> Result<Vec<Mark>, Error> {
    let places = &survey.chart.places;
    let mut spots = dilate(&survey.mask, (REACH_CELLS * survey.pitch.x).round() as u32);
    let dots = dots::find(picture, survey, &spots)?;
    spots.iter_mut().zip(&places.values).for_each(|(spot, place)| *spot *= u8::from(place.marker > FAINTEST));
    let spots = Pieces::of(&spots);
    let mut sums = vec![(Point::default(), 0.0, f32::MIN); spots.all.len()];
    for (run, x) in spots.runs.iter().flat_map(|run| (run.from..run.to).map(move |x| (run, x))) {
        let (logit, sum) = (places[(run.y as usize, x as usize)].marker, &mut sums[run.piece as usize]);
        let weight = logit - FAINTEST;
        *sum = (sum.0 + Point::new(x as f32 + 0.5, run.y as f32 + 0.5) * weight, sum.1 + weight, sum.2.max(logit));
    }
    let spots = sums.into_iter().map(|(sum, weight, peak)| (sum * (1.0 / weight), peak));
    let is_no_dot = |(place, _): &(Point, f32)| dots.iter().all(|dot| dot.distance(*place) > 0.7 * survey.pitch.x);
    let mut spots: Vec<_> =
        spots.filter(is_no_dot).take(MOST_MARKS).chain(dots.iter().map(|&dot| (dot, f32::MAX))).collect();
    spots.sort_by_key(|(place, _)| (place.y as u32, place.x as u32));
    let mark = |(place, peak): (Point, f32)| {
        let colour = Colour::at(picture, |cells| {
            survey.chart.pixel_at(place + Point::new(cells.x * survey.pitch.x, cells.y * survey.pitch.y))
        })?;
        let is_sure = peak > if colour.is_a_hue() { SURE } else { SURE_WITHOUT_COLOUR };
        Ok(Mark { px: survey.chart.pixel_at(place), cell: None, colour, is_sure })
    };
    spots.into_iter().map(mark).collect()
}

/// Gives a grid or a block maze its marks and its clues.
pub fn place_on_cells(picture: &Picture, sighting: &mut Sighting, marks: &[Mark]) -> Result<(), Error> {
    let (maze, placement) = (&sighting.maze, &sighting.placement);
    let openings = maze.openings();
    let cell_of = |px: Point| {
        let at = placement.to_cells(px);
        let own =
            Some(Cell::new(at.y as u32, at.x as u32)).filter(|&cell| at.x.min(at.y) >= 0.0 && maze.contains(cell));
        let nearest = openings
            .iter()
            .flatten()
            .copied()
            .min_by(|&a, &b| middle_of(a).distance(at).total_cmp(&middle_of(b).distance(at)));
        own.filter(|&cell| !maze.is_solid(cell)).or(nearest.filter(|&cell| middle_of(cell).distance(at) < REACH_CELLS))
    };
    let marks: Vec<Mark> =
        marks.iter().map(|mark| Mark { cell: cell_of(mark.px), ..*mark }).filter(|mark| mark.cell.is_some()).collect();
    let door = |cells: &Vec<Cell>| {
        let cell = cells[cells.len() / 2];
        let side = Side::ALL.into_iter().find(|&side| maze.beside(cell, side).is_none() && !maze.has_wall(cell, side));
        let out = side.map_or(Point::default(), outwards);
        let gate = middle_of(cells[0]).lerp(middle_of(cells[cells.len() - 1]), 0.5) + out * 0.5;
        Door::at(picture, cells.clone(), gate, out, maze.rows().min(maze.cols()) as f32, |cells| {
            placement.to_picture(cells)
        })
    };
    let doors = openings.iter().take(MOST_MARKS).map(door).collect::<Result<Vec<_>, _>>()?;
    sighting.clues = clues(&marks, doors, 0);
    if openings.is_empty() && marks.is_empty() {
        (sighting.clues.assumed_start, sighting.clues.assumed_goals) = convention(maze);
    }
    sighting.marks = marks.into_iter().filter(|mark| mark.is_sure).collect();
    Ok(())
}

/// A closed maze runs between its far corners, unless it is a micromouse board.
fn convention(maze: &Maze) -> (Option<Cell>, Vec<Cell>) {
    let rim = u32::from(maze.kind() == Kind::Block);
    let road = |row: u32, col: u32| Some(Cell::new(row, col)).filter(|&cell| !maze.is_solid(cell));
    maze.micromouse_ends()
        .unwrap_or_else(|| (road(rim, rim), road(maze.rows() - 1 - rim, maze.cols() - 1 - rim).into_iter().collect()))
}
