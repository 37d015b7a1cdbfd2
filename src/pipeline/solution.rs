//! A maze that has been read and searched.

use std::cell::OnceCell;
use std::fmt;

use super::ends::{self, Basis, Ends};
use super::{Options, Reading};
use crate::formats::Marks;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze};
use crate::search::{Algorithm, Outcome, Route, is_unique, search};
use crate::vision::route_line;
use crate::{Error, Status};

/// Each cell of a wide entrance costs a search, so a very wide one is sampled.
const ENTRANCE_CELLS_TRIED: usize = 8;

/// A maze that was read, with its route if it has one. It borrows the input, to draw on it.
pub struct Solution<'a> {
    pub(crate) reading: Reading<'a>,
    pub(crate) index: usize,
    /// Absent where the ends are not known.
    pub(crate) searched: Option<Searched>,
    line: OnceCell<Vec<Point>>,
}

/// A search, and what it was asked.
pub struct Searched {
    pub start: Cell,
    pub goals: Vec<Cell>,
    pub basis: Basis,
    pub algorithm: Algorithm,
    pub outcome: Outcome,
}

impl Searched {
    /// The goal that was reached, or else the middle one.
    pub fn end(&self) -> Cell {
        let reached = self.outcome.route.as_ref().and_then(|route| route.path.last());
        *reached.unwrap_or(&self.goals[self.goals.len() / 2])
    }

    /// Searches from the best cell of the start. Both ends must be known.
    fn between(maze: &Maze, ends: Ends, algorithm: Algorithm) -> Option<Self> {
        let middle = |cells: Vec<Cell>| vec![cells[cells.len() / 2]];
        let Ends { mut starts, mut goals, basis } = ends;
        if maze.kind() == Kind::Freeform {
            (starts, goals) = (middle(starts), middle(goals));
        }
        let (start, outcome) = (starts.iter().step_by(starts.len().div_ceil(ENTRANCE_CELLS_TRIED)))
            .map(|&start| (start, search(maze, start, &goals, algorithm)))
            .min_by_key(|(_, outcome)| outcome.route.as_ref().map_or(u64::MAX, |route| route.cost))?;
        // A convention that gives no route was the wrong guess, and says nothing about the maze.
        (basis != Basis::Assumed || outcome.route.is_some()).then_some(Self { start, goals, basis, algorithm, outcome })
    }
}

impl<'a> Solution<'a> {
    pub(crate) fn find(reading: Reading<'a>, index: usize, options: &Options) -> Result<Self, Error> {
        let ends = Some(Ends::choose(&reading, options)?).filter(|ends| ends.missing() == 0);
        let algorithm = options.algorithm.unwrap_or_else(|| Algorithm::default_for(reading.maze()));
        let searched = ends.and_then(|ends| Searched::between(reading.maze(), ends, algorithm));
        Ok(Self { reading, index, searched, line: OnceCell::new() })
    }

    /// The maze as it was read.
    pub fn maze(&self) -> &Maze {
        self.reading.maze()
    }

    /// The route from the start to the end.
    ///
    /// # Errors
    /// [`Status::Unsolvable`] where no route joins the ends, and [`Status::NoEndpoints`] where they are not known.
    pub fn route(&self) -> Result<&Route, Error> {
        let searched = self.searched()?;
        searched.outcome.route.as_ref().ok_or_else(|| {
            let [start, end] = [searched.start, searched.end()].map(|cell| self.place_name(cell));
            let message = format!("No solution exists. Walls part {start} from {end}; check the ends and the walls.");
            Error::with_status(Status::Unsolvable, message)
        })
    }

    /// The route as a line of `[x, y]` pixels in the upright picture. Empty without a picture or a route.
    pub fn route_px(&self) -> Vec<[f32; 2]> {
        self.line().iter().map(|point| [point.x, point.y]).collect()
    }

    pub(crate) fn searched(&self) -> Result<&Searched, Error> {
        self.searched.as_ref().ok_or_else(|| ends::not_found(&self.reading))
    }

    /// Whether there is just one route. None where there is no route at all.
    pub(crate) fn is_unique(&self) -> Option<bool> {
        self.route().ok().map(|route| is_unique(self.maze(), &route.path, self.marks().goals))
    }

    pub(crate) fn line(&self) -> &[Point] {
        self.line.get_or_init(|| match (self.reading.sighting(), self.marks().path) {
            (Some(sighting), path @ [_, ..]) => route_line(sighting, path),
            _ => Vec::new(),
        })
    }

    pub(crate) fn place_name(&self, cell: Cell) -> String {
        ends::place_name(&self.reading, cell)
    }

    /// The ends and the route, for an output. Of a wide exit, only the cell that was reached is marked.
    pub(crate) fn marks(&self) -> Marks<'_> {
        let Some(searched) = &self.searched else {
            let clues = self.reading.clues();
            let start = clues.starts.first().copied().filter(|_| clues.starts.len() == 1);
            return Marks { start, goals: &clues.goals, path: &[] };
        };
        let path = searched.outcome.route.as_ref().map_or(&[][..], |route| &route.path);
        let reached = searched.goals.iter().position(|&goal| goal == searched.end());
        let goals = match reached.filter(|_| self.reading.clues().openings.contains(&searched.goals)) {
            Some(reached) => &searched.goals[reached..=reached],
            None => &searched.goals,
        };
        Marks { start: Some(searched.start), goals, path }
    }
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solution").field("maze", self.maze()).field("route", &self.route()).finish_non_exhaustive()
    }
}
