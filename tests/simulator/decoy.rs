//! Pictures that have lines and squares, but no maze.

use mazecv::internals::Point;

use super::Condition::{AtEdge, Coloured, LightOnDark};
use super::patterns::*;
use super::{Area, Camera, Colour, Conditions, Dice, Page, Shot, Subject, print};

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decoy {
    Sudoku,
    Crossword,
    QrCode,
    Table,
    Bricks,
    Text,
    Chessboard,
    SquaredPaper,
    Cages,
    Stones,
    Flowchart,
    Ridges,
    Meander,
    Cartoons,
}

type Draw = fn(&mut Dice, &mut Page, (usize, usize), Colour);

impl Decoy {
    pub const ALL: [Self; 14] = {
        use Decoy::*;
        [
            Sudoku,
            Crossword,
            QrCode,
            Table,
            Bricks,
            Text,
            Chessboard,
            SquaredPaper,
            Cages,
            Stones,
            Flowchart,
            Ridges,
            Meander,
            Cartoons,
        ]
    };

    pub fn shoot(self, seed: u64) -> Shot {
        self.photograph(seed, None).0
    }

    /// The picture, and the camera that took it. `side_px` is its longer side, if that matters.
    pub fn photograph(self, seed: u64, side_px: Option<f32>) -> (Shot, Camera) {
        let dice = &mut Dice::new(seed ^ (self as u64) << 32);
        let (draw, size, min_cell_px): (Draw, _, _) = match self {
            Self::Sudoku => (sudoku, (9, 9), 20.0),
            Self::Crossword => (crossword, dice.pick(&[(9, 9), (11, 11), (13, 13), (15, 15), (21, 21)]), 20.0),
            Self::QrCode => (qr_code, dice.pick(&[(21, 21), (25, 25), (29, 29), (37, 37), (57, 57)]), 0.0),
            Self::Table => (table, (5 + dice.below(20), 12 + dice.below(12)), 20.0),
            Self::Bricks => (bricks, (8 + dice.below(24), 12 + dice.below(24)), 0.0),
            Self::Text => (text, (20 + dice.below(30), 20 + dice.below(15)), 12.0),
            _ => {
                let patterns: [Draw; 8] =
                    [chessboard, squared_paper, cages, stones, flowchart, ridges, meander, cartoons];
                let least = if matches!(self, Self::SquaredPaper) { 2 } else { 5 };
                let size = (least + dice.below(12), least + dice.below(12));
                (patterns[self as usize - Self::Chessboard as usize], size, 12.0)
            }
        };
        let (mut conditions, area) = (Conditions::of_the_camera(dice), whole(size));
        conditions.0.extend([LightOnDark, Coloured, AtEdge].into_iter().filter(|_| dice.chance(0.2)));
        let camera = Camera::aim(dice, &conditions, Subject { min_cell_px, side_px, ..Subject::flat(area.grown(0.2)) });
        let (paper, ink) = print::paper_and_ink(dice, &conditions);
        let width = dice.between(0.02, 0.06).max(camera.pixels(1.2));
        let mut page = Page::new(print::sheet(dice, &camera), paper, ink, width);
        draw(dice, &mut page, size, ink);
        (camera.photograph(dice, &page), camera)
    }
}

pub fn whole((rows, cols): (usize, usize)) -> Area {
    Area::new(0.0, 0.0, cols as f32, rows as f32)
}

pub fn squares((rows, cols): (usize, usize)) -> impl Iterator<Item = (usize, usize, Area)> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col, Area::new(col as f32, row as f32, 1.0, 1.0))))
}

fn sudoku(dice: &mut Dice, page: &mut Page, size: (usize, usize), ink: Colour) {
    for (row, col, square) in squares(size) {
        page.outline(square, page.wall_width, ink);
        if row % 3 == 1 && col % 3 == 1 {
            page.outline(square.grown(1.0), 2.5 * page.wall_width, ink);
        }
        if dice.chance(0.4) {
            page.centred_text(&(1 + dice.below(9)).to_string(), square.at(0.5, 0.5), 0.55, 0.07, ink);
        }
    }
}

/// Newspapers black out the unused squares, and school worksheets leave them off.
fn crossword(dice: &mut Dice, page: &mut Page, size: (usize, usize), ink: Colour) {
    let (is_latticed, is_blacked) = dice.pick(&[(false, true), (true, true), (true, false)]);
    let unused: Vec<_> = squares(size).map(|_| dice.chance(0.16)).collect();
    for (index, (row, col, square)) in squares(size).enumerate() {
        if !(unused[index.min(unused.len() - 1 - index)] || is_latticed && row % 2 == 1 && col % 2 == 1) {
            page.outline(square, page.wall_width, ink);
            if dice.chance(0.25) {
                page.text(&(1 + index / 4).to_string(), square.at(0.1, 0.1), 0.22, 0.03, ink);
            }
        } else if is_blacked {
            page.polygon(&square.grown(page.wall_width / 2.0).corners(), ink);
        }
    }
}

fn qr_code(dice: &mut Dice, page: &mut Page, size: (usize, usize), ink: Colour) {
    let far = size.0 - 4;
    for (row, col, square) in squares(size) {
        let ring = |(y, x): (usize, usize)| row.abs_diff(y).max(col.abs_diff(x));
        let is_dark = match [(3, 3), (3, far), (far, 3)].map(ring).into_iter().min() {
            Some(ring @ 0..=4) => ring != 2 && ring != 4,
            _ if row == 6 || col == 6 => (row + col) % 2 == 0,
            _ => dice.chance(0.5),
        };
        if is_dark {
            page.polygon(&square.corners(), ink);
        }
    }
}

/// Columns are even or not, and a few cells are merged with the one to their right.
fn table(dice: &mut Dice, page: &mut Page, (rows, cols): (usize, usize), ink: Colour) {
    let (is_even, filled) = (dice.chance(0.5), dice.pick(&[0.0, 0.5, 1.0]));
    let edges: Vec<_> =
        (0..cols - 1).step_by(2).filter(|&x| x == 0 || is_even || dice.chance(0.6)).chain([cols]).collect();
    for row in 0..rows {
        let kept: Vec<_> = edges.iter().filter(|&&x| x == 0 || x == cols || dice.chance(0.94)).collect();
        for pair in kept.windows(2) {
            let cell = Area::new(*pair[0] as f32, row as f32, (pair[1] - pair[0]) as f32, 1.0);
            page.outline(cell, page.wall_width, ink);
            if dice.chance(filled) {
                page.prose(dice, cell.grown(-0.28), 0.42, ink);
            }
        }
    }
}

fn bricks(dice: &mut Dice, page: &mut Page, size: (usize, usize), ink: Colour) {
    let (clay, mortar) =
        dice.pick(&[(Colour::hex(0xA8482E), Colour::hex(0xD6D0C4)), (Colour::hex(0xD8B080), ink), (page.paper, ink)]);
    let (length, joint) = (dice.pick(&[2, 2, 4]), dice.between(0.08, 0.2));
    page.polygon(&whole(size).grown(joint / 2.0).corners(), mortar);
    for (row, col, square) in squares(size) {
        let passed = (col + row % 2 * length / 2) % length;
        if col == 0 || passed == 0 {
            let brick = Area { max: Point::new((col + length - passed).min(size.1) as f32, square.max.y), ..square };
            page.polygon(&brick.grown(-joint / 2.0).corners(), clay.mixed(Colour::BLACK, dice.between(0.0, 0.15)));
        }
    }
}

fn text(dice: &mut Dice, page: &mut Page, size: (usize, usize), ink: Colour) {
    if dice.chance(0.4) {
        page.outline(whole(size), 2.0 * page.wall_width, ink);
    }
    page.prose(dice, whole(size).grown(-1.0), 0.7, ink);
}
