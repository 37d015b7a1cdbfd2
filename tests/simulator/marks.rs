//! What shows the ends and the route: markers, arrows, a pencilled line, and mazecv's own dots.

use mazecv::internals::Point;

use super::Condition::*;
use super::figure::Figure;
use super::layout::Layout;
use super::page::{bar_corners, circle, quarter_turned};
use super::plan::centre;
use super::{Area, Camera, Colour, Dice, Page};

const RED: Colour = Colour::hex(0xE02020);
const GREEN: Colour = Colour::hex(0x1FA83A);
const BLUE: Colour = Colour::hex(0x2060E0);
const REDS: &[u32] = &[0xE02020, 0xE02020, 0xFF0000, 0xA01818, 0xF04828, 0xD02848];
const GREENS: &[u32] = &[0x1FA83A, 0x1FA83A, 0x00FF00, 0x1E5A3C, 0x5CB848, 0x2A7A5A, 0x4A7560];
const OTHERS: &[u32] = &[0x2060E0, 0x0000FF, 0xF0D018, 0x8030C0, 0x18B8D8, 0x1A1A1A, 0x6A6A6A];

/// Whether what it adds shows which end is the start.
pub fn add(dice: &mut Dice, camera: &Camera, page: &mut Page, layout: &Layout, ink: Colour) -> bool {
    let has = |condition| camera.conditions.has(condition);
    let has_roles = has(Bystander) || dice.chance(0.7);
    for figure in layout.figures.iter().filter(|figure| figure.route().len() > 1) {
        if has(Pencilled) {
            pencil(dice, camera, page, figure, ink);
        }
        if has(OwnDots) && figure.grid().is_some() {
            own_dots(page, figure);
        }
        if has(Markers) {
            markers(dice, camera, page, figure, has_roles);
        }
        if has(Strokes) {
            strokes(dice, page, figure);
        }
        if has(Arrows) {
            arrows(dice, camera, page, figure, layout.ornament, ink);
        }
    }
    layout.figures.iter().filter(|_| has(Bystander)).for_each(|figure| bystander(dice, page, figure));
    has(Arrows) || has(Markers) && has_roles
}

/// With `has_roles`, the end is red and the start is green or blue. They lie in their cells, in the doorways, or just outside.
fn markers(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, has_roles: bool) {
    let radius = (dice.between(0.15, 0.45) * (figure.unit - page.wall_width)).max(camera.pixels(2.0));
    let green = Colour::hex(dice.pick(GREENS));
    let colours = match has_roles {
        true if camera.conditions.has(Bystander) => [green, Colour::hex(dice.pick(REDS))],
        true => [dice.pick(&[green, green, BLUE]), Colour::hex(dice.pick(REDS))],
        false => [0; 2].map(|_| Colour::hex(dice.pick(OTHERS))),
    };
    let (route, doors, style) = (figure.route(), figure.doors(), dice.below(if has_roles { 6 } else { 10 }));
    let depth = if camera.conditions.has(AtEdge) || camera.conditions.has(DarkTable) { 0.3 } else { 0.9 };
    let out = dice.pick(&[-0.5_f32, -0.3, -0.1, 0.0, 0.2, 0.6]).min(depth - 0.6).max(-0.5);
    let (radius, style, out) = match camera.conditions.has(Tiled) {
        true => (0.5 * (figure.unit - page.wall_width), dice.pick(&[0, 3, 3]), dice.pick(&[-0.5, 0.5])),
        false => (radius, style, out),
    };
    for (index, colour) in colours.into_iter().enumerate() {
        let place = match doors[..] {
            [_, _] if !camera.conditions.has(Board) => doors[index].0 + doors[index].1 * (out * figure.unit),
            _ => {
                route[index * (route.len() - 1)]
                    + dice.offset(0.2 * (0.5 * (figure.unit - page.wall_width) - radius).max(0.0))
            }
        };
        // On paper of its own colour a marker needs to be paler or darker to be seen.
        let is_lost = (0..3).all(|i| colour.0[i].abs_diff(page.paper.0[i]) < 110);
        let away = if page.paper.luma() > 150.0 { Colour::BLACK } else { Colour::WHITE };
        let colour = colour.mixed(away, if is_lost { 0.4 } else { 0.0 });
        match style {
            0..=2 => page.disc(place, radius, colour),
            3 | 4 => page.polygon(&Area::around([place]).grown(radius).corners(), colour),
            7 if camera.pixels(6.0) < radius => lettered_ring(page, place, radius, ["S", "G"][index], colour),
            8 | 9 if camera.cell_px > 16.0 && !camera.conditions.has(Digits) => {
                let height = radius.max(0.22) * 1.7 * (1.0 - page.wall_width);
                page.centred_text(
                    ["S", dice.pick(&["G", "E", "F"])][index],
                    place,
                    height,
                    (height / 6.0).max(camera.pixels(1.0)),
                    colour,
                );
            }
            _ => page.polygon(
                &circle(place, radius, 9).iter().map(|&at| place.lerp(at, dice.between(0.7, 1.05))).collect::<Vec<_>>(),
                colour,
            ),
        }
        page.markers.push(place);
    }
}

/// A felt pen's line from each opening some way in.
fn strokes(dice: &mut Dice, page: &mut Page, figure: &Figure) {
    let (route, width) = (figure.route(), dice.between(0.25, 0.9) * (figure.unit - page.wall_width));
    let ways = [route.clone(), route.into_iter().rev().collect()];
    for ((door, _), way) in figure.doors().into_iter().zip(ways) {
        let colour = Colour::hex(dice.pick(&OTHERS[..5]));
        page.bar(door, way[0], width, colour);
        page.bar(way[0], way[0].lerp(way[1], dice.between(0.1, 0.8)), width, colour);
        page.markers.push(way[0]);
    }
}

fn lettered_ring(page: &mut Page, place: Point, radius: f32, letter: &str, colour: Colour) {
    page.disc(place, radius, colour);
    page.disc(place, 0.75 * radius, page.paper);
    page.centred_text(letter, place, 1.05 * radius, 0.22 * radius, colour);
}

/// A ball, or a robot with parts of several colours.
fn bystander(dice: &mut Dice, page: &mut Page, figure: &Figure) {
    let is_free = |at: &Point| {
        page.markers
            .iter()
            .chain(figure.doors().iter().map(|door| &door.0))
            .all(|taken| taken.distance(*at) > 1.2 * figure.pitch().x.max(figure.pitch().y))
    };
    let places: Vec<Point> = figure.floor().iter().map(|cell| centre(cell)).filter(is_free).collect();
    if places.is_empty() {
        return;
    }
    let (place, radius) = (dice.pick(&places), dice.between(0.2, 0.42) * (figure.unit - page.wall_width));
    let unlike = OTHERS.iter().map(|&hex| Colour::hex(hex)).chain([Colour::WHITE]);
    let unlike: Vec<_> = unlike.filter(|it| (0..3).any(|i| it.0[i].abs_diff(page.paper.0[i]) > 90)).collect();
    page.disc(place + dice.offset(0.15 * radius), radius, Colour::BLACK.faded(0.25));
    page.polygon(&circle(place, radius, dice.pick(&[4, 24, 24])), dice.pick(&unlike));
    for _ in 0..dice.pick(&[0, 1, 8]) {
        page.disc(
            place + dice.direction() * (0.45 * radius),
            radius * dice.between(0.1, 0.3),
            dice.colour(20.0..240.0, 20.0),
        );
    }
    page.markers.push(place);
}

/// One points into the first opening, and one out of the second: a bare triangle, or a shaft with a solid or an open head.
fn arrows(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, size: f32, ink: Colour) {
    let colours = dice.pick(&[[ink; 2], [ink; 2], [RED; 2], [GREEN, RED]]);
    let is_lost = |colour: Colour| (colour.luma() - page.paper.luma()).abs() < 40.0;
    let colours = if colours.into_iter().any(is_lost) { [ink; 2] } else { colours };
    let (gap, length) = (page.wall_width / 2.0 + size * dice.between(0.05, 0.3), size * dice.between(0.8, 1.2));
    // A small arrow may reach into the doorway.
    let gap = if length < 1.0 && dice.chance(0.3) { -length * dice.between(0.1, 0.6) } else { gap };
    let (has_shaft, head, girth) = (dice.chance(0.75), dice.between(0.35, 0.55), dice.between(0.08, 0.26) * length);
    let is_open = has_shaft && length > camera.pixels(20.0) && dice.chance(0.35);
    for (index, (door, out)) in figure.doors().into_iter().enumerate() {
        let (near, far) = (door + out * gap, door + out * (gap + if has_shaft { length } else { 0.65 * length }));
        let (tail, tip) = if index == 0 { (far, near) } else { (near, far) };
        let neck = if has_shaft { tip.lerp(tail, head) } else { tail };
        let barb = quarter_turned(out) * (0.3 * length.min(if gap < 0.0 { 0.9 - page.wall_width } else { length }));
        if is_open {
            page.line(&[neck + barb, tip, neck - barb, tip, tail], 0.5 * girth, colours[index]);
            continue;
        }
        page.polygon(&[neck + barb, tip, neck - barb], colours[index]);
        if has_shaft {
            let width = girth.min(0.8 * barb.length()).max(camera.pixels(1.2));
            page.polygon(&bar_corners(tail, neck.lerp(tip, 0.2), width, 0.0), colours[index]);
        }
    }
}

fn pencil(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, ink: Colour) {
    let stray = dice.between(0.03, 0.18) * (1.0 - page.wall_width);
    let mut points = figure.route();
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
    let (route, corridor) = (figure.route(), (1.15 - page.wall_width).min(1.0));
    route.iter().for_each(|&at| page.disc(at, 0.125, RED));
    let [start, end] = [route[0], route[route.len() - 1]];
    page.markers.extend([start, end]);
    for (radius, colours) in [(0.28, [Colour::WHITE; 2]), (0.24, [BLUE, Colour::hex(0xBE001E)])] {
        page.disc(start, radius * corridor, colours[0]);
        page.polygon(&Area::around([end]).grown(radius * corridor).corners(), colours[1]);
    }
}
