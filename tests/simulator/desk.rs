//! What lies behind the page, in the picture's own pixels.

use mazecv::internals::Point;

use super::Condition::*;
use super::page::{bar_corners, quarter_turned};
use super::patterns::{cartoons, chessboard, squared_paper, stones};
use super::{Area, Camera, Colour, Dice, Page};

const TABLES: &[u32] = &[0xB9854F, 0xD2AE7C, 0x8A5A36, 0x9C9C98, 0xD8D6D0, 0x5F7C8A, 0x6E4B32];
const DARK_TABLES: &[u32] = &[0x101010, 0x1E1C1A, 0x2B1D14, 0x18222C];
const THINGS: &[u32] = &[0xC8372D, 0x23508F, 0xE9B62C, 0x2E7D4B, 0x1B1B1B, 0xEDEDED, 0x777777];

pub fn lay(dice: &mut Dice, camera: &Camera, page: &Page) -> Page {
    let has = |condition| camera.conditions.has(condition);
    let view = Area::new(0.0, 0.0, camera.size.0 as f32, camera.size.1 as f32).grown(1.0);
    if has(Drawing) {
        return Page::new(view, page.paper, page.paper, 0.0);
    }
    let table = match has(DarkTable) || has(Screen) {
        true => Colour::hex(dice.pick(DARK_TABLES)),
        false if dice.chance(0.5) => dice.colour(50.0..245.0, 40.0),
        false => Colour::hex(dice.pick(TABLES)),
    };
    let mut desk = Page::new(view, table, table, 0.0);
    if dice.chance(0.5) {
        grain(dice, &mut desk);
    }
    if has(Clutter) && dice.chance(0.25) {
        // A tiled floor, a patterned cloth, a wall behind.
        let (side, ink) = (6 + dice.below(14), dice.any_colour());
        let mut pattern = Page::new(Area::new(0.0, 0.0, side as f32, side as f32), table, ink, 0.04);
        dice.pick(&[stones, stones, chessboard, squared_paper, cartoons])(dice, &mut pattern, (side, side), ink);
        desk.lay(pattern, |at| at * (view.longer_side() / side as f32));
    }
    for _ in 0..if has(Clutter) { 6 + dice.below(8) } else { dice.pick(&[0, 0, 0, 2]) } {
        let around = dice.direction() * 0.45;
        let (place, size) = (view.at(0.5 + around.x, 0.5 + around.y), view.longer_side() * dice.between(0.08, 0.16));
        dice.pick(&[pen as Thing, pen, mug, cable, keyboard, note, slab, slab, label])(dice, &mut desk, place, size);
    }
    desk
}

type Thing = fn(&mut Dice, &mut Page, Point, f32);

fn grain(dice: &mut Dice, desk: &mut Page) {
    let (along, reach, middle) = (dice.direction(), desk.sheet.size().length() / 2.0, desk.sheet.at(0.5, 0.5));
    for shade in [Colour::BLACK.faded(0.07), Colour::WHITE.faded(0.04), Colour::BLACK.faded(0.05)] {
        for _ in 0..14 {
            let (centre, lean) = (middle + quarter_turned(along) * dice.within(reach), dice.direction() * 0.02);
            let half = (along + lean) * reach;
            desk.bar(centre - half, centre + half, reach * dice.log_between(0.003, 0.05), shade);
        }
    }
}

pub fn pen(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let (half, width) = (dice.direction() * (1.3 * size), size / 8.0);
    let (end, drop) = (place + half, Point::new(0.3, 0.4) * width);
    desk.line(&[place - half + drop, end + drop], width, Colour::BLACK.faded(0.25));
    desk.polygon(&bar_corners(place - half, end, width, 0.0), Colour::hex(dice.pick(THINGS)));
    let [_, left, right, _] = bar_corners(place, end, width, 0.0);
    desk.polygon(&[left, end + half * 0.2, right], Colour::hex(0xE8CFA0));
    desk.line(&[end + half * 0.15, end + half * 0.19], width / 4.0, Colour::hex(0x222222));
}

pub fn mug(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let (china, radius) = (Colour::hex(dice.pick(THINGS)), 0.6 * size);
    desk.disc(place + Point::new(0.1, 0.14) * radius, radius, Colour::BLACK.faded(0.25));
    desk.line(&[place, place + dice.direction() * (1.35 * radius)], 0.28 * radius, china);
    desk.disc(place, radius, china);
    desk.disc(place, 0.88 * radius, china.mixed(Colour::BLACK, 0.25));
    desk.disc(place, 0.76 * radius, Colour::hex(0x3B2213));
}

fn cable(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let (along, sway) = (dice.direction(), dice.wave(50.0));
    let point =
        |step: i8| place + (along * (f32::from(step) / 8.0) + quarter_turned(along) * sway(step.into()) * 0.6) * size;
    desk.line(&(-40..40).map(point).collect::<Vec<_>>(), size / 20.0, Colour::hex(dice.pick(&[0x111111, 0xF0F0F0])));
}

fn keyboard(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let (along, key) = (dice.direction(), size / 3.5);
    let (body, caps) = dice.pick(&[(0x1A1A1A, 0x555555), (0x303030, 0xE4E4E4), (0xC9C9CC, 0x202020)]);
    desk.bar(place - along * (3.5 * key), place + along * (3.5 * key), 4.6 * key, Colour::hex(body));
    for (row, col) in (0..4u8).flat_map(|row| (0..10u8).map(move |col| (f32::from(row), f32::from(col)))) {
        let centre = place + (along * (col - 4.9 + 0.25 * row) + quarter_turned(along) * (row - 1.5)) * key;
        desk.bar(centre, centre + along * 0.1, 0.82 * key, Colour::hex(caps));
    }
}

fn note(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let sheet = Area::around([place]).grown(0.8 * size);
    desk.polygon(&sheet.corners(), Colour::hex(dice.pick(&[0xF7E97A, 0xF4F4F0, 0xF6B8C8])));
    desk.prose(dice, sheet.grown(-0.12 * size), size / 9.0, Colour::hex(0x2A2A40));
}

/// A book, a box, a screen or a strip of tape.
fn slab(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let any = dice.direction();
    let half = dice.pick(&[any, Point::new(1.0, 0.0), Point::new(0.0, 1.0)]) * (size * dice.log_between(0.5, 4.0));
    let width = size * dice.log_between(0.1, 3.0);
    for scale in [1.0, dice.between(0.7, 0.97)] {
        desk.polygon(&bar_corners(place - half * scale, place + half * scale, width * scale, 0.0), dice.any_colour());
    }
}

fn label(dice: &mut Dice, desk: &mut Page, place: Point, size: f32) {
    let (height, colour) = (size * dice.log_between(0.1, 0.6), dice.colour_unlike(desk.paper, 80.0));
    desk.prose(dice, Area::new(place.x - size, place.y, 3.0 * size, size), height, colour);
}
