//! More decoys: games, textures, diagrams and ornaments.

use mazecv::internals::Point;

use super::decoy::{squares, whole};
use super::ornament::animal;
use super::tilings::polar;
use super::{Area, Colour, Dice, Page};

type Size = (usize, usize);

pub fn chessboard(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let (dark, pieces) = (page.paper.mixed(dice.any_colour(), 0.7), dice.pick(&[0.0, 0.3, 0.6]));
    squares(size)
        .filter(|(row, col, _)| (row + col) % 2 == 1)
        .for_each(|square| page.polygon(&square.2.corners(), dark));
    for (.., square) in squares(size) {
        if dice.chance(pieces) {
            page.centred_text(dice.pick(&["A", "8", "I", "M"]), square.at(0.5, 0.5), 0.6, 0.15, ink);
        }
    }
}

/// Blank, or with a picture in filled squares as in a nonogram.
pub fn squared_paper(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let (rule, radius) = (page.paper.mixed(ink, dice.between(0.2, 1.0)), dice.pick(&[0.0, 0.0, 2.0, 4.0]));
    for (.., square) in squares(size) {
        page.outline(square, page.wall_width, rule);
        if square.min.distance(whole(size).at(0.5, 0.5)) < radius && dice.chance(0.8) {
            page.polygon(&square.corners(), ink);
        }
    }
}

/// A number puzzle whose heavy lines close round small groups of squares.
pub fn cages(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let mut cage = vec![vec![0; size.1]; size.0];
    for (index, (row, col, square)) in squares(size).enumerate() {
        let beside = [col.checked_sub(1).map(|col| cage[row][col]), row.checked_sub(1).map(|row| cage[row][col])];
        let is_small = |number: &usize| cage.concat().iter().filter(|&other| other == number).count() < 5;
        cage[row][col] = dice.pick(&beside).filter(is_small).unwrap_or(index + 1);
        page.outline(square, 0.6 * page.wall_width, ink);
        for (other, end) in beside.into_iter().zip([square.at(0.0, 1.0), square.at(1.0, 0.0)]) {
            if other != Some(cage[row][col]) {
                page.bar(square.min, end, 2.5 * page.wall_width, ink);
            }
        }
        if dice.chance(0.2) {
            page.centred_text(&(1 + dice.below(5)).to_string(), square.at(0.5, 0.5), 0.5, 0.06, ink);
        }
    }
    page.outline(whole(size), 2.5 * page.wall_width, ink);
}

/// Stones, rough bricks, keys or tiles, with gaps that may be lost in places.
pub fn stones(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let (rough, joint, length) =
        (dice.pick(&[0.01, 0.04, 0.15]), dice.between(0.03, 0.25), dice.pick(&[1.0, 1.0, 2.0, 3.0]));
    let (base, variety, stagger) = (dice.colour_unlike(ink, 40.0), dice.between(0.0, 0.4), dice.pick(&[0.0, 0.3, 0.5]));
    page.polygon(&whole(size).corners(), ink);
    for (row, col, _) in squares((size.0, (size.1 as f32 / length) as usize + 1)) {
        let left = (col as f32 - stagger * (row % 2) as f32) * length;
        let stone = Area::new(left, row as f32, length, 1.0).grown(-joint * dice.between(0.0, 1.0));
        let (corners, colour) =
            (stone.corners().map(|corner| corner + dice.offset(rough)), base.mixed(dice.any_colour(), variety));
        let cut = dice.between(0.02, 0.25);
        let rounded = (0..4)
            .flat_map(|i| [cut / length, 1.0 - cut / length].map(|share| corners[i].lerp(corners[(i + 1) % 4], share)));
        page.polygon(&rounded.collect::<Vec<_>>(), colour);
        for _ in 0..dice.pick(&[0, 4]) {
            page.disc(stone.at(dice.0.f32(), dice.0.f32()), dice.between(0.05, 0.3), dice.any_colour().faded(0.25));
        }
    }
}

/// Boxes joined by square-cornered lines, as in a diagram or on a circuit board.
pub fn flowchart(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let (mut last, half) = (None, Point::new(dice.between(0.1, 0.75), dice.between(0.1, 0.4)));
    let fill = if dice.chance(0.7) { page.paper } else { dice.any_colour() };
    for (.., square) in squares(size).filter(|(row, col, _)| row % 2 == 0 && col % 2 == 0) {
        let middle = square.at(0.5, 0.5) + dice.offset(0.1);
        if let Some(from) = last.replace(middle).filter(|_| dice.chance(0.8)) {
            let turn = from.y + dice.between(0.5, 1.2) * f32::from(middle.x < from.x);
            page.line(&[from, Point::new(from.x, turn), Point::new(middle.x, turn), middle], page.wall_width, ink);
        }
        let frame = Area { min: middle - half, max: middle + half };
        page.polygon(&frame.corners(), fill);
        page.outline(frame, page.wall_width, ink);
        page.prose(dice, frame.grown(-0.1), 0.16, ink);
    }
}

/// Broken lines side by side, as in a fingerprint or in wood.
pub fn ridges(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let (area, spacing, sway) = (whole(size), dice.between(0.35, 0.9), dice.wave(0.5));
    let (hub, stretch, breaks) =
        (area.at(dice.between(0.2, 0.8), dice.between(0.3, 1.1)), dice.between(1.0, 1.8), dice.between(0.0, 0.06));
    for ring in 1..60u8 {
        let point = |step: u8| {
            let turns = f32::from(step) / 120.0;
            let at = polar(f32::from(ring) * spacing * (1.0 + 0.08 * sway(turns)), turns);
            hub + Point::new(at.x, at.y * stretch)
        };
        let points: Vec<Point> = (0..=120).map(point).collect();
        for part in points.split(|&at| !area.contains(at) || dice.chance(breaks)) {
            page.line(part, 0.45 * spacing, ink);
        }
    }
}

/// A Greek key, round a frame or a circle.
pub fn meander(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    // Each is the corners of one key, as `xy` digit pairs. The last gives its length.
    const KEYS: [&[u8]; 3] = [b"000444422221515060", b"000444422223331310505060", b"000666622224444333315151707080"];
    let corners: Vec<[u8; 2]> = dice.pick(&KEYS).as_chunks().0.iter().map(|pair| pair.map(|it| it - b'0')).collect();
    let (length, band) = (usize::from(corners[corners.len() - 1][0]), f32::from(corners[1][1]) + 2.0);
    let (area, keys, is_round) = (whole(size), 4 * (3 + dice.below(9)), dice.chance(0.5));
    let radius = area.size().x.min(area.size().y) / 2.0;
    let step = dice.between(4.2, 6.6) * radius / (length * keys) as f32;
    let at = |along: f32, depth: f32| {
        let out = polar(1.0, along / (length * keys) as f32);
        let squared = if is_round { 1.0 } else { out.x.abs().max(out.y.abs()) };
        area.at(0.5, 0.5) + out * ((radius - depth * step) / squared)
    };
    let key = |index: usize| {
        corners.iter().map(move |&[x, y]| at((length * index) as f32 + f32::from(x), f32::from(y) + 1.0))
    };
    page.line(&(0..keys).flat_map(key).collect::<Vec<_>>(), 0.5 * step, ink);
    for depth in [0.0, band] {
        page.line(&(0..=length * keys).map(|along| at(along as f32, depth)).collect::<Vec<_>>(), 0.5 * step, ink);
    }
}

/// Animals, large letters and scribbles.
pub fn cartoons(dice: &mut Dice, page: &mut Page, size: Size, ink: Colour) {
    let area = whole(size);
    if dice.chance(0.4) {
        page.outline(area, 3.0 * page.wall_width, ink);
    }
    for _ in 0..1 + dice.below(4) {
        let (place, reach) = (
            area.at(dice.between(0.25, 0.75), dice.between(0.25, 0.75)),
            area.size().x.min(area.size().y) * dice.between(0.1, 0.3),
        );
        match dice.below(3) {
            0 => animal(dice, page, place, reach),
            1 => page.centred_text(
                dice.pick(&["S", "E", "G", "8", "HE"]),
                place,
                2.0 * reach,
                reach * dice.between(0.05, 0.3),
                ink,
            ),
            _ => page.line(&[0; 12].map(|_| place + dice.offset(0.6 * reach)), 2.0 * page.wall_width, ink),
        }
    }
}
