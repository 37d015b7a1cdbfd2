//! A maze that has been read and searched.

use std::cell::OnceCell;
use std::fmt;

use super::{Options, Reading, ends};
use crate::formats::Marks;
use crate::geometry::Point;
use crate::maze::{Basis, Cell, Ends, Kind, Maze};
use crate::search::{Algorithm, Outcome, Route, is_unique, search};
use crate::vision::route_line;
use crate::{Error, Status};

/// Between two wide openings each cell of one costs a search, so a very wide one is sampled.
const OPENING_CELLS_TRIED: usize = 16;

/// A maze that was read, with its route if it has one. It borrows the input, to draw on it.
pub struct Solution<'a> {
    pub(crate) reading: Reading<'a>,
    pub(crate) index: usize,
    /// An error where the ends are not known.
    searched: Result<Searched, Error>,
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
        reached.copied().unwrap_or_else(|| middle(&self.goals))
    }

    /// Fails with a sentence for the message, where there is more to say than that an end is missing.
    fn between(maze: &Maze, ends: Ends, options: &Options) -> Result<Self, &'static str> {
        if ends.missing() > 0 {
            return Err(if options.assume_nothing { " With --endpoints, nothing is assumed." } else { "" });
        }
        let Ends { starts, goals, basis } = ends;
        let (start, goals) = match maze.kind() {
            Kind::Freeform => (middle(&starts), vec![middle(&goals)]),
            _ => (best_start(maze, &starts, &goals), goals),
        };
        let algorithm = options.algorithm.unwrap_or_else(|| Algorithm::default_for(maze));
        let outcome = search(maze, start, &goals, algorithm);
        // A convention that gives no route was the wrong guess, and says nothing about the maze.
        if basis == Basis::Assumed && outcome.route.is_none() {
            return Err(" No route joins the usual ones.");
        }
        Ok(Self { start, goals, basis, algorithm, outcome })
    }
}

fn middle(cells: &[Cell]) -> Cell {
    cells[cells.len() / 2]
}

/// The cell of a wide entrance that is nearest to a goal, found by searching from each cell of the narrower end.
fn best_start(maze: &Maze, starts: &[Cell], goals: &[Cell]) -> Cell {
    if let &[only] = starts {
        return only;
    }
    let backwards = goals.len() < starts.len();
    let (few, many) = if backwards { (goals, starts) } else { (starts, goals) };
    let best = (few.iter().step_by(few.len().div_ceil(OPENING_CELLS_TRIED)))
        .filter_map(|&from| search(maze, from, many, Algorithm::default_for(maze)).route)
        .min_by_key(|route| route.cost);
    best.map_or(middle(starts), |route| route.path[if backwards { route.path.len() - 1 } else { 0 }])
}

impl<'a> Solution<'a> {
    pub(crate) fn find(reading: Reading<'a>, index: usize, options: &Options) -> Result<Self, Error> {
        let searched = Searched::between(reading.maze(), ends::choose(&reading, options)?, options)
            .map_err(|remark| ends::not_found(&reading, reading.origin().undrawn.unwrap_or(remark)));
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

    pub(crate) fn status(&self) -> Status {
        self.route().map_or_else(|problem| problem.status(), |_| Status::Solved)
    }

    pub(crate) fn searched(&self) -> Result<&Searched, Error> {
        self.searched.as_ref().map_err(Error::clone)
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
        let Ok(searched) = &self.searched else {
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
