//! A board with standing walls.

use mazecv::internals::Point;

use super::Condition::*;
use super::figure::Figure;
use super::layout::Layout;
use super::page::{bar_corners, circle};
use super::{Area, Camera, Colour, Conditions, Dice, Page, floor, marks, print};

/// A wall hides at most this much of the cell behind it; less where something lies on the floor.
const MAX_HIDDEN: f32 = 0.7;
const MAX_HIDDEN_OF_MARKERS: f32 = 0.35;

/// The floor, the sides of the walls and their tops: micromouse, wood, cardboard, foam, painted, and edged panels.
const MATERIALS: &[[u32; 3]] = &[
    [0x1A1A1A, 0xE8E8E4, 0xD42A22],
    [0x1A1A1A, 0xE8E8E4, 0xD42A22],
    [0xC0925A, 0xA87C48, 0xF0DDB8],
    [0xDAD6CE, 0x94714F, 0x6A4C34],
    [0x37423F, 0xC5CCCA, 0xFAFAFA],
    [0xEDE8DC, 0xD5D0C4, 0xC8281E],
    [0xE6E6E6, 0x4A4A4A, 0x1C1C1C],
    [0xFFFFFF, 0x050505, 0x101010],
    [0x8C8884, 0x40342C, 0x54443A],
    [0xBE9668, 0xD2BC9C, 0x3A302A],
    [0xB8905E, 0xD8C4A8, 0x504840],
    [0xC8C4B8, 0xA8A498, 0x282624],
    [0xD0A088, 0x30281C, 0xE0B860],
    [0xC89C64, 0xDCC8A8, 0x68645C],
];

pub struct Board {
    pub page: Page,
    pub wall_height: f32,
    pub top: Colour,
    /// Whether its markers show which end is the start.
    pub is_directed: bool,
}

/// Walls of one height and one material.
struct Panels {
    footprints: Vec<[Point; 4]>,
    height: f32,
    side: Colour,
    top: Colour,
}

pub fn build(dice: &mut Dice, camera: &Camera, layout: &Layout) -> Board {
    let has = |condition| camera.conditions.has(condition);
    let [floor, side, top] = materials(dice, &camera.conditions);
    let (figure, width) = (&layout.figures[0], layout.wall.max(camera.pixels(1.0)));
    let hidden = if has(Markers) || has(OwnDots) || has(Bystander) { MAX_HIDDEN_OF_MARKERS } else { MAX_HIDDEN };
    let height = layout.subject.height.min(hidden / camera.steepest_view().tan());
    let sheet = if dice.chance(if has(Chequered) {
        0.1
    } else if has(Tall) {
        0.8
    } else {
        0.5
    }) {
        camera.subject.maze
    } else {
        print::sheet(dice, camera)
    };
    let mut page = Page::new(sheet, floor, top, width);
    page.wall_contrast = page.wall_contrast.max(40.0);
    floor::lay(dice, &camera.conditions, &mut page, figure, top);
    let is_directed = marks::add(dice, camera, &mut page, layout, top);

    let has_own_rim = figure.grid().is_some() && dice.chance(if has(Chequered) { 0.85 } else { 0.55 });
    let is_rim = |&(from, to): &(Point, Point)| has_own_rim && !figure.area.grown(-0.1).contains(from.lerp(to, 0.5));
    let (rim, inner): (Vec<_>, Vec<_>) = segments(figure).into_iter().partition(is_rim);
    let footprints = |walls: &[(Point, Point)], width: f32| {
        walls.iter().map(|wall| bar_corners(wall.0, wall.1, width, width / 2.0)).collect()
    };
    let (is_box, any) = (!has(Tilt) && figure.doors().is_empty() && dice.chance(0.4), dice.any_colour());
    let rim = Panels {
        footprints: footprints(&rim, width.max(dice.log_between(0.02, if has(Tall) { 0.1 } else { 0.25 }))),
        height: if is_box {
            height * dice.between(1.0, 2.2).min(0.4 * camera.subject.maze.size().length() / height).max(1.0)
        } else {
            height
        },
        side: dice.pick(&[side, side, floor, any]),
        top: if dice.chance(0.4) { top } else { dice.colour_unlike(floor, 50.0) },
    };
    let inner = Panels { footprints: footprints(&inner, width), height, side, top };
    let plates =
        Panels { footprints: plates(dice, camera, figure, width), side: Colour::WHITE, top: Colour::WHITE, height };
    cast_shadows(dice, &mut page, &[&rim, &inner, &plates]);
    [&rim, &inner].into_iter().for_each(|panels| panels.raise(dice, &mut page));
    // The tops are level, so nothing stands in front of them.
    for panels in [&plates, &inner, &rim] {
        panels
            .footprints
            .iter()
            .for_each(|corners| page.solid(corners.map(|at| (at, panels.height)).into(), panels.top));
    }
    if figure.grid().is_some() && dice.chance(0.5) {
        posts(dice, &mut page, figure, &inner);
    }
    if has(Chequered) && dice.chance(0.5) {
        corner_balls(dice, &mut page, figure.area, height);
    }
    Board { page, wall_height: height, top, is_directed }
}

fn materials(dice: &mut Dice, conditions: &Conditions) -> [Colour; 3] {
    if conditions.has(Chequered) && dice.chance(0.7) {
        // Wooden walls, hardly unlike the paler squares.
        let (floor, wood) = (dice.colour(170.0..230.0, 30.0), Colour::hex(0xDCB878).mixed(dice.any_colour(), 0.2));
        return [floor, wood.mixed(Colour::BLACK, dice.between(0.0, 0.5)), wood];
    }
    if conditions.has(Tall) && dice.chance(0.6) {
        // Panels like the floor, whose cut edges are darker or paler.
        let (any, share) = (dice.colour(120.0..220.0, 40.0), dice.between(0.0, 0.6));
        let floor = dice.pick(&[any, Colour::hex(0xC49C6C), Colour::hex(0xCACAC2)]);
        let cut = dice.pick(&[0x282624, 0x484440, 0x8A5C34, 0xFFFFFF]);
        return [floor, floor.mixed(Colour::hex(0xE4E0D8), share), Colour::hex(cut)];
    }
    if conditions.has(Pale) {
        let floor = dice.colour(130.0..215.0, 25.0);
        return [
            floor,
            floor.mixed(Colour::WHITE, dice.between(0.0, 0.4)),
            floor.mixed(Colour::WHITE, dice.between(0.35, 0.9)),
        ];
    }
    if dice.chance(0.6) {
        return dice.pick(MATERIALS).map(Colour::hex);
    }
    let floor = dice.colour(20.0..245.0, 45.0);
    let (top, any) = (dice.colour_unlike(floor, 55.0), dice.any_colour());
    [floor, dice.pick(&[top, top, any, floor.mixed(Colour::WHITE, 0.4)]), top]
}

/// A simulator's targets hover over their cells, and cast a shadow as a wall does.
fn plates(dice: &mut Dice, camera: &Camera, figure: &Figure, wall_width: f32) -> Vec<[Point; 4]> {
    let count = if camera.conditions.has(Chequered) && !camera.conditions.has(Markers) { dice.below(5) } else { 0 };
    let cells = figure.floor();
    let plate = |_| Area::around(cells[dice.below(cells.len())].iter().copied()).grown(-0.6 * wall_width).corners();
    (0..count).map(plate).collect()
}

fn segments(figure: &Figure) -> Vec<(Point, Point)> {
    let pieces = |wall: Vec<Point>| match figure.grid() {
        Some(_) => vec![(wall[0], wall[wall.len() - 1])],
        None => wall.array_windows().map(|&[from, to]| (from, to)).collect(),
    };
    figure.walls().into_iter().flat_map(pieces).collect()
}

/// From one lamp or several, hard or soft.
fn cast_shadows(dice: &mut Dice, page: &mut Page, all: &[&Panels]) {
    let (lamps, steps) = (dice.pick(&[1, 1, 2, 3]), dice.pick(&[1u8, 3]));
    for _ in 0..lamps {
        let (cast, shade) =
            (dice.direction() * dice.between(0.15, 1.0), dice.between(0.05, 0.85) / (lamps as f32).sqrt());
        for step in 1..=steps {
            let colour = Colour::BLACK.faded(shade / f32::from(steps) + f32::from(step) / 255.0);
            for panels in all {
                let cast = cast * (panels.height.min(0.5) * f32::from(step) / f32::from(steps));
                panels.edges().for_each(|(from, to)| page.polygon(&[from, to, to + cast, from + cast], colour));
            }
        }
    }
}

impl Panels {
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.footprints.iter().flat_map(|corners| (0..4).map(|i| (corners[i], corners[(i + 1) % 4])))
    }

    /// The sides, each way in its own light, and darker at the foot.
    fn raise(&self, dice: &mut Dice, page: &mut Page) {
        let gloom = dice.pick(&[0.0, 0.08, 0.2]);
        for is_across in [true, false] {
            let lit = self.side.mixed(Colour::BLACK, dice.between(0.0, 0.35));
            for (foot, colour) in [(0.0, lit.mixed(Colour::BLACK, gloom)), (0.3 * self.height, lit)] {
                for (from, to) in
                    self.edges().filter(|(from, to)| ((from.y - to.y).abs() < (from.x - to.x).abs()) == is_across)
                {
                    page.solid(vec![(from, foot), (to, foot), (to, self.height), (from, self.height)], colour);
                }
            }
        }
    }
}

/// Such as a camera is calibrated by.
fn corner_balls(dice: &mut Dice, page: &mut Page, area: Area, height: f32) {
    let radius = dice.between(0.06, 0.16);
    for corner in area.corners() {
        page.solid(circle(corner, radius, 12).into_iter().map(|at| (at, height)).collect(), dice.any_colour());
    }
}

fn posts(dice: &mut Dice, page: &mut Page, figure: &Figure, panels: &Panels) {
    let any = dice.any_colour();
    let colour = dice.pick(&[panels.top.mixed(panels.side, 0.6), any]);
    let (reach, shows_sides) = (page.wall_width.max(dice.between(0.02, 0.08)) / 2.0, dice.chance(0.5));
    let places = if dice.chance(0.3) { figure.floor() } else { figure.walls() }.concat();
    for corners in places.iter().map(|&at| Area::around([at]).grown(reach).corners()) {
        for (from, to) in [(corners[0], corners[2]), (corners[1], corners[3])].into_iter().filter(|_| shows_sides) {
            page.solid(vec![(from, 0.0), (to, 0.0), (to, panels.height), (from, panels.height)], colour);
        }
        page.solid(corners.map(|corner| (corner, panels.height)).into(), colour);
    }
}
