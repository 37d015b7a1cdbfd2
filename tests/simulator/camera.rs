//! Where the camera stands, and so where each point of the page lands in the picture.

use std::f32::consts::{PI, TAU};

use mazecv::internals::Point;

use super::Condition::*;
use super::page::{Raised, quarter_turned};
use super::{Area, Conditions, Dice};

/// The narrowest cell that must be read.
const PHOTO_CELL_PX: f32 = 8.0;
const DRAWING_CELL_PX: f32 = 4.0;
/// A photographer who needed more pixels than this would stand straighter.
const MAX_PIXELS: f32 = 32e6;
/// Where a bend adds to the tilt, no cell is squeezed below this share of the widest.
const MIN_SQUEEZE: f32 = 0.25;

/// What to photograph, in page units, of which a corridor is one wide.
#[derive(Clone, Copy)]
pub struct Subject {
    /// The maze, to the outer edge of its walls.
    pub maze: Area,
    /// All that must be in view.
    pub whole: Area,
    /// How high anything stands above the page.
    pub height: f32,
    /// The least pixels across a corridor that its contents need, if more than a bare maze does.
    pub min_cell_px: f32,
    /// The exact size of the picture, if it matters.
    pub frame_px: Option<(u32, u32)>,
    /// The picture's longer side where the cells need no more, if it matters.
    pub side_px: Option<f32>,
}

impl Subject {
    pub fn flat(maze: Area) -> Self {
        Self { maze, whole: maze, height: 0.0, min_cell_px: 0.0, frame_px: None, side_px: None }
    }
}

pub struct Camera {
    pub conditions: Conditions,
    pub size: (u32, u32),
    /// The pixels across the narrowest corridor.
    pub cell_px: f32,
    pub subject: Subject,
    pose: Pose,
    /// The picture's top-left corner, and its pixels to a unit, on the pose's image plane.
    origin: Point,
    scale: f32,
}

impl Camera {
    pub fn aim(dice: &mut Dice, conditions: &Conditions, subject: Subject) -> Self {
        let least_px = if conditions.has(Drawing) { DRAWING_CELL_PX } else { PHOTO_CELL_PX }.max(subject.min_cell_px);
        let mut pose = Pose::draw(dice, conditions, subject.whole);
        let mut fill = if conditions.has(Distant) { dice.between(0.25, 0.45) } else { dice.between(0.55, 0.95) };
        fill *= if conditions.has(Clutter) && !conditions.has(Distant) { 0.7 } else { 1.0 };
        let any_side_px = if dice.chance(0.03) { 4032.0 } else { dice.log_between(480.0, 2000.0) };
        let mut usual_side_px = subject.side_px.unwrap_or(any_side_px);
        let mut cell_px = least_px * dice.between(1.0, 1.5);
        loop {
            let (narrowest, widest) = pose.cell_widths(subject.maze);
            let frame = frame(dice, conditions, &pose, &subject, fill);
            let usual_scale = if conditions.has(SmallCells) { 0.0 } else { usual_side_px / frame.longer_side() };
            let scale = match subject.frame_px {
                Some((width, _)) => width as f32 / frame.size().x,
                None if conditions.has(Drawing) && dice.chance(0.5) => usual_scale.max(cell_px).floor().max(least_px),
                None => usual_scale.max(cell_px / narrowest),
            };
            let Point { x: width, y: height } = frame.size() * scale;
            if width * height <= MAX_PIXELS && narrowest >= MIN_SQUEEZE * widest {
                let size = subject.frame_px.unwrap_or((width.ceil() as u32, height.ceil() as u32));
                let conditions = conditions.clone();
                return Self { conditions, size, cell_px: narrowest * scale, subject, pose, origin: frame.min, scale };
            }
            if width * height > MAX_PIXELS {
                (fill, cell_px, usual_side_px) = (fill + 0.3 * (1.0 - fill), least_px, 0.9 * usual_side_px);
            }
            (pose.tilt, pose.bend) = (0.95 * pose.tilt, 0.9 * pose.bend);
            pose.roll = if pose.tilt < 0.01 { 0.0 } else { pose.roll };
        }
    }

    /// The pixel that shows this point of the page.
    pub fn project(&self, point: Point) -> Point {
        self.project_raised((point, 0.0))
    }

    pub fn project_raised(&self, point: Raised) -> Point {
        (self.pose.project(point) - self.origin) * self.scale
    }

    /// The least upright rectangle of the picture that holds the maze.
    pub fn maze_px(&self) -> Area {
        Area::around(spread_over(self.subject.maze).map(|point| self.project(point)))
    }

    /// A length on the page that is at least this many pixels wherever the maze is.
    pub fn pixels(&self, count: f32) -> f32 {
        count / self.cell_px
    }

    /// The greatest angle, in radians, between straight down and a line of sight to the maze.
    pub fn steepest_view(&self) -> f32 {
        self.pose.tilt + (self.subject.maze.size().length() / 2.0 / self.pose.distance).atan()
    }

    /// Whether the picture is a drawing with a whole number of pixels a cell, which generators leave unsmoothed.
    pub fn is_crisp(&self) -> bool {
        self.conditions.has(Drawing) && !self.conditions.has(HandDrawn) && self.scale.fract() == 0.0
    }

    /// Narrows the picture to this part of it.
    pub fn crop(&mut self, part: Area) {
        self.origin = self.origin + part.min * (1.0 / self.scale);
        self.size = (part.size().x as u32, part.size().y as u32);
    }
}

/// The part of the image plane that the picture shows.
fn frame(dice: &mut Dice, conditions: &Conditions, pose: &Pose, subject: &Subject, fill: f32) -> Area {
    let seen = |area| Area::around([0.0, subject.height].into_iter().flat_map(|height| pose.samples(area, height)));
    let (maze, whole) = (seen(subject.maze), seen(subject.whole));
    if conditions.has(AtEdge) && dice.chance(0.5) {
        return maze;
    }
    if conditions.has(Drawing) && !conditions.has(AtEdge) {
        return whole.grown(dice.between(0.01, 0.15) * whole.longer_side());
    }
    let ratio = subject.frame_px.map_or(dice.pick(&[4.0 / 3.0, 4.0 / 3.0, 16.0 / 9.0]), |(w, h)| w as f32 / h as f32);
    let is_upright = subject.frame_px.is_none() && whole.size().y > whole.size().x * dice.between(0.9, 1.2);
    let ratio = if is_upright { 1.0 / ratio } else { ratio };
    let snug = whole.size().x.max(whole.size().y * ratio);
    let wanted = if conditions.has(Distant) { maze.size().x / fill } else { snug / fill };
    let width = wanted.min(4.0 * maze.size().x).max(1.02 * whole.size().x);
    let size = Point::new(width, (width / ratio).max(1.02 * whole.size().y));
    let (kept, shares) = match conditions.has(AtEdge) {
        true => (maze, [dice.pick(&[0.0, 1.0]), dice.pick(&[0.0, 0.5, 1.0])]),
        false => (whole, [dice.between(0.2, 0.8), dice.between(0.2, 0.8)]),
    };
    let spare = size - kept.size();
    Area::new(kept.min.x - spare.x * shares[0], kept.min.y - spare.y * shares[1], size.x, size.y)
}

/// A pinhole camera that looks at the middle of a page, which may be bent. Angles are in radians.
struct Pose {
    centre: Point,
    distance: f32,
    tilt: f32,
    /// The direction on the page that leans away.
    leaning: Point,
    roll: f32,
    /// The height of the page's swell, with its wave vector and phase.
    bend: f32,
    bend_wave: (Point, f32),
}

impl Pose {
    fn draw(dice: &mut Dice, conditions: &Conditions, area: Area) -> Self {
        // Even a careful photo is a little askew.
        let askew = if conditions.has(Drawing) { 0.0 } else { 1.0 };
        let tilt_deg = dice.between(0.0, if conditions.has(Tilt) { 50.0 } else { 6.0 * askew });
        let tilt_deg = if conditions.has(Steep) { dice.between(45.0, 65.0) } else { tilt_deg };
        let roll_deg = dice.within(if conditions.has(Roll) { 180.0 } else { 3.0 * askew });
        let skew = dice.within(0.35);
        let (across_spine, span) =
            dice.pick(&[(Point::new(1.0, skew), area.size().x), (Point::new(skew, 1.0), area.size().y)]);
        let diagonals = match (conditions.has(Tall), conditions.has(Board)) {
            (true, _) => dice.between(0.6, 1.1),
            (_, true) => dice.between(0.55, 1.6),
            _ => dice.between(0.8, 2.5),
        };
        Self {
            centre: area.at(0.5, 0.5),
            distance: area.size().length() * diagonals * if conditions.has(Distant) { 1.8 } else { 1.0 },
            tilt: tilt_deg.to_radians(),
            leaning: if conditions.has(Drawing) { Point::new(1.0, 0.0) } else { dice.direction() },
            roll: roll_deg.to_radians(),
            bend: if conditions.has(Bent) { span * dice.between(0.02, 0.13) } else { 0.0 },
            bend_wave: (across_spine * (dice.between(0.7, 1.5) * PI / span), dice.between(0.0, TAU)),
        }
    }

    fn project(&self, (point, height): Raised) -> Point {
        let flat = point - self.centre;
        let height = height + self.bend * (flat.dot(self.bend_wave.0) + self.bend_wave.1).sin();
        let (away, (sin, cos)) = (flat.dot(self.leaning), self.tilt.sin_cos());
        let depth = (self.distance + away * sin - height * cos).max(0.1 * self.distance);
        let seen = (flat + self.leaning * (away * (cos - 1.0) + height * sin)) * (self.distance / depth);
        seen * self.roll.cos() + quarter_turned(seen) * self.roll.sin()
    }

    fn samples(&self, area: Area, height: f32) -> impl Iterator<Item = Point> {
        spread_over(area).map(move |point| self.project((point, height)))
    }

    /// The least and the greatest width of a unit square of the page, on the image plane.
    fn cell_widths(&self, area: Area) -> (f32, f32) {
        let widths = spread_over(area).map(|point| {
            let side =
                |x, y| self.project((point + Point::new(x, y), 0.0)) - self.project((point - Point::new(x, y), 0.0));
            let (across, down) = (side(0.5, 0.0), side(0.0, 0.5));
            across.cross(down) / across.length().max(down.length())
        });
        widths.fold((f32::MAX, 0.0), |(least, greatest), width| (least.min(width), greatest.max(width)))
    }
}

fn spread_over(area: Area) -> impl Iterator<Item = Point> {
    const STEPS: u16 = 24;
    let shares = || (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    shares().flat_map(move |down| shares().map(move |across| area.at(across, down)))
}
