//! Mazes whose corridors cross on bridges, which no array of wall codes can hold.

use mazecv::Side;
use mazecv::internals::Point;

use super::page::quarter_turned;
use super::puzzle::{Place, step};
use super::{Colour, Dice, Page, Puzzle};

pub struct Weave {
    /// The corridors on top. A tunnel runs across each cell of `bridges`, through its two walls.
    puzzle: Puzzle,
    bridges: Vec<Place>,
}

impl Weave {
    /// A backtracker that may tunnel under a straight corridor. It has at least two bridges.
    pub fn draw(dice: &mut Dice, side: usize) -> Self {
        loop {
            let mut weave =
                Self { puzzle: Puzzle { walls: vec![vec![15; side]; side], ends: None }, bridges: Vec::new() };
            let mut trail = vec![[0, 0]];
            while let Some(&place) = trail.last() {
                match weave.dig(dice, place) {
                    Some(next) => trail.push(next),
                    None => trail.truncate(trail.len() - 1),
                }
            }
            if weave.bridges.len() >= 2 {
                weave.puzzle.open(dice, false);
                return weave;
            }
        }
    }

    fn dig(&mut self, dice: &mut Dice, from: Place) -> Option<Place> {
        let code = |[row, col]: Place| self.puzzle.walls[row][col];
        let way = |side: Side| {
            let next = self.puzzle.beside(from, side)?;
            let runs_across = code(next) == side.bit() | opposite_bit(side);
            let to = if runs_across { self.puzzle.beside(next, side)? } else { next };
            (code(to) == 15).then_some((side, to, runs_across.then_some(next)))
        };
        let ways: Vec<_> = Side::ALL.into_iter().filter_map(way).collect();
        let (side, to, bridge) = (!ways.is_empty()).then(|| dice.pick(&ways))?;
        self.puzzle.walls[from[0]][from[1]] &= !side.bit();
        self.puzzle.walls[to[0]][to[1]] &= !opposite_bit(side);
        self.bridges.extend(bridge);
        Some(to)
    }

    /// As generators draw them: each corridor is narrower than its cell, and has two walls of its own.
    pub fn print(&self, page: &mut Page, inset: f32, ink: Colour) {
        let half = 0.5 - inset;
        for (row, col) in (0..self.puzzle.rows()).flat_map(|row| (0..self.puzzle.cols()).map(move |col| (row, col))) {
            for side in Side::ALL {
                let out = Point::new(step(side)[1] as f32, step(side)[0] as f32);
                let (edge, aside) =
                    (Point::new(col as f32 + 0.5, row as f32 + 0.5) + out * half, quarter_turned(out) * half);
                let has_wall = self.puzzle.has_wall([row, col], side);
                if has_wall {
                    page.bar(edge - aside, edge + aside, page.wall_width, ink);
                }
                if !has_wall || self.bridges.contains(&[row, col]) {
                    for corner in [edge - aside, edge + aside] {
                        page.bar(corner, corner + out * inset, page.wall_width, ink);
                    }
                }
            }
        }
    }
}

fn opposite_bit(side: Side) -> u8 {
    Side::ALL[(side as usize + 2) % 4].bit()
}
