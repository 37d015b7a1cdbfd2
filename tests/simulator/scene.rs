//! From a seed to a picture and its true answer.

use mazecv::internals::Point;

use super::Condition::*;
use super::board::Board;
use super::cover::Cover;
use super::figure::{Body, Figure};
use super::layout::Layout;
use super::truth::{GridTruth, RouteTruth, Truth};
use super::{Camera, Condition, Conditions, Dice, Page, Shape, Shot, board, marks, ornament, print};

/// What to make. The seed decides the rest.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub design: Design,
    /// Other designs than a grid are about `rows` corridors wide.
    pub rows: usize,
    pub cols: usize,
    pub conditions: Conditions,
    /// The exact size of the picture, if it matters.
    pub frame_px: Option<(u32, u32)>,
    /// The picture's longer side where the cells need no more, if it matters.
    pub side_px: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Design {
    Grid,
    Free(Shape),
    /// Solid tiles that keep to no posts.
    Tiles,
    /// Corridors that cross on bridges.
    Woven,
}

pub struct Sample {
    pub shot: Shot,
    /// Row by row on the page.
    pub mazes: Vec<Truth>,
}

/// All that is ready before the picture is taken.
pub struct Scene {
    pub dice: Dice,
    pub layout: Layout,
    pub camera: Camera,
    pub page: Page,
    pub ink_is_light: bool,
    pub wall_height: f32,
    is_directed: bool,
}

impl Recipe {
    pub fn new(seed: u64, rows: usize, cols: usize, conditions: &[Condition]) -> Self {
        let conditions = Conditions(conditions.to_vec());
        Self { seed, design: Design::Grid, rows, cols, conditions, frame_px: None, side_px: None }
    }

    /// A grid of any size under any conditions.
    pub fn draw(seed: u64) -> Self {
        Self::up_to(300, seed)
    }

    /// The same, with at most this many cells a side.
    pub fn up_to(cells: usize, seed: u64) -> Self {
        // The scene's dice start from the bare seed, and must not repeat these draws.
        let mut dice = Dice::new(!seed);
        let longer = dice.log_between(3.0, cells as f32 + 1.0) as usize;
        let shorter =
            if dice.chance(0.4) { ((longer as f32 / dice.log_between(1.05, 3.0)) as usize).max(3) } else { longer };
        let (rows, cols) = dice.pick(&[(longer, shorter), (shorter, longer)]);
        let mut conditions = Conditions::draw(&mut dice, longer);
        conditions.0.extend((rows != cols).then_some(Oblong));
        Self::new(seed, rows, cols, &conditions.0)
    }

    /// A free-form maze of any shape, under any conditions that suit it.
    pub fn free_form(seed: u64) -> Self {
        let mut dice = Dice::new(!seed);
        let (shape, rows) = (dice.pick(&Shape::ALL), dice.log_between(6.0, 40.0) as usize);
        let rows = if shape == Shape::Sketch { rows * 2 / 5 } else { rows };
        let mut conditions = Conditions::draw(&mut dice, rows);
        conditions.0.retain(|it| ![Several, OblongCells, Digits, OwnDots, Sparse, OddOpenings].contains(it));
        Self { design: Design::Free(shape), ..Self::new(seed, rows, rows, &conditions.0) }
    }

    pub fn stage(&self) -> Scene {
        let mut dice = Dice::new(self.seed);
        let layout = Layout::draw(&mut dice, self);
        let camera = Camera::aim(&mut dice, &self.conditions, layout.subject);
        let (mut page, wall_height, is_directed, ink_is_light) = if self.conditions.has(Board) {
            let Board { page, wall_height, is_directed, top } = board::build(&mut dice, &camera, &layout);
            let is_light = top.luma() > page.paper.luma();
            (page, wall_height, is_directed, is_light)
        } else {
            let (mut page, ink) = print::print(&mut dice, &camera, &layout);
            ornament::add(&mut dice, &camera, &mut page, &layout, ink);
            let is_directed = marks::add(&mut dice, &camera, &mut page, &layout, ink);
            let is_light = ink.luma() > page.paper.luma();
            (page, 0.0, is_directed, is_light)
        };
        if self.conditions.has(Covered) {
            let (cover, area) = (dice.pick(&Cover::ALL), layout.figures[0].area);
            let width = dice.log_between(0.7, 3.0) * (area.longer_side() / 14.0).max(1.0);
            cover.lay(&mut dice, &mut page, area, width, wall_height);
        }
        Scene { dice, layout, camera, page, ink_is_light, wall_height, is_directed }
    }

    pub fn shoot(&self) -> Sample {
        self.stage().shoot()
    }
}

impl Scene {
    /// The pixel that shows a point of the page, at the height of the walls' tops.
    pub fn pixel_of(&self, point: Point) -> Point {
        self.camera.project_raised((point, self.wall_height))
    }

    pub fn shoot(&mut self) -> Sample {
        let mazes = self.layout.figures.iter().filter_map(|figure| self.truth_of(figure)).collect();
        Sample { mazes, shot: self.camera.photograph(&mut self.dice, &self.page) }
    }

    fn truth_of(&self, figure: &Figure) -> Option<Truth> {
        let is_directed = self.is_directed || self.camera.conditions.has(OwnDots) && figure.grid().is_some();
        match &figure.body {
            Body::Grid(grid) => {
                let corners = grid.corners().map(|corner| self.pixel_of(corner));
                Some(Truth::Grid(GridTruth { puzzle: grid.puzzle.clone(), corners, is_directed }.upright()))
            }
            Body::Free(plan) => {
                Some(Truth::Route(RouteTruth::of(plan, figure.unit, is_directed, |at| self.pixel_of(at))))
            }
            Body::Tiles(_) | Body::Woven(_) => None,
        }
    }
}
