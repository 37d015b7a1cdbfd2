//! Mazes on a floor whose millimetres are known, seen from aslant.

use std::f32::consts::TAU;

use image::RgbImage;
use mazecv::internals::{Homography, Point, Quad};
use mazecv::{Cell, Generator, Maze, Side};

/// The floor is a square of this side, in millimetres.
pub const FLOOR: f32 = 1000.0;
pub const CORNERS_PX: [[f32; 2]; 4] = [[190.0, 70.0], [850.0, 110.0], [930.0, 790.0], [90.0, 740.0]];

pub fn camera() -> Homography {
    Homography::between(Quad::rectangle(FLOOR, FLOOR), Quad(CORNERS_PX.map(Point::from))).unwrap()
}

/// The floor's corners in the picture, as an option's value.
pub fn corners_px() -> String {
    CORNERS_PX.as_flattened().iter().map(f32::to_string).collect::<Vec<_>>().join(",")
}

pub fn photograph(is_ink: impl Fn(Point) -> bool) -> RgbImage {
    let (to_floor, mut noise) = (camera().inverse(), fastrand::Rng::with_seed(1));
    RgbImage::from_fn(1024, 860, |x, y| {
        let samples = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(Point::from);
        let ink = samples.iter().filter(|&&at| is_ink(to_floor.apply(at + Point::new(x as f32, y as f32)))).count();
        [228 - 50 * ink as u8 + noise.u8(..6); 3].into()
    })
}

/// It opens at the top of its first column and at the bottom of its last.
pub fn open_maze(rows: u32, cols: u32) -> Maze {
    let mut maze = mazecv::generate(rows, cols, Generator::Backtracker, 0, 3).unwrap();
    maze.set_wall(Cell::new(0, 0), Side::Up, false);
    maze.set_wall(Cell::new(rows - 1, cols - 1), Side::Down, false);
    maze
}

/// Whether a point in cell units lies on a wall that reaches `half` to each side, along x and along y.
pub fn is_wall(maze: &Maze, at: Point, half: Point) -> bool {
    let near = |at: f32, half: f32| [at - half, at + half].map(|at| at.floor() as i64);
    let ([left, right], [top, bottom]) = (near(at.x, half.x), near(at.y, half.y));
    let has = |row: i64, col: i64, side| {
        let cell = Cell::new(row as u32, col as u32);
        maze.contains(cell) && maze.has_wall(cell, side)
    };
    left != right && [top, bottom].iter().any(|&row| has(row, left, Side::Right) || has(row, right, Side::Left))
        || top != bottom && [left, right].iter().any(|&col| has(top, col, Side::Down) || has(bottom, col, Side::Up))
}

pub const CORRIDOR: f32 = 50.0;
pub const WALL: f32 = 6.0;

/// Seven rings round a hub, which fill the floor. Its rim has two openings of this width, up to 150 mm.
pub fn round_maze(opening: f32) -> impl Fn(Point) -> bool {
    let mut maze = mazecv::generate(7, 20, Generator::Backtracker, 0, 5).unwrap();
    [3, 13].into_iter().for_each(|sector| maze.set_wall(Cell::new(0, sector), Side::Up, false));
    move |at| {
        let from_middle = at - Point::new(FLOOR, FLOOR) * 0.5;
        let (radius, turns) = (from_middle.length(), (from_middle.y.atan2(from_middle.x) / TAU).rem_euclid(1.0));
        let half = Point::new(20.0 / (TAU * radius), 1.0 / CORRIDOR) * (WALL / 2.0);
        let off_middle = ((20.0 * turns).fract() - 0.5).abs() * TAU * radius / 20.0;
        let is_rim = (radius - FLOOR / 2.0).abs() < WALL / 2.0 && off_middle > opening / 2.0;
        is_rim || is_wall(&maze, Point::new(20.0 * turns, (FLOOR / 2.0 - radius) / CORRIDOR), half)
    }
}

/// How near the legs between these points come to the ink, up to `farthest`.
pub fn least_gap(is_ink: impl Fn(Point) -> bool, points: &[Point], farthest: u8) -> f32 {
    let along = |leg: &[Point]| {
        let (from, to, steps) = (leg[0], leg[1], (leg[0].distance(leg[1]) / 2.0).ceil());
        (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
    };
    let touches = |gap: &f32| {
        let rim = (0..32u8).map(|i| (f32::from(i) * TAU / 32.0).sin_cos()).map(|(y, x)| Point::new(x, y) * *gap);
        points.windows(2).flat_map(along).any(|at| rim.clone().any(|aside| is_ink(at + aside)))
    };
    (0..farthest).map(f32::from).find(touches).unwrap_or(farthest.into())
}
