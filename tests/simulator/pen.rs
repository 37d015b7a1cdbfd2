//! How walls are put on paper: printed in several styles, or drawn by hand.

use mazecv::internals::Point;

use super::Condition::*;
use super::figure::{Body, Figure};
use super::{Area, Camera, Colour, Dice, Page};

/// What a robot's map has where nothing was seen.
pub const UNSEEN: Colour = Colour::hex(0xCDCDCD);

pub fn draw_walls(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, ink: Colour) {
    let (walls, width) = (figure.walls(), page.wall_width);
    let is_outer = |wall: &[Point]| {
        [wall[0], wall[wall.len() / 2], wall[wall.len() - 1]].iter().all(|&at| !figure.area.grown(-0.35).contains(at))
    };
    if camera.conditions.has(HandDrawn) && !matches!(figure.body, Body::Tiles(_)) {
        if dice.chance(0.2) {
            // The border is gone over with a broader pen.
            let border: Vec<_> = walls.iter().filter(|wall| is_outer(wall) && wall.len() > 3).cloned().collect();
            sketch(dice, page, &border, (2.0 * width).min(0.4), ink);
        }
        return sketch(dice, page, &walls, width, ink);
    }
    if camera.conditions.has(Mapped) {
        return scan(dice, camera, page, figure, ink);
    }
    let is_square = match figure.body {
        Body::Grid(_) => width > 0.45 || dice.chance(0.8),
        Body::Free(_) => false,
        Body::Tiles(_) | Body::Woven(_) => true,
    };
    let stroke = |page: &mut Page, wall: &[Point], width: f32, colour: Colour| match is_square {
        true => page.bar(wall[0], wall[wall.len() - 1], width, colour),
        false if figure.grid().is_some() => page.line(&[wall[0], wall[wall.len() - 1]], width, colour),
        false => page.line(wall, width, colour),
    };
    let style = if camera.conditions.has(Styled) { dice.below(5) } else { usize::MAX };
    let other_ink = dice.colour(ink.luma() - 10.0..ink.luma() + 10.0, 110.0);
    let border_width = (width * dice.pick(&[0.5, 2.5])).min(width.max(0.4)).max(camera.pixels(1.0));
    for wall in &walls {
        match style {
            0 if is_outer(wall) && wall.len() > 2 => stroke(page, wall, border_width, ink),
            1 if figure.grid().is_some() && width < 0.2 => dashes(page, wall, ink),
            2 => {
                stroke(page, wall, width, ink.mixed(other_ink, (wall[0].x - figure.area.min.x) / figure.area.size().x))
            }
            _ => stroke(page, wall, width, ink),
        }
    }
    let edge = camera.pixels(1.3).max(0.03);
    if style == 3 && width > 3.0 * edge {
        let filling = if dice.chance(0.5) { page.paper } else { dice.any_colour() };
        walls.iter().for_each(|wall| stroke(page, wall, width - 2.0 * edge, filling));
    }
    if let (4, Some(grid)) = (style, figure.grid()) {
        let (reach, colour) = ((width * dice.between(0.6, 1.0)).min(0.25), dice.pick(&[ink, other_ink]));
        let posts = grid.puzzle.places().flat_map(|place| grid.cell(place));
        posts.for_each(|post| page.polygon(&Area::around([post]).grown(reach).corners(), colour));
    }
}

/// As a range finder maps them: only their faces, ragged, with grey behind.
fn scan(dice: &mut Dice, camera: &Camera, page: &mut Page, figure: &Figure, ink: Colour) {
    let (walls, width, face) = (figure.walls(), page.wall_width, camera.pixels(dice.between(1.0, 2.2)));
    let unseen = if dice.chance(0.8) { UNSEEN } else { page.paper };
    for wall in &walls {
        page.line(wall, width, ink);
        for &[from, to] in wall.array_windows() {
            let echo = |dice: &mut Dice| from.lerp(to, dice.0.f32()) + dice.direction() * (0.5 * width);
            (0..dice.below(8)).for_each(|_| page.disc(echo(dice), 0.6 * face, ink));
        }
    }
    walls.iter().filter(|_| width > 2.5 * face).for_each(|wall| page.line(wall, width - 2.0 * face, unseen));
}

/// As a terminal shows `+--+`.
fn dashes(page: &mut Page, wall: &[Point], ink: Colour) {
    for &[from, to] in wall.array_windows() {
        for (first, last) in [(-0.06, 0.08), (0.22, 0.44), (0.56, 0.78), (0.92, 1.06)] {
            page.polygon(
                &super::page::bar_corners(from.lerp(to, first), from.lerp(to, last), page.wall_width, 0.0),
                ink,
            );
        }
    }
}

/// Each stroke trembles, presses differently, strays from its line, and stops a little short or long. Some are gone over again.
fn sketch(dice: &mut Dice, page: &mut Page, walls: &[Vec<Point>], pen_width: f32, ink: Colour) {
    let (tremble, stray) = (dice.between(0.005, 0.03), dice.pick(&[0.0, 0.02, 0.06]));
    let (repeats, palest) = (dice.pick(&[0.0, 0.0, 0.3, 0.9]), dice.pick(&[0.15, 0.15, 0.4]));
    let tremble = if walls.iter().any(|wall| wall[0].distance(wall[1]) < 0.5) { tremble / 3.0 } else { tremble };
    let overshoots = dice.pick(&[0.0, 0.0, 0.2]);
    for nodes in walls {
        let passes = if dice.chance(repeats) { 2 + dice.below(2) } else { 1 };
        for _ in 0..passes {
            let mut points = vec![nodes[0].lerp(nodes[1], dice.between(-0.14, 0.07))];
            for pair in nodes.windows(2) {
                points.extend([0.33, 0.67, 1.0].map(|share| pair[0].lerp(pair[1], share) + dice.direction() * tremble));
            }
            *points.last_mut().unwrap() = nodes[nodes.len() - 2].lerp(nodes[nodes.len() - 1], dice.between(0.93, 1.14));
            let width = pen_width * dice.between(1.0, 1.35) / (passes as f32).sqrt();
            let [first, last] = [0; 2].map(|_| dice.offset(stray + if passes > 1 { 0.2 * width } else { 0.0 }));
            let count = points.len() as f32;
            points.iter_mut().zip(0u16..).for_each(|(at, i)| *at = *at + first.lerp(last, f32::from(i) / count));
            // Now and then a stroke starts well before its corner.
            if dice.chance(overshoots) {
                points[0] = points[1].lerp(points[0], dice.between(1.0, 1.8));
            }
            page.line(&points, width, ink.mixed(page.paper, dice.between(0.0, palest)));
        }
    }
}
