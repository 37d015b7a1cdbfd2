//! Paper, ink and ruling.

use mazecv::internals::Point;

use super::Condition::*;
use super::figure::Figure;
use super::layout::Layout;
use super::{Area, Camera, Colour, Conditions, Dice, Page, pen};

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
    let is_dark = conditions.has(LightOnDark);
    if conditions.has(Coloured) && dice.chance(0.6) {
        let paper = dice.colour(if is_dark { 10.0..110.0 } else { 170.0..255.0 }, 70.0);
        let ink = if is_dark { paper.luma() + 80.0..255.0 } else { 10.0..paper.luma() - 80.0 };
        return (paper, dice.colour(ink, 110.0));
    }
    let (paper, ink) = dice.pick(match (is_dark, conditions.has(Coloured)) {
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
        (true, ..) => dice.pick(&[0.01, 0.01, 0.06]),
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
    // A card may be cut right along the border, or so nearly that an opening still shows.
    let is_bare = ![Title, Cartoons, Framed, HandDrawn, Several, Hairline, Arrows].into_iter().any(has);
    let is_closed = layout.figures[0].doors().is_empty() && !has(OddOpenings);
    let sheet = match has(DarkTable) && is_bare && dice.chance(0.6) {
        true if is_closed && dice.chance(0.5) => camera.subject.maze,
        true => camera.subject.maze.grown(dice.log_between(0.03, 0.5).max(camera.pixels(2.0))),
        false if has(SolidGround) && is_bare && dice.chance(0.5) => camera.subject.maze.grown(dice.between(0.2, 1.2)),
        false => sheet(dice, camera),
    };
    let mut page = Page::new(sheet, paper, ink, width);
    let ground = if has(Mapped) { Some(pen::UNSEEN) } else { has(SolidGround).then_some(ink) };
    if let Some(ground) = ground {
        page.polygon(&sheet.corners(), ground);
    }
    if ground.is_some() || has(Coloured) && dice.chance(0.25) {
        let floor = if ground.is_some() { paper } else { paper.mixed(dice.any_colour(), 0.15) };
        layout.figures.iter().flat_map(Figure::floor).for_each(|cell| page.polygon(&cell, floor));
    }
    if has(RuledPaper) || has(SquaredPaper) {
        rule(dice, camera, &mut page, &layout.figures[0]);
    }
    layout.figures.iter().for_each(|figure| pen::draw_walls(dice, camera, &mut page, figure, ink));
    (page, ink)
}

/// People mostly draw along the ruling, so that is where it lies more often than not.
fn rule(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure) {
    let tone = Colour::hex(dice.pick(&[0x3C6FC8, 0x707070, 0x505050, 0x4A9AA8]));
    let width = camera.pixels(1.0).max(dice.between(0.02, 0.07)).min(page.wall_width);
    // Only ruling that is much thinner than the walls is over a third as strong.
    let strongest = if page.wall_width > 2.2 * width { 0.75 } else { 0.33 };
    let strength =
        dice.between(0.12, strongest) * page.wall_contrast / (tone.luma() - page.paper.luma()).abs().max(60.0);
    let colour = page.paper.mixed(tone, strength.min(1.0));
    let (spacing, origin) = match dice.chance(0.6) {
        true => (figure.pitch() * if camera.cell_px > 24.0 { dice.pick(&[1.0, 0.5]) } else { 1.0 }, figure.area.min),
        false => (Point::new(1.0, 1.0) * dice.log_between(0.35, 1.8).max(camera.pixels(6.0)), dice.direction()),
    };
    // A contest's sheet rules the maze alone, often in dots.
    let is_printed = origin == figure.area.min && !camera.conditions.has(HandDrawn) && dice.chance(0.5);
    let Area { min, max } = if is_printed { figure.area.grown(0.01) } else { page.sheet };
    let is_dotted = is_printed && camera.cell_px > 16.0 && dice.chance(0.5);
    let colour = if is_dotted { page.paper.mixed(tone, (2.0 * strength).min(1.0)) } else { colour };
    let lines = |from: f32, to: f32, origin: f32, spacing: f32| {
        (((from - origin) / spacing).ceil() as i32..=((to - origin) / spacing).floor() as i32)
            .map(move |i| origin + i as f32 * spacing)
    };
    let level = lines(min.y, max.y, origin.y, spacing.y).map(|y| (Point::new(min.x, y), Point::new(max.x, y)));
    let upright = lines(min.x, max.x, origin.x, spacing.x).map(|x| (Point::new(x, min.y), Point::new(x, max.y)));
    for (from, to) in level.chain(upright.filter(|_| camera.conditions.has(SquaredPaper))) {
        let dots = if is_dotted { (5.0 * from.distance(to)).round() } else { 1.0 };
        let at = |dot: f32| from.lerp(to, dot / dots);
        (0..dots as u16)
            .map(f32::from)
            .for_each(|dot| page.bar(at(dot), at(dot + if is_dotted { 0.3 } else { 1.0 }), width, colour));
    }
}
