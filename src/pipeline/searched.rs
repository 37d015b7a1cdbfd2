//! A search, and what it was asked: between which ends, with how much room, and at what cost for turning.

use super::ends::{self, Door};
use super::{Options, Reading};
use crate::maze::{Basis, Cell, Ends, Kind, Maze};
use crate::robot::{Floor, Room, Walls};
use crate::search::{Algorithm, Outcome, Query, Turning, search};
use crate::{Error, ErrorKind, Remedy, Setting};

/// Between two wide openings each cell of one costs a search, so a very wide one is sampled.
const OPENING_CELLS_TRIED: usize = 16;
/// A clearance or a cost for turning takes about so many bytes a cell, and is for mazes of up to so many cells.
pub const ROBOT_BYTES_A_CELL: u64 = 24;
pub const MAX_ROBOT_CELLS: u64 = 16_100_000;

pub struct Searched {
    pub start: Cell,
    pub goals: Vec<Cell>,
    pub basis: Basis,
    pub algorithm: Algorithm,
    pub outcome: Outcome,
    /// Where the route runs out of the maze, at its start and at its end.
    pub doors: [Option<Door>; 2],
    /// The clearance, and the road that it leaves.
    pub narrowed: Option<(f64, Maze)>,
    turning: Option<Turning>,
}

impl Searched {
    /// Fails where the options would take too much memory for this maze.
    pub fn check_size(maze: &Maze, options: &Options) -> Result<(), Error> {
        let costly = [(Setting::Clearance, options.clearance), (Setting::TurnCost, options.turn_cost)];
        match costly.into_iter().find(|(_, value)| value.is_some() && maze.cells().len() as u64 > MAX_ROBOT_CELLS) {
            Some((setting, _)) => Err(Error::of_setting(
                setting,
                format!("the maze is over the limit of {MAX_ROBOT_CELLS} cells for this search"),
            )),
            None => Ok(()),
        }
    }

    /// Fails with a sentence for the message, where there is more to say than that an end is missing.
    pub fn between(reading: &Reading, ends: Ends, floor: &Floor, options: &Options) -> Result<Self, &'static str> {
        if ends.missing() > 0 {
            return Err(if options.assume_nothing { " Nothing is assumed, as was asked." } else { "" });
        }
        let (Ends { starts, goals, basis }, maze) = (ends, reading.maze());
        let ends =
            [starts, goals].map(|cells| if maze.kind() == Kind::Freeform { vec![middle(&cells)] } else { cells });
        let door = |end: usize, cell: Cell| ends::door(reading, options, end, cell);
        let radius = options.clearance.filter(|&radius| radius > 0.0);
        let narrowed = radius.map(|radius| (radius, narrowed(reading, &ends, door, floor, radius)));
        let road = narrowed.as_ref().map_or(maze, |(_, road)| road);
        let turning = options.turn_cost.map(|cost| turning(reading, &ends, door, cost, options.heading));
        let [starts, goals] = ends;
        let usual = if turning.is_some() { Algorithm::Dijkstra } else { Algorithm::default_for(maze) };
        let algorithm = options.algorithm.unwrap_or(usual);
        let start = if turning.is_some() { middle(&starts) } else { best_start(road, &starts, &goals) };
        let outcome = Query { maze: road, start, goals: &goals, algorithm, turning: turning.as_ref() }.run();
        // A convention that gives no route was the wrong guess, and says nothing about the maze.
        let is_cramped = || narrowed.is_some() && search(maze, start, &goals, Algorithm::Bfs).route.is_some();
        if basis == Basis::Assumed && outcome.route.is_none() && !is_cramped() {
            return Err(" No route joins the usual ones.");
        }
        let path = outcome.route.as_ref().map_or(&[][..], |route| &route.path);
        let doors = [(0, path.first()), (1, path.last())].map(|(end, cell)| door(end, *cell?));
        Ok(Self {
            start: path.first().copied().unwrap_or(start),
            goals,
            basis,
            algorithm,
            outcome,
            doors,
            narrowed,
            turning,
        })
    }

    /// The goal that was reached, or else the middle one.
    pub fn end(&self) -> Cell {
        let reached = self.outcome.route.as_ref().and_then(|route| route.path.last());
        reached.copied().unwrap_or_else(|| middle(&self.goals))
    }

    /// The same search of the reading's `maze`, to be run again.
    pub fn query<'a>(&'a self, maze: &'a Maze) -> Query<'a> {
        let maze = self.narrowed.as_ref().map_or(maze, |(_, road)| road);
        Query { maze, start: self.start, goals: &self.goals, algorithm: self.algorithm, turning: self.turning.as_ref() }
    }

    /// Why it found no route.
    pub fn failure(&self, reading: &Reading) -> Error {
        let [start, end] = [self.start, self.end()].map(|cell| ends::place_name(reading, cell));
        let failure = |cause: String| Error::of(ErrorKind::Unsolvable, format!("No solution exists. {cause}"));
        match self.narrowed {
            Some((radius, _)) => failure(format!("No route from {start} to {end} keeps {radius} from the walls."))
                .remedied([Remedy::Change(Setting::Clearance)]),
            None => failure(format!("Walls part {start} from {end}; check the ends and the walls.")),
        }
    }
}

fn middle(cells: &[Cell]) -> Cell {
    cells[cells.len() / 2]
}

/// The cell of a wide entrance that is nearest to a goal, found by searching from each cell of the narrower end.
fn best_start(maze: &Maze, starts: &[Cell], goals: &[Cell]) -> Cell {
    let on_road = |cells: &[Cell]| cells.iter().copied().filter(|&cell| !maze.is_solid(cell)).collect::<Vec<_>>();
    if let &[only] = starts {
        return only;
    }
    let backwards = goals.len() < starts.len();
    let [few, many] = if backwards { [goals, starts] } else { [starts, goals] }.map(on_road);
    let best = (few.iter().step_by(few.len().div_ceil(OPENING_CELLS_TRIED).max(1)))
        .filter_map(|&from| search(maze, from, &many, Algorithm::default_for(maze)).route)
        .min_by_key(|route| route.cost);
    best.map_or(middle(starts), |route| route.path[if backwards { route.path.len() - 1 } else { 0 }])
}

/// The road with room for the robot. One that stands too near a wall may move off it, but no opening is widened.
fn narrowed(
    reading: &Reading,
    ends: &[Vec<Cell>; 2],
    door: impl Fn(usize, Cell) -> Option<Door>,
    floor: &Floor,
    radius: f64,
) -> Maze {
    let (maze, mut porches, mut within) = (reading.maze(), Vec::new(), Vec::new());
    for (end, cell) in (0..2).flat_map(|end| ends[end].iter().map(move |&cell| (end, cell))) {
        match door(end, cell) {
            Some(Door::Porch(porch)) => porches.push(porch),
            Some(Door::Side(_)) => {}
            None => within.push(cell),
        }
    }
    let margin_cells = reading.sight().map_or(0.0, |sight| sight.margin_cells);
    let room_among = |maze: &Maze| Room::measure(&Walls { maze, margin_cells }, floor, radius);
    let room = room_among(maze);
    let mut road = room.narrowed(maze);
    // A porch may take in the tip of a thin jamb, so it makes room only down the middle, where the other jamb tells.
    if !porches.is_empty() {
        let mut walls = maze.clone();
        porches.iter().flat_map(|porch| porch.tiles(maze)).for_each(|tile| walls.fill(tile, false));
        let (open_air, aisles) = (room_among(&walls), porches.iter().flat_map(|porch| porch.aisle(maze)));
        aisles.filter(|&tile| !maze.is_solid(tile) && open_air.fits(tile)).for_each(|tile| road.fill(tile, false));
    }
    within.into_iter().filter_map(|end| room.approach(maze, end)).flatten().for_each(|cell| road.fill(cell, false));
    road
}

/// A step of a free-form maze is a corridor's width. The robot comes in and goes out straight through a door.
fn turning(
    reading: &Reading,
    ends: &[Vec<Cell>; 2],
    door: impl Fn(usize, Cell) -> Option<Door>,
    quarter_cost: f64,
    heading: Option<f64>,
) -> Turning {
    let step_cells = reading.free_sight().map_or(1.0, |sight| sight.corridor_cells);
    let out = |end: usize, cell: Cell| door(end, cell).map(Door::bearing_deg);
    Turning {
        quarter_cost: quarter_cost * f64::from(step_cells),
        starts: ends[0].iter().map(|&cell| (cell, out(0, cell).map(|out| out + 180.0).or(heading))).collect(),
        goals: ends[1].iter().map(|&cell| (cell, out(1, cell))).collect(),
    }
}
