//! What shows the ends and the route: markers, arrows, a pencilled line, and mazecv's own dots.

use mazecv::internals::Point;

use super::Condition::*;
use super::layout::{Figure, Layout};
use super::page::quarter_turned;
use super::{Area, Camera, Colour, Dice, Page};

const RED: Colour = Colour::hex(0xE02020);
const GREEN: Colour = Colour::hex(0x1FA83A);
const BLUE: Colour = Colour::hex(0x2060E0);

pub fn add(dice: &mut Dice, camera: &Camera, page: &mut Page, layout: &Layout, ink: Colour) {
    let has = |condition| camera.conditions.has(condition);
    for figure in &layout.figures {
        if has(Pencilled) {
            pencil(dice, camera, page, figure, ink);
        }
        if has(OwnDots) {
            own_dots(page, figure);
        }
        if has(Markers) {
            markers(dice, camera, page, figure);
        }
        if has(Arrows) {
            arrows(dice, page, figure, layout.ornament, ink);
        }
    }
}

fn markers(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure) {
    let radius = (dice.between(0.15, 0.4) * (1.0 - page.wall_width)).max(camera.pixels(2.0));
    let (is_square, start_colour) = (dice.chance(0.4), dice.pick(&[GREEN, GREEN, BLUE]));
    for (place, colour) in figure.puzzle.ends.into_iter().flatten().zip([start_colour, RED]) {
        // On paper of its own colour a marker needs to be paler to be seen.
        let is_lost = (0..3).all(|i| colour.0[i].abs_diff(page.paper.0[i]) < 110);
        let (centre, colour) = (figure.centre(place), colour.mixed(Colour::WHITE, if is_lost { 0.4 } else { 0.0 }));
        match is_square {
            true => page.polygon(&Area::around([centre]).grown(radius).corners(), colour),
            false => page.disc(centre, radius, colour),
        }
    }
}

/// One points into the first opening, and one out of the second.
fn arrows(dice: &mut Dice, page: &mut Page, figure: &Figure, size: f32, ink: Colour) {
    let (colours, has_shaft) = (dice.pick(&[[ink; 2], [ink; 2], [RED; 2], [GREEN, RED]]), dice.chance(0.7));
    let (gap, length) = (page.wall_width / 2.0 + size * dice.between(0.05, 0.3), size * dice.between(0.8, 1.2));
    for (index, (door, out)) in figure.doors().into_iter().enumerate() {
        let (near, far) = (door + out * gap, door + out * (gap + if has_shaft { length } else { 0.55 * length }));
        let (tail, tip) = if index == 0 { (far, near) } else { (near, far) };
        let (neck, barb) = (if has_shaft { tail.lerp(tip, 0.5) } else { tail }, quarter_turned(out) * (0.3 * length));
        page.polygon(&[neck + barb, tip, neck - barb], colours[index]);
        if has_shaft {
            page.line(&[tail.lerp(tip, 0.08), neck], 0.16 * length, colours[index]);
        }
    }
}

fn pencil(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, ink: Colour) {
    let stray = dice.between(0.03, 0.18) * (1.0 - page.wall_width);
    let mut points: Vec<_> = figure.puzzle.route().into_iter().map(|place| figure.centre(place)).collect();
    if let [(entry, back), (exit, on)] = figure.doors()[..] {
        points = [&[entry + back * 0.25], &points[..], &[exit + on * 0.25]].concat();
    }
    points.iter_mut().for_each(|point| *point = *point + dice.direction() * dice.between(0.0, stray));
    let graphite = ink.mixed(page.paper, dice.between(0.35, 0.6));
    let width = dice.between(0.03, 0.12).min(1.5 * page.wall_width).max(camera.pixels(1.0));
    let pens = if camera.conditions.has(Coloured) { &[graphite][..] } else { &[graphite, graphite, graphite, RED] };
    page.line(&rounded(&rounded(&points)), width, dice.pick(pens));
}

/// The same line with its corners cut.
fn rounded(points: &[Point]) -> Vec<Point> {
    let cut = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
    [points[0]].into_iter().chain(cut).chain(points.last().copied()).collect()
}

fn own_dots(page: &mut Page, figure: &Figure) {
    let (route, corridor) = (figure.puzzle.route(), (1.15 - page.wall_width).min(1.0));
    route.iter().for_each(|&place| page.disc(figure.centre(place), 0.125, RED));
    let [start, end] = [route[0], route[route.len() - 1]].map(|place| figure.centre(place));
    for (radius, colours) in [(0.28, [Colour::WHITE; 2]), (0.24, [BLUE, Colour::hex(0xBE001E)])] {
        page.disc(start, radius * corridor, colours[0]);
        page.polygon(&Area::around([end]).grown(radius * corridor).corners(), colours[1]);
    }
}
