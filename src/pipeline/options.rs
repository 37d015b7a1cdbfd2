//! What the user can say about reading and solving.

use crate::formats::Like;
use crate::geometry::{Point, Quad};
use crate::maze::Cell;
use crate::robot::Floor;
use crate::search::Algorithm;
use crate::vision::Hints;
use crate::{Error, ErrorKind, Remedy, Setting};

/// No number in an option is larger, and no cell smaller than one over it, so that no sum or product overflows.
const LARGEST: f64 = 1e12;

/// How to read and solve. The default finds everything out from the input.
///
/// Pixels are `[x, y]` in the upright picture, after its EXIF rotation.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The cell to start from.
    pub start: Option<Cell>,
    /// The cells to end at. The nearest is taken.
    pub ends: Vec<Cell>,
    /// The start as a pixel, used where `start` is not set.
    pub start_px: Option<[f32; 2]>,
    /// The end as a pixel, used where `ends` is empty.
    pub end_px: Option<[f32; 2]>,
    /// Never take an end from convention, such as the top-left cell of a closed grid.
    pub assume_nothing: bool,
    /// Only this maze, from 0, of a file that holds several.
    pub index: Option<usize>,
    /// The rows and columns, for a picture that is refused without them.
    pub grid: Option<(u32, u32)>,
    /// The outer wall's corners, clockwise from the top-left, for a picture that is refused without them.
    pub corners: Option<[[f32; 2]; 4]>,
    /// The search. By default it is breadth-first, or Dijkstra's where steps differ in cost or turns have one.
    pub algorithm: Option<Algorithm>,
    /// Where the four [corners](crate::Reading::corners) lie in your own frame, such as a robot arm's millimetres.
    pub world: Option<[[f64; 2]; 4]>,
    /// In place of `world`, a cell's side: the origin is the top-left corner, x runs right and y down.
    /// A free-form maze has no cells, so there it is a pixel's side.
    pub cell_size: Option<f64>,
    /// Where the robot faces at the start, in degrees clockwise from the maze's top.
    pub heading: Option<f64>,
    /// The route stays this far from the walls, in the units of the waypoints. A narrower gap is shut.
    pub clearance: Option<f64>,
    /// A quarter turn costs as much as this many steps. In a free-form maze, a step is a corridor's width.
    pub turn_cost: Option<f64>,
    /// Take the maze's place and its ends from a saved report, where no other option gives them.
    pub like: Option<Like>,
}

impl Options {
    pub(crate) fn hints(&self) -> Hints {
        Hints {
            grid: self.grid,
            corners: self.corners.map(|corners| Quad(corners.map(Point::from))),
            start_px: self.start_px.map(Point::from),
            end_px: self.end_px.map(Point::from),
        }
    }

    /// The start (`end` 0) or the end (1), as cells and as a pixel.
    pub(crate) fn given(&self, end: usize) -> (&[Cell], Option<[f32; 2]>) {
        [(self.start.as_slice(), self.start_px), (&self.ends, self.end_px)][end]
    }

    /// Fails where they fit no maze at all.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let pixels = |all: &[[f32; 2]]| all.as_flattened().iter().copied().map(f64::from).collect::<Vec<_>>();
        let ranges = [
            (Setting::StartPx, pixels(self.start_px.as_slice()), -LARGEST),
            (Setting::EndPx, pixels(self.end_px.as_slice()), -LARGEST),
            (Setting::Corners, pixels(self.corners.as_slice().as_flattened()), -LARGEST),
            (Setting::World, self.world.as_slice().as_flattened().concat(), -LARGEST),
            (Setting::CellSize, Vec::from_iter(self.cell_size), 1.0 / LARGEST),
            (Setting::Heading, Vec::from_iter(self.heading), -LARGEST),
            (Setting::Clearance, Vec::from_iter(self.clearance), 0.0),
            (Setting::TurnCost, Vec::from_iter(self.turn_cost), 0.0),
        ];
        for (setting, numbers, least) in ranges {
            if let Some(number) = numbers.into_iter().find(|number| !(least..=LARGEST).contains(number)) {
                let least = if least == 0.0 { "0".into() } else { format!("{least:e}") };
                return Err(Error::of_setting(
                    setting,
                    format!("{number:?} is not a number from {least} to {LARGEST:e}"),
                ));
            }
        }
        if self.world.is_some_and(|world| !Floor::is_spanned_by(world)) {
            let cause = "the four points must be the top-left, top-right, bottom-right and bottom-left of an area";
            return Err(Error::of_setting(Setting::World, cause));
        }
        if self.world.is_some() && self.cell_size.is_some() {
            let error = Error::of(ErrorKind::Setting(Setting::CellSize), "the units are given in two ways");
            return Err(error.remedied([Remedy::Drop(Setting::World), Remedy::Drop(Setting::CellSize)]));
        }
        match self.algorithm.filter(|algorithm| self.turn_cost.is_some() && !algorithm.counts_turns()) {
            Some(algorithm) => {
                let cause = format!("{algorithm} cannot weigh turns, as dijkstra, astar and astar-euclid can");
                Err(Error::of_setting(Setting::Algorithm, cause))
            }
            None => Ok(()),
        }
    }
}
