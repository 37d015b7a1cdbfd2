//! A maze as it lies in the picture.

use mazecv::internals::Point;

use super::{Plan, Puzzle};

#[derive(Clone, Debug)]
pub enum Truth {
    Grid(GridTruth),
    Route(RouteTruth),
}

#[derive(Clone, Debug)]
pub struct GridTruth {
    pub puzzle: Puzzle,
    /// Clockwise from the top-left.
    pub corners: [Point; 4],
    /// Whether the picture shows which end is the start.
    pub is_directed: bool,
}

/// A free-form maze, in pixels.
#[derive(Clone, Debug)]
pub struct RouteTruth {
    pub plan: Plan,
    /// How far from the start and from the end a route may stop.
    pub reach_px: [f32; 2],
    pub is_directed: bool,
}

impl Truth {
    /// Panics where the maze is no grid.
    pub fn grid(&self) -> &GridTruth {
        let Self::Grid(grid) = self else { panic!("the maze is no grid") };
        grid
    }

    pub fn centre(&self) -> Point {
        match self {
            Self::Grid(grid) => super::plan::centre(&grid.corners),
            Self::Route(route) => route.plan.extent().at(0.5, 0.5),
        }
    }
}

impl GridTruth {
    /// The same maze with each of its sides as the top, this one first.
    pub fn turns(&self) -> impl Iterator<Item = Self> {
        let turn = |Self { puzzle, corners: [a, b, c, d], is_directed }: &Self| {
            Some(Self { puzzle: puzzle.turned(), corners: [*d, *a, *b, *c], is_directed: *is_directed })
        };
        std::iter::successors(Some(self.clone()), turn).take(4)
    }

    /// How nearly the top and the bottom run from left to right: 1 when they are level.
    pub fn levelness(&self) -> f32 {
        let [a, b, c, d] = self.corners;
        ((b - a).x / a.distance(b) + (c - d).x / c.distance(d)) / 2.0
    }

    pub fn upright(self) -> Self {
        self.turns().max_by(|a, b| a.levelness().total_cmp(&b.levelness())).unwrap()
    }
}

impl RouteTruth {
    /// `unit` is the width of the plan's corridors.
    pub fn of(plan: &Plan, unit: f32, is_directed: bool, to_pixel: impl Fn(Point) -> Point) -> Self {
        let reach = |end: Point| {
            let aside = [Point::new(unit, 0.0), Point::new(0.0, unit)]
                .map(|aside| to_pixel(end).distance(to_pixel(end + aside)));
            2.0 * aside[0].max(aside[1])
        };
        Self { reach_px: [plan.start, plan.end].map(reach), plan: plan.moved(&to_pixel), is_directed }
    }
}
