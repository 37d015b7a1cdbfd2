//! One maze on the page, of any kind.

use mazecv::internals::Point;

use super::plan::centre;
use super::puzzle::{Place, step};
use super::{Area, Dice, Plan, Puzzle};

/// The share of a hand-drawn line's wander that its neighbours do not follow.
pub const OWN_WANDER: f32 = 0.45;

pub struct Figure {
    pub body: Body,
    /// Between the middles of the outer walls, before any wandering.
    pub area: Area,
    /// The width of its corridors, from wall's middle to wall's middle.
    pub unit: f32,
}

pub enum Body {
    Grid(Grid),
    Free(Plan),
    /// Solid tiles that keep to no posts.
    Tiles(Plan),
    /// Corridors that cross on bridges.
    Woven(Plan),
}

pub struct Grid {
    pub puzzle: Puzzle,
    nodes: Vec<Vec<Point>>,
}

impl Grid {
    /// `wander` is how far a line may stray.
    pub fn new(dice: &mut Dice, puzzle: Puzzle, area: Area, wander: f32) -> Self {
        let (rows, cols) = (puzzle.rows(), puzzle.cols());
        let (sideways, upwards) = (wandering_lines(dice, cols), wandering_lines(dice, rows));
        let node = |row: usize, col: usize| {
            let straight = area.at(col as f32 / cols as f32, row as f32 / rows as f32);
            straight + Point::new(sideways(col, row), upwards(row, col)) * wander
        };
        Self { nodes: (0..=rows).map(|row| (0..=cols).map(|col| node(row, col)).collect()).collect(), puzzle }
    }

    /// The top-left corner of a cell.
    pub fn node(&self, [row, col]: Place) -> Point {
        self.nodes[row][col]
    }

    /// Clockwise from the top-left.
    pub fn cell(&self, [row, col]: Place) -> [Point; 4] {
        [[row, col], [row, col + 1], [row + 1, col + 1], [row + 1, col]].map(|place| self.node(place))
    }

    pub fn centre(&self, place: Place) -> Point {
        centre(&self.cell(place))
    }

    pub fn corners(&self) -> [Point; 4] {
        let (rows, cols) = (self.puzzle.rows(), self.puzzle.cols());
        [[0, 0], [0, cols], [rows, cols], [rows, 0]].map(|place| self.node(place))
    }

    /// The middle of the opening in this cell, and the direction out of it.
    pub fn opening(&self, place: Place) -> Option<(Point, Point)> {
        let (side, corners) = (self.puzzle.opening(place)?, self.cell(place));
        let [down, across] = step(side);
        Some((
            corners[(side as usize + 3) % 4].lerp(corners[side as usize], 0.5),
            Point::new(across as f32, down as f32),
        ))
    }
}

/// How far line number `line` strays at node number `along`, from -1 to 1.
fn wandering_lines(dice: &mut Dice, last: usize) -> impl Fn(usize, usize) -> f32 + use<> {
    let (shared, own): (_, Vec<_>) = (dice.wave(9.0), (0..=last).map(|_| dice.wave(8.0)).collect());
    move |line, along| {
        (1.0 - OWN_WANDER) * shared(along as f32 + 0.3 * line as f32) + OWN_WANDER * own[line](along as f32)
    }
}

impl Figure {
    pub fn grid(&self) -> Option<&Grid> {
        self.parts().ok()
    }

    fn parts(&self) -> Result<&Grid, &Plan> {
        match &self.body {
            Body::Grid(grid) => Ok(grid),
            Body::Free(plan) | Body::Tiles(plan) | Body::Woven(plan) => Err(plan),
        }
    }

    /// The width and height of a cell.
    pub fn pitch(&self) -> Point {
        let (size, unit) = (self.area.size(), Point::new(self.unit, self.unit));
        self.grid()
            .map_or(unit, |grid| Point::new(size.x / grid.puzzle.cols() as f32, size.y / grid.puzzle.rows() as f32))
    }

    /// Each wall as a line. A grid's have a point at every post.
    pub fn walls(&self) -> Vec<Vec<Point>> {
        match self.parts() {
            Ok(grid) => grid.puzzle.runs().iter().map(|run| run.iter().map(|&at| grid.node(at)).collect()).collect(),
            Err(plan) => plan.walls.clone(),
        }
    }

    /// Each cell's outline.
    pub fn floor(&self) -> Vec<Vec<Point>> {
        match self.parts() {
            Ok(grid) => grid.puzzle.places().map(|place| grid.cell(place).into()).collect(),
            Err(plan) => plan.floor.clone(),
        }
    }

    /// From the start to the end, where there are ends.
    pub fn route(&self) -> Vec<Point> {
        match self.parts() {
            Ok(grid) => grid.puzzle.route().into_iter().map(|place| grid.centre(place)).collect(),
            Err(plan) if plan.doors.is_empty() => Vec::new(),
            Err(plan) => plan.route(),
        }
    }

    /// The middle of each opening that is an end, with the direction out of it, the start's first.
    pub fn doors(&self) -> Vec<(Point, Point)> {
        match self.parts() {
            Ok(grid) => grid.puzzle.ends.into_iter().flatten().filter_map(|place| grid.opening(place)).collect(),
            Err(plan) => plan.openings.clone(),
        }
    }
}
