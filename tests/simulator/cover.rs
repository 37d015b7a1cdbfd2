//! What hides walls: a thumb, an arm, a robot, a patch or a glare.

use mazecv::internals::Point;

use super::page::{bar_corners, circle, quarter_turned};
use super::{Area, Colour, Dice, Page};

const SKINS: &[u32] = &[0xE8B89A, 0xC98E6B, 0x8D5A3C, 0x5C3A28];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    Thumb,
    Arm,
    Robot,
    Patch,
    Glare,
}

impl Cover {
    pub const ALL: [Self; 5] = [Self::Thumb, Self::Arm, Self::Robot, Self::Patch, Self::Glare];

    /// Lays it on the maze, at least `width` wide. `height` is that of the walls.
    pub fn lay(self, dice: &mut Dice, page: &mut Page, maze: Area, width: f32, height: f32) {
        let (place, along) = (maze.at(dice.between(0.15, 0.85), dice.between(0.15, 0.85)), dice.direction());
        let (paper, any) = (page.paper.mixed(dice.any_colour(), dice.between(0.0, 0.12)), dice.any_colour());
        let skin = Colour::hex(dice.pick(SKINS));
        let far = 3.0 * maze.longer_side();
        let (body, colour) = match self {
            Self::Glare => return glare(page, place, 0.75 * width, height),
            Self::Thumb => {
                let tip = nearest_on_border(maze, place).lerp(place, dice.between(0.3, 1.0));
                let out = (tip - maze.at(0.5, 0.5)) * (1.0 / tip.distance(maze.at(0.5, 0.5)).max(0.01));
                (capsule(tip, tip + (out + along * 0.4) * far, width), skin)
            }
            Self::Arm => {
                let length = if dice.chance(0.75) { far } else { width * dice.between(1.0, 5.0) };
                (
                    capsule(place, place + along * length, width),
                    dice.pick(&[skin, skin, any, paper, Colour::hex(0xECECEC)]),
                )
            }
            Self::Robot if dice.chance(0.4) => {
                (circle(place, 0.6 * width, 24), dice.pick(&[any, Colour::hex(0x202020)]))
            }
            Self::Robot | Self::Patch => {
                let half = along * (width * dice.between(0.5, 0.9));
                let colour = if self == Self::Patch { dice.pick(&[paper, paper, any]) } else { any };
                (bar_corners(place - half, place + half, width, 0.0).into(), colour)
            }
        };
        let raised = |points: &[Point], by: Point| points.iter().map(|&at| (at + by, height)).collect();
        let (drop, shade) = (dice.direction() * (width * dice.between(0.02, 0.12)), dice.between(0.02, 0.12));
        (1..=3u8).for_each(|step| {
            page.solid(
                raised(&body, drop * (f32::from(step) / 3.0)),
                Colour::BLACK.faded(shade + f32::from(step) / 255.0),
            )
        });
        page.cover(|page| page.solid(raised(&body, Point::default()), colour));
        if self != Self::Patch && dice.chance(0.6) {
            // Knuckles, wheels and wires, all within the body.
            let hub = body[0].lerp(body[body.len() / 2], 0.5);
            for _ in 0..1 + dice.below(12) {
                let [from, to] = [0; 2].map(|_| hub.lerp(dice.pick(&body), dice.between(0.0, 0.7)));
                let detail = if self == Self::Robot {
                    dice.any_colour()
                } else {
                    colour.mixed(Colour::BLACK, dice.between(0.03, 0.2))
                };
                page.solid(
                    raised(&bar_corners(from, to, width * dice.log_between(0.03, 0.25), 0.0), Point::default()),
                    detail,
                );
            }
        }
    }
}

fn nearest_on_border(area: Area, at: Point) -> Point {
    let Area { min, max } = area;
    let feet = [Point::new(min.x, at.y), Point::new(max.x, at.y), Point::new(at.x, min.y), Point::new(at.x, max.y)];
    feet.into_iter().min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap()
}

fn capsule(tip: Point, base: Point, width: f32) -> Vec<Point> {
    let along = (tip - base) * (1.0 / tip.distance(base));
    let round = |end: Point, along: Point| {
        let angles = (0..=8u8).map(|step| (f32::from(step) / 8.0 - 0.5) * std::f32::consts::PI);
        angles.map(move |angle| end + (along * angle.cos() + quarter_turned(along) * angle.sin()) * (width / 2.0))
    };
    round(tip, along).chain(round(base, along * -1.0)).collect()
}

/// Nothing is left within `radius`, and the patch fades out over half as much again.
fn glare(page: &mut Page, centre: Point, radius: f32, height: f32) {
    let disc = |radius: f32| circle(centre, radius, 32).into_iter().map(|at| (at, height)).collect();
    for ring in (0..16u8).map(|ring| f32::from(ring) / 16.0) {
        page.solid(disc(radius * (1.6 - 0.6 * ring)), Colour::WHITE.faded(0.05 + 0.95 * ring.powi(3)));
    }
    page.cover(|page| page.solid(disc(1.15 * radius), Colour::WHITE));
}
