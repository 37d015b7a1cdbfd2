//! The floor of a board.

use mazecv::internals::Point;

use super::Condition::Chequered;
use super::figure::Figure;
use super::page::bar_corners;
use super::{Area, Colour, Conditions, Dice, Page};

/// `top` is the colour of the walls' tops.
pub fn lay(dice: &mut Dice, conditions: &Conditions, page: &mut Page, figure: &Figure, top: Colour) {
    let is_chequered = conditions.has(Chequered);
    tiles(dice, page, figure, top, is_chequered);
    if dice.chance(0.3) {
        grain(dice, page, figure.area);
    }
    if dice.chance(if is_chequered { 0.4 } else { 0.12 }) && figure.grid().is_some() {
        mats(dice, page, figure);
    }
    if dice.chance(0.35) && !is_chequered {
        (0..dice.pick(&[1, 1, 2])).for_each(|_| seam(dice, page, figure.area));
    }
}

/// Plain, chequered, or with seams and holes for posts.
fn tiles(dice: &mut Dice, page: &mut Page, figure: &Figure, top: Colour, is_chequered: bool) {
    let (origin, size) = match dice.chance(if is_chequered { 0.85 } else { 0.6 }) {
        true => (figure.area.min, figure.pitch()),
        false => (figure.area.min + dice.direction(), Point::new(1.0, 1.0) * dice.between(0.7, 2.2)),
    };
    let (sheet, pattern) = (page.sheet, if is_chequered { 0 } else { dice.below(8) });
    let other = page.paper.mixed(dice.colour(10.0..200.0, 60.0), dice.between(0.1, 0.8));
    let other = match dice.chance(if is_chequered { 0.8 } else { 0.3 }) {
        true => page.paper.mixed(Colour::hex(dice.pick(&[0x501408, 0x501408, 0x101010])), dice.between(0.7, 0.95)),
        false => other,
    };
    let is_like_the_tops = (0..3).all(|i| other.0[i].abs_diff(top.0[i]) < 55);
    let other = if is_like_the_tops { page.paper.mixed(other, 0.2) } else { other };
    let span = |from: f32, to: f32, origin: f32, size: f32| {
        ((from - origin) / size).floor() as i32..((to - origin) / size).ceil() as i32
    };
    for row in span(sheet.min.y, sheet.max.y, origin.y, size.y) {
        for col in span(sheet.min.x, sheet.max.x, origin.x, size.x) {
            let tile = Area::new(origin.x + col as f32 * size.x, origin.y + row as f32 * size.y, size.x, size.y);
            let within =
                |at: Point| Point::new(at.x.clamp(sheet.min.x, sheet.max.x), at.y.clamp(sheet.min.y, sheet.max.y));
            let tile = Area::around([within(tile.min), within(tile.max)]);
            match pattern {
                0 | 1 if (row + col) % 2 == 0 => page.polygon(&tile.corners(), other),
                2 => page.outline(tile, 0.015, page.paper.mixed(Colour::BLACK, 0.2)),
                3 => page.disc(tile.min, 0.04, other),
                _ => {}
            }
        }
    }
}

/// Streaks along the floor, as in plywood.
fn grain(dice: &mut Dice, page: &mut Page, area: Area) {
    for tone in [Colour::hex(0x502808), Colour::WHITE] {
        let colour = tone.faded(dice.between(0.03, 0.12));
        for _ in 0..6 + dice.below(20) {
            let (down, from) = (dice.between(0.03, 0.97), dice.between(0.0, 0.6));
            let ends = [area.at(from, down), area.at(dice.between(from + 0.1, 1.0), down + dice.within(0.02))];
            page.polygon(&bar_corners(ends[0], ends[1], dice.log_between(0.02, 0.2), 0.0), colour);
        }
    }
}

/// Some cells have a floor of their own.
fn mats(dice: &mut Dice, page: &mut Page, figure: &Figure) {
    let (cells, any) = (figure.floor(), dice.any_colour());
    let colour = dice.pick(&[Colour::WHITE, page.paper.mixed(any, 0.5)]);
    for _ in 0..1 + dice.below(3) {
        page.polygon(&cells[dice.below(cells.len())], colour);
    }
}

/// Where two boards of the floor meet, straight or toothed.
fn seam(dice: &mut Dice, page: &mut Page, area: Area) {
    let (share, tooth, is_upright) = (dice.between(0.1, 0.9), dice.pick(&[0.0, 0.04, 0.08, 0.12]), dice.chance(0.5));
    let share = if dice.chance(0.65) { (share * area.size().x).round() / area.size().x } else { share };
    let point = |step: u8| {
        let (along, aside) = (f32::from(step / 2) / 12.0, tooth * f32::from(step.div_ceil(2) % 2));
        if is_upright {
            area.at(share, along) + Point::new(aside, 0.0)
        } else {
            area.at(along, share) + Point::new(0.0, aside)
        }
    };
    let colour = page.paper.mixed(dice.colour(20.0..140.0, 70.0), dice.between(0.2, 0.9));
    let width = dice.between(0.01, 0.05).min(0.6 * page.wall_width);
    page.line(&(0..25).map(point).collect::<Vec<_>>(), width, colour);
}
