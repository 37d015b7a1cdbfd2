//! What is printed with a maze and means nothing: titles, frames, digits and cartoons.

use mazecv::internals::Point;

use super::Condition::*;
use super::figure::Figure;
use super::font::ADVANCE;
use super::layout::Layout;
use super::plan::centre;
use super::{Area, Camera, Colour, Dice, Page};

pub fn add(dice: &mut Dice, camera: &Camera, page: &mut Page, layout: &Layout, ink: Colour) {
    let has = |condition| camera.conditions.has(condition);
    if has(Screen) {
        toolbar(dice, page, layout.subject.whole);
    }
    for figure in &layout.figures {
        if has(Framed) {
            let width = page.wall_width * dice.pick(&[1.0, 1.0, 0.6, 1.6]);
            page.outline(figure.area.grown(layout.frame_gap), width.max(camera.pixels(1.0)), ink);
        }
        if has(Title) && !has(Arrows) && figure.grid().is_some() && camera.cell_px > 14.0 && dice.chance(0.3) {
            number_the_lines(dice, camera, page, figure, ink);
        } else if has(Title) || has(Several) {
            title(dice, camera, page, figure, layout.ornament, ink);
        }
        if has(Digits) && figure.grid().is_some() {
            digits(dice, camera, page, figure, ink);
        }
        if has(Cartoons) {
            cartoons(dice, page, figure, layout.ornament, has(Arrows));
        }
    }
}

/// Two times in three the letters stand on the top wall, or hang from the bottom one.
fn title(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, size: f32, ink: Colour) {
    let text = dice.pick(&["MAZE", "MAZE 12", "PUZZLE 7", "HELP THE RAT", "EASY MAZE", "LITTLE MAZE 3"]);
    let height = size.min(figure.area.size().x / (text.len() as f32 * ADVANCE));
    let pen = (height * dice.between(0.08, 0.2)).max(camera.pixels(1.0));
    let gap = if figure.grid().is_some() && camera.conditions.has(Title) && dice.chance(0.67) {
        0.0
    } else {
        dice.between(0.1, 0.4) * height
    };
    let lift = Point::new(0.0, (height + page.wall_width + 0.8 * pen) / 2.0 + gap);
    let spare = (1.0 - text.len() as f32 * ADVANCE * height / figure.area.size().x) / 2.0;
    let across = 0.5 + dice.pick(&[-spare, 0.0, spare]);
    let place = if dice.chance(0.7) { figure.area.at(across, 0.0) - lift } else { figure.area.at(across, 1.0) + lift };
    page.centred_text(text, place, height, pen, ink);
    page.titles.push(place);
}

/// As on a contest's sheet, each row and column has its number outside the border.
fn number_the_lines(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, ink: Colour) {
    let (height, gap) = (dice.between(0.3, 0.5), page.wall_width / 2.0 + dice.between(0.45, 0.7));
    let (Area { min, max }, pitch, doors) = (figure.area, figure.pitch(), figure.doors());
    let middles = |from: f32, to: f32, pitch: f32| {
        (0..((to - from) / pitch).round() as u16).map(move |i| (i, from + (f32::from(i) + 0.5) * pitch))
    };
    let columns =
        middles(min.x, max.x, pitch.x).flat_map(|(i, x)| [min.y - gap, max.y + gap].map(|y| (i, Point::new(x, y))));
    let rows =
        middles(min.y, max.y, pitch.y).flat_map(|(i, y)| [min.x - gap, max.x + gap].map(|x| (i, Point::new(x, y))));
    for (number, place) in
        columns.chain(rows).filter(|(_, place)| doors.iter().all(|door| door.0.distance(*place) > 1.0))
    {
        page.centred_text(&number.to_string(), place, height, (height / 6.0).max(camera.pixels(1.0)), ink);
    }
}

fn digits(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, ink: Colour) {
    let (share, limit) = (dice.pick(&[0.1, 0.4, 1.0]), dice.pick(&[10, 100]));
    let height = dice.between(0.3, if limit == 10 { 0.55 } else { 0.42 }) * (1.0 - page.wall_width);
    let pen = (height * dice.between(0.1, 0.18)).max(camera.pixels(1.0));
    let route = figure.route();
    let is_marked = |at: Point| camera.conditions.has(Markers) && [route[0], route[route.len() - 1]].contains(&at);
    for place in figure.floor().iter().map(|cell| centre(cell)).filter(|&at| !is_marked(at)) {
        if dice.chance(share) {
            page.centred_text(&dice.below(limit).to_string(), place, height, pen, ink);
            page.numbers.push(place);
        }
    }
}

/// One waits outside each opening, and one leans on the border.
fn cartoons(dice: &mut Dice, page: &mut Page, figure: &Figure, size: f32, has_arrows: bool) {
    let doors = figure.doors();
    for &(door, out) in &doors {
        animal(dice, page, door + out * (size * if has_arrows { 3.2 } else { 1.6 }), size);
    }
    let (along, reach) = (dice.between(0.2, 0.8), size + page.wall_width / 2.0);
    let place = match doors.first().is_some_and(|(_, out)| out.x == 0.0) {
        true => figure.area.at(1.0, along) + Point::new(reach, 0.0),
        false => figure.area.at(along, 0.0) - Point::new(0.0, reach),
    };
    animal(dice, page, place, size);
}

pub fn animal(dice: &mut Dice, page: &mut Page, centre: Point, radius: f32) {
    let fur = Colour::hex(dice.pick(&[0xF2B233, 0xA9A9B0, 0xC98A52, 0xF7A8C0, 0x7CC65A, 0xFFFFFF]));
    let (outline, at) = (Colour::hex(0x1A1414), |x: f32, y: f32| centre + Point::new(x, y) * radius);
    let ear = dice.between(0.25, 0.4);
    for (place, size) in [(at(-0.62, -0.7), ear), (at(0.62, -0.7), ear), (centre, 1.0)] {
        page.disc(place, size * radius, outline);
        page.disc(place, (size - 0.08) * radius, fur);
    }
    for side in [-1.0, 1.0] {
        page.disc(at(0.35 * side, -0.2), 0.12 * radius, outline);
        page.line(&[at(0.0, 0.15), at(0.0, 0.45), at(0.2 * side, 0.55), at(0.42 * side, 0.42)], 0.07 * radius, outline);
        page.line(&[at(0.4 * side, 0.15), at(0.95 * side, 0.05)], 0.04 * radius, outline);
    }
    page.disc(at(0.0, 0.15), 0.13 * radius, outline);
}

/// The top of the window that shows the maze.
fn toolbar(dice: &mut Dice, page: &mut Page, shown: Area) {
    let (sheet, height) = (page.sheet, 0.06 * shown.longer_side());
    let bar = Area::new(sheet.min.x, sheet.min.y - height, sheet.size().x, height);
    page.polygon(&bar.corners(), Colour::hex(0xB8BEC8));
    page.prose(dice, bar.grown(-0.25 * height), 0.4 * height, Colour::hex(0x30343C));
    page.outline(Area::around([bar.min, sheet.max]).grown(height / 2.0), height, Colour::hex(0x0C0C0E));
}
