//! Pictures of a maze that nobody could give the array of, and that must be refused as unreadable.

use mazecv::internals::Point;

use super::page::quarter_turned;
use super::scene::Scene;
use super::weave::Weave;
use super::{Area, Camera, Colour, Condition, Conditions, Dice, Page, Recipe, Shot, Subject, print};

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spoiled {
    CutOff,
    Thumb,
    Bridges,
    Glare,
}

impl Spoiled {
    pub const ALL: [Self; 4] = [Self::CutOff, Self::Thumb, Self::Bridges, Self::Glare];

    pub fn shoot(self, seed: u64) -> Shot {
        let mut dice = Dice::new(!seed ^ (self as u64) << 32);
        let (side, mut conditions) = (dice.log_between(8.0, 30.0) as usize, Conditions::of_the_camera(&mut dice));
        let spoil = match self {
            Self::Bridges => return bridges(&mut dice, &conditions, side),
            Self::CutOff => cut_off,
            Self::Thumb => thumb,
            Self::Glare => glare,
        };
        if !matches!(self, Self::CutOff) {
            conditions.0.retain(|&condition| condition != Condition::Drawing);
        }
        let mut scene = Recipe::new(dice.0.u64(..), side, side, &conditions.0).stage();
        spoil(&mut scene);
        scene.shoot().shot
    }
}

/// The frame loses 15 to 40% of the maze's width or height.
fn cut_off(Scene { dice, camera, .. }: &mut Scene) {
    let maze = camera.maze_px();
    let mut kept = Area::new(0.0, 0.0, camera.size.0 as f32, camera.size.1 as f32);
    let lost = maze.size() * dice.between(0.15, 0.4);
    match dice.below(4) {
        0 => kept.min.x = maze.min.x + lost.x,
        1 => kept.min.y = maze.min.y + lost.y,
        2 => kept.max.x = maze.max.x - lost.x,
        _ => kept.max.y = maze.max.y - lost.y,
    }
    camera.crop(kept);
}

/// It reaches in over the border, and is at least two cells wide.
fn thumb(Scene { dice, camera, page, .. }: &mut Scene) {
    let (maze, along) = (camera.subject.maze, dice.between(0.25, 0.75));
    let (edge, inwards) = dice.pick(&[
        (maze.at(0.0, along), Point::new(1.0, 0.0)),
        (maze.at(1.0, along), Point::new(-1.0, 0.0)),
        (maze.at(along, 1.0), Point::new(0.0, -1.0)),
    ]);
    let width = (maze.longer_side() * dice.between(0.1, 0.2)).max(2.0);
    let pointing = inwards + quarter_turned(inwards) * dice.within(0.5);
    let tip = edge + pointing * (width * dice.between(0.7, 1.5));
    let (base, skin) = (
        tip - pointing * (0.8 * maze.longer_side()),
        Colour::hex(dice.pick(&[0xE8B89A, 0xC98E6B, 0x8D5A3C, 0x5C3A28])),
    );
    page.line(&[base, tip].map(|point| point + Point::new(0.08, 0.1) * width), width, Colour::BLACK.faded(0.2));
    for ring in 0..6u8 {
        let (width, colour) =
            (width * (1.0 - 0.1 * f32::from(ring)), skin.mixed(Colour::BLACK, 0.04 * f32::from(5 - ring)));
        page.line(&[base, tip - pointing * (0.3 * width)], width, colour);
        page.disc(tip, width / 2.0, colour);
    }
    page.line(&[tip, tip - pointing * (0.3 * width)], 0.6 * width, skin.mixed(Colour::hex(0xFFE0DC), 0.5));
}

/// Nothing is left in a patch at least three cells wide, which fades out over half as much again.
fn glare(Scene { dice, camera, page, .. }: &mut Scene) {
    let maze = camera.subject.maze;
    let centre = maze.at(dice.between(0.25, 0.75), dice.between(0.25, 0.75));
    let radius = (maze.longer_side() * dice.between(0.06, 0.16)).max(1.5);
    for ring in (0..=16u8).map(|ring| f32::from(ring) / 16.0) {
        page.disc(centre, radius * (1.6 - 0.6 * ring), Colour::WHITE.faded(0.05 + 0.95 * ring.powi(3)));
    }
}

fn bridges(dice: &mut Dice, conditions: &Conditions, side: usize) -> Shot {
    let subject =
        Subject { min_cell_px: 16.0, ..Subject::flat(Area::new(0.0, 0.0, side as f32, side as f32).grown(0.1)) };
    let camera = Camera::aim(dice, conditions, subject);
    let (paper, ink) = print::paper_and_ink(dice, conditions);
    let inset = dice.between(0.1, 0.25);
    // Where the two walls between corridors are thick enough to merge, a bridge shows only by its thinner sides.
    let width = if dice.chance(0.3) { inset * 1.2 } else { dice.between(0.03, 0.08).max(camera.pixels(1.2)) };
    let mut page = Page::new(print::sheet(dice, &camera), paper, ink, width);
    Weave::draw(dice, side).print(&mut page, inset, ink);
    camera.photograph(dice, &page)
}
