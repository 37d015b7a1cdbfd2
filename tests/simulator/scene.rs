//! From a seed to a picture and its true answer.

use mazecv::internals::Point;

use super::Condition::*;
use super::layout::Layout;
use super::{Camera, Condition, Conditions, Dice, Page, Puzzle, Shot, board, marks, ornament, print};

/// What to make. The seed decides the rest.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub rows: usize,
    pub cols: usize,
    pub conditions: Conditions,
    /// The exact size of the picture, if it matters.
    pub frame_px: Option<(u32, u32)>,
}

/// One maze, as it lies in the picture.
#[derive(Clone, Debug)]
pub struct Truth {
    pub puzzle: Puzzle,
    /// Clockwise from the top-left.
    pub corners: [Point; 4],
}

pub struct Sample {
    pub shot: Shot,
    /// In the page's reading order.
    pub mazes: Vec<Truth>,
}

/// All that is ready before the picture is taken.
pub struct Scene {
    pub dice: Dice,
    pub layout: Layout,
    pub camera: Camera,
    pub page: Page,
    wall_height: f32,
}

impl Recipe {
    pub fn new(seed: u64, rows: usize, cols: usize, conditions: &[Condition]) -> Self {
        Self { seed, rows, cols, conditions: Conditions(conditions.to_vec()), frame_px: None }
    }

    /// Any size under any conditions.
    pub fn draw(seed: u64) -> Self {
        // The scene's dice start from the bare seed, and must not repeat these draws.
        let mut dice = Dice::new(!seed);
        let longer = dice.log_between(3.0, 301.0) as usize;
        let shorter =
            if dice.chance(0.4) { ((longer as f32 / dice.log_between(1.05, 3.0)) as usize).max(3) } else { longer };
        let (rows, cols) = dice.pick(&[(longer, shorter), (shorter, longer)]);
        let mut conditions = Conditions::draw(&mut dice, longer);
        conditions.0.extend((rows != cols).then_some(Oblong));
        Self { seed, rows, cols, conditions, frame_px: None }
    }

    pub fn stage(&self) -> Scene {
        let mut dice = Dice::new(self.seed);
        let mut layout = Layout::draw(&mut dice, &self.conditions, self.rows, self.cols);
        layout.subject.frame_px = self.frame_px;
        let camera = Camera::aim(&mut dice, &self.conditions, layout.subject);
        let (page, wall_height) = if self.conditions.has(Board) {
            board::build(&mut dice, &camera, &layout)
        } else {
            let (mut page, ink) = print::print(&mut dice, &camera, &layout);
            ornament::add(&mut dice, &camera, &mut page, &layout, ink);
            marks::add(&mut dice, &camera, &mut page, &layout, ink);
            (page, 0.0)
        };
        Scene { dice, layout, camera, page, wall_height }
    }

    pub fn shoot(&self) -> Sample {
        self.stage().shoot()
    }
}

impl Scene {
    pub fn shoot(mut self) -> Sample {
        let mazes = self.layout.figures.iter().map(|figure| {
            let corners = figure.corners().map(|corner| self.camera.project_raised((corner, self.wall_height)));
            Truth { puzzle: figure.puzzle.clone(), corners }.upright()
        });
        Sample { mazes: mazes.collect(), shot: self.camera.photograph(&mut self.dice, &self.page) }
    }
}

impl Truth {
    /// The same maze with each of its sides as the top, this one first.
    pub fn turns(&self) -> impl Iterator<Item = Truth> {
        let turn = |Truth { puzzle, corners: [a, b, c, d] }: &Truth| {
            Some(Truth { puzzle: puzzle.turned(), corners: [*d, *a, *b, *c] })
        };
        std::iter::successors(Some(self.clone()), turn).take(4)
    }

    /// How nearly the top and the bottom run from left to right: 1 when they are level.
    pub fn levelness(&self) -> f32 {
        let [a, b, c, d] = self.corners;
        ((b - a).x / a.distance(b) + (c - d).x / c.distance(d)) / 2.0
    }

    fn upright(self) -> Self {
        self.turns().max_by(|a, b| a.levelness().total_cmp(&b.levelness())).unwrap()
    }
}
