//! A maze that has been read and searched.

use std::fmt;
use std::sync::OnceLock;

use super::course::Course;
use super::searched::Searched;
use super::{Options, Reading, course, ends};
use crate::formats::Marks;
use crate::geometry::Point;
use crate::maze::{Basis, Cell, Maze};
use crate::picture::Picture;
use crate::robot::{Command, Floor};
use crate::search::{Algorithm, Route, is_unique};
use crate::{Error, Status};

/// A maze that was read, with its route if it has one.
///
/// Only one from [`solve_frame`](crate::solve_frame) borrows anything: the frame, to draw on it.
pub struct Solution<'a> {
    reading: Reading,
    frame: Option<Box<Picture<'a>>>,
    /// An error where the ends are not known.
    searched: Result<Searched, Error>,
    floor: Floor,
    heading: Option<f64>,
    /// Drawing a huge maze needs neither, so both are made on first use.
    course: OnceLock<Course>,
    line: OnceLock<Vec<Point>>,
}

impl<'a> Solution<'a> {
    pub(crate) fn find(reading: Reading, options: &Options) -> Result<Self, Error> {
        options.check()?;
        Searched::check_size(reading.maze(), options)?;
        let floor = course::floor(&reading, options)?;
        let searched = Searched::between(&reading, ends::choose(&reading, options)?, &floor, options)
            .map_err(|remark| ends::not_found(&reading, reading.origin().undrawn.unwrap_or(remark)));
        let (course, line) = Default::default();
        Ok(Self { reading, frame: None, searched, floor, heading: options.heading, course, line })
    }

    pub(crate) fn on_frame(self, frame: Picture<'a>) -> Self {
        Self { frame: Some(Box::new(frame)), ..self }
    }

    /// What was read: the maze, its place in the picture, and how sure that is. It can be solved again.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// The maze as it was read.
    pub fn maze(&self) -> &Maze {
        self.reading.maze()
    }

    /// [`Status::Solved`], or that of [`route`](Self::route)'s error.
    pub fn status(&self) -> Status {
        self.route().map_or_else(|problem| problem.status(), |_| Status::Solved)
    }

    /// The route from the start to the end.
    ///
    /// # Errors
    /// [`Status::Unsolvable`] where no route joins the ends, and [`Status::NoEndpoints`] where they are not known.
    pub fn route(&self) -> Result<&Route, Error> {
        let searched = self.searched()?;
        searched.outcome.route.as_ref().ok_or_else(|| searched.failure(&self.reading))
    }

    /// The start and the end, where both are known. Of several goals, the end is the one that was reached.
    pub fn ends(&self) -> Option<(Cell, Cell)> {
        self.searched.as_ref().ok().map(|searched| (searched.start, searched.end()))
    }

    /// How the ends were chosen. Where the two differ, it is the less sure way.
    pub fn basis(&self) -> Option<Basis> {
        self.searched.as_ref().ok().map(|searched| searched.basis)
    }

    /// The search that ran, where the ends are known.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.searched.as_ref().ok().map(|searched| searched.algorithm)
    }

    /// The route as a line of `[x, y]` pixels in the upright picture. Empty without a place in one, or a route.
    pub fn route_px(&self) -> Vec<[f32; 2]> {
        self.line().iter().copied().map(Into::into).collect()
    }

    /// The start, each turning point and the end, as `[x, y]`. Empty without a route.
    ///
    /// They are in the units of [`Options::world`] or [`Options::cell_size`]; otherwise in cells from the top-left
    /// corner, and in pixels for a free-form maze. Where an end is an opening, the route runs out through it.
    pub fn waypoints(&self) -> Vec<[f64; 2]> {
        self.course().waypoints.iter().map(|point| point.map(|at| self.floor.rounded(at))).collect()
    }

    /// A turn and a distance for each leg between two waypoints. The first turn is from [`Options::heading`], or 0.
    pub fn commands(&self) -> Vec<Command> {
        self.floor.commands(&self.course().waypoints, self.heading)
    }

    /// How often the route changes its direction.
    pub fn turns(&self) -> usize {
        self.course().waypoints.len().saturating_sub(2)
    }

    /// Where a pixel lies in the units of the waypoints. None for a maze that has no place in a picture.
    pub fn to_world(&self, pixel: [f32; 2]) -> Option<[f64; 2]> {
        let cells = self.reading.sight()?.placement.to_cells(pixel.into());
        Some(self.floor.place(cells).map(|at| self.floor.rounded(at)))
    }

    pub(crate) fn picture(&self) -> Option<&Picture<'a>> {
        self.frame.as_deref().or(self.reading.picture.as_deref())
    }

    pub(crate) fn searched(&self) -> Result<&Searched, Error> {
        self.searched.as_ref().map_err(Error::clone)
    }

    /// Whether there is just one route. None where there is no route at all.
    pub(crate) fn is_unique(&self) -> Option<bool> {
        self.route().ok().map(|route| is_unique(self.maze(), &route.path, self.marks().goals))
    }

    fn course(&self) -> &Course {
        self.course.get_or_init(|| {
            self.searched().ok().and_then(|it| Course::of(&self.reading, it, &self.floor)).unwrap_or_default()
        })
    }

    /// The route in the picture's pixels.
    pub(crate) fn line(&self) -> &[Point] {
        self.line.get_or_init(|| match (self.reading.sight(), self.reading.free_sight()) {
            (_, Some(sight)) => self.course().smooth_line.iter().map(|&at| sight.placement.to_picture(at)).collect(),
            (Some(sight), _) => self.marks().path.iter().map(|it| sight.placement.to_picture(it.centre())).collect(),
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
