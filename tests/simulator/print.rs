//! Paper, and the walls printed or drawn on it.

use mazecv::internals::Point;

use super::Condition::*;
use super::layout::{Figure, Layout};
use super::{Area, Camera, Colour, Conditions, Dice, Page};

/// Paper and ink.
const PLAIN: &[(u32, u32)] = &[(0xFFFFFF, 0x000000), (0xF6F4EE, 0x1C1C1C), (0xF1E9D6, 0x2A2622), (0xF4F6F8, 0x383838)];
const PENS: &[(u32, u32)] = &[(0xF6F4EE, 0x1C1C22), (0xF8F8F6, 0x22308A), (0xF4F2EA, 0x5A5A5C)];
const LIGHT_ON_DARK: &[(u32, u32)] = &[(0x000000, 0xFFFFFF), (0x1E2126, 0xE4E4E4), (0x26382E, 0xE9EBE2)];
const COLOURED: &[(u32, u32)] = &[
    (0xFFFFFF, 0xD62828),
    (0xFFFFFF, 0x1D5FD1),
    (0xFFF3B0, 0x2B7A34),
    (0xCDE9FA, 0x6A2C91),
    (0xFBD5E0, 0x6B3A1E),
    (0xFFFFFF, 0xF07F13),
    (0xB7E08A, 0x1F4D1A),
    (0xFFD84A, 0x16357A),
    (0xFFFFFF, 0x1FA8B8),
];
const COLOURED_ON_DARK: &[(u32, u32)] =
    &[(0x000000, 0x35E05A), (0x14285E, 0xFFD93B), (0x0A0A14, 0x4F8BFF), (0x7A1620, 0xFFF0D8), (0x1F58A8, 0xFFFFFF)];

pub fn paper_and_ink(dice: &mut Dice, conditions: &Conditions) -> (Colour, Colour) {
    let (paper, ink) = dice.pick(match (conditions.has(LightOnDark), conditions.has(Coloured)) {
        (true, true) => COLOURED_ON_DARK,
        (true, false) => LIGHT_ON_DARK,
        (false, true) => COLOURED,
        (false, false) if conditions.has(HandDrawn) => PENS,
        (false, false) => PLAIN,
    });
    (Colour::hex(paper), Colour::hex(ink))
}

/// A sheet with margins of its own around all that the camera must show.
pub fn sheet(dice: &mut Dice, camera: &Camera) -> Area {
    let (whole, has) = (camera.subject.whole, |condition| camera.conditions.has(condition));
    let widest = match (has(DarkTable), has(Clutter) || has(Board), has(Distant)) {
        (true, ..) => 0.01,
        (_, true, _) => 0.15,
        (.., true) => 0.8,
        _ => 0.4,
    };
    let mut margin = || Point::new(dice.between(0.2, 1.0), dice.between(0.2, 1.0)) * (widest * whole.longer_side());
    Area { min: whole.min - margin(), max: whole.max + margin() }
}

/// The page with its ruling and its mazes, and the ink that they are in.
pub fn print(dice: &mut Dice, camera: &Camera, layout: &Layout) -> (Page, Colour) {
    let has = |condition| camera.conditions.has(condition);
    let (paper, ink) = paper_and_ink(dice, &camera.conditions);
    let thinnest_px = if has(Drawing) { 1.0 } else { dice.between(1.0, 1.6) };
    let width = layout.wall.max(camera.pixels(thinnest_px));
    // A card may be cut right along the border, unless that would hide an opening or a part of the page.
    let is_bare = ![Title, Cartoons, Framed, HandDrawn, Several, Hairline].into_iter().any(has);
    let is_flush = has(DarkTable) && is_bare && layout.figures[0].doors().is_empty() && dice.chance(0.6);
    let sheet = if is_flush { camera.subject.maze } else { sheet(dice, camera) };
    let mut page = Page::new(sheet, paper, ink, width);
    if has(RuledPaper) || has(SquaredPaper) {
        rule(dice, camera, &mut page, &layout.figures[0]);
    }
    for figure in &layout.figures {
        if has(HandDrawn) { sketch_walls(dice, &mut page, figure, ink) } else { print_walls(&mut page, figure, ink) }
    }
    (page, ink)
}

fn print_walls(page: &mut Page, figure: &Figure, ink: Colour) {
    for run in figure.puzzle.runs() {
        page.bar(figure.node(run[0]), figure.node(run[run.len() - 1]), page.wall_width, ink);
    }
}

/// Each stroke trembles, presses differently, and stops a little short or long.
fn sketch_walls(dice: &mut Dice, page: &mut Page, figure: &Figure, ink: Colour) {
    let tremble = dice.between(0.005, 0.03);
    for run in figure.puzzle.runs() {
        let nodes: Vec<_> = run.iter().map(|&place| figure.node(place)).collect();
        let mut points = vec![nodes[0].lerp(nodes[1], dice.between(-0.1, 0.05))];
        for pair in nodes.windows(2) {
            points.extend([0.33, 0.67, 1.0].map(|share| pair[0].lerp(pair[1], share) + dice.direction() * tremble));
        }
        *points.last_mut().unwrap() = nodes[nodes.len() - 2].lerp(nodes[nodes.len() - 1], dice.between(0.95, 1.1));
        page.line(&points, page.wall_width * dice.between(1.0, 1.35), ink.mixed(page.paper, dice.between(0.0, 0.15)));
    }
}

/// People mostly draw along the ruling, so that is where it lies more often than not.
fn rule(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure) {
    let tone = Colour::hex(dice.pick(&[0x3C6FC8, 0x707070, 0x4A9AA8]));
    // Never more than a third as strong as the walls.
    let strength = dice.between(0.12, 0.33) * page.wall_contrast / (tone.luma() - page.paper.luma()).abs().max(60.0);
    let colour = page.paper.mixed(tone, strength.min(1.0));
    let width = camera.pixels(1.0).max(dice.between(0.02, 0.05)).min(page.wall_width);
    let (spacing, origin) = match dice.chance(0.6) {
        true => (figure.pitch() * if camera.cell_px > 24.0 { dice.pick(&[1.0, 0.5]) } else { 1.0 }, figure.area.min),
        false => (Point::new(1.0, 1.0) * dice.between(0.6, 1.6), dice.direction()),
    };
    let Area { min, max } = page.sheet;
    let lines = |from: f32, to: f32, origin: f32, spacing: f32| {
        (((from - origin) / spacing).ceil() as i32..=((to - origin) / spacing).floor() as i32)
            .map(move |i| origin + i as f32 * spacing)
    };
    lines(min.y, max.y, origin.y, spacing.y)
        .for_each(|y| page.bar(Point::new(min.x, y), Point::new(max.x, y), width, colour));
    if camera.conditions.has(SquaredPaper) {
        lines(min.x, max.x, origin.x, spacing.x)
            .for_each(|x| page.bar(Point::new(x, min.y), Point::new(x, max.y), width, colour));
    }
}
