//! A board with standing walls.

use mazecv::internals::Point;

use super::layout::{Figure, Layout};
use super::page::bar_corners;
use super::{Area, Camera, Colour, Dice, Page, marks, print};

/// A wall hides at most this much of the cell behind it.
const MAX_HIDDEN: f32 = 0.45;

/// The floor, the sides of the walls and their tops: micromouse, wood, cardboard, foam, and painted.
const MATERIALS: &[[u32; 3]] = &[
    [0x1A1A1A, 0xE8E8E4, 0xD42A22],
    [0x1A1A1A, 0xE8E8E4, 0xD42A22],
    [0xC0925A, 0xA87C48, 0xF0DDB8],
    [0xDAD6CE, 0x94714F, 0x6A4C34],
    [0x37423F, 0xC5CCCA, 0xFAFAFA],
    [0xEDE8DC, 0xD5D0C4, 0xC8281E],
    [0xE6E6E6, 0x4A4A4A, 0x1C1C1C],
];

/// The board, and the height of its walls.
pub fn build(dice: &mut Dice, camera: &Camera, layout: &Layout) -> (Page, f32) {
    let [floor, side, top] = dice.pick(MATERIALS).map(Colour::hex);
    let (figure, width) = (&layout.figures[0], layout.wall.max(camera.pixels(2.0)));
    let height = layout.subject.height.min(MAX_HIDDEN / camera.steepest_view().tan());
    let mut page = Page::new(print::sheet(dice, camera), floor, top, width);
    if dice.chance(0.25) {
        chequer(&mut page, figure, floor.mixed(side, 0.1).mixed(Colour::BLACK, dice.between(0.05, 0.2)));
    }
    marks::add(dice, camera, &mut page, layout, top);

    let ends = |run: &Vec<_>| (figure.node(run[0]), figure.node(run[run.len() - 1]));
    let footprints: Vec<_> =
        figure.puzzle.runs().iter().map(ends).map(|(from, to)| bar_corners(from, to, width, width / 2.0)).collect();
    let edges = || footprints.iter().flat_map(|corners| (0..4).map(|i| (corners[i], corners[(i + 1) % 4])));
    let (cast, shade) = (dice.direction() * (height * dice.between(0.2, 1.0)), dice.between(0.08, 0.4));
    edges().for_each(|(from, to)| page.polygon(&[from, to, to + cast, from + cast], Colour::BLACK.faded(shade)));
    for is_across in [true, false] {
        let lit = side.mixed(Colour::BLACK, dice.between(0.0, 0.3));
        for (from, to) in edges().filter(|(from, to)| ((from.y - to.y).abs() < width / 2.0) == is_across) {
            page.solid(vec![(from, 0.0), (to, 0.0), (to, height), (from, height)], lit);
        }
    }
    // The tops are level, so nothing stands in front of them.
    footprints.iter().for_each(|corners| page.solid(corners.map(|corner| (corner, height)).into(), top));
    if dice.chance(0.4) {
        for place in figure.puzzle.runs().concat() {
            let post = Area::around([figure.node(place)]).grown(width / 2.0);
            page.solid(post.corners().map(|corner| (corner, height)).into(), top.mixed(side, 0.6));
        }
    }
    (page, height)
}

fn chequer(page: &mut Page, figure: &Figure, colour: Colour) {
    for row in 0..figure.puzzle.rows() {
        for col in (row % 2..figure.puzzle.cols()).step_by(2) {
            page.polygon(&Area::around([figure.node([row, col]), figure.node([row + 1, col + 1])]).corners(), colour);
        }
    }
}
