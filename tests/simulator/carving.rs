//! Grid mazes unlike a generator's: long straight corridors, open rooms, and outlines that are no rectangle.

use mazecv::Side;

use super::puzzle::{OUTSIDE, Place};
use super::{Dice, Puzzle};

impl Puzzle {
    /// A closed maze without loops, on the cells for which `is_inside` holds. It is anything from bushy to spiral.
    pub fn grow(dice: &mut Dice, rows: usize, cols: usize, is_inside: impl Fn(Place) -> bool) -> Self {
        let code = |place| if is_inside(place) { 0 } else { OUTSIDE };
        let walls = (0..rows).map(|row| (0..cols).map(|col| code([row, col])).collect()).collect();
        let mut puzzle = Self { walls, ends: None };
        let places: Vec<Place> = puzzle.places().collect();
        places.iter().for_each(|&place| Side::ALL.into_iter().for_each(|side| puzzle.set_wall(place, side, true)));
        let (goes_on, keeps_straight) = (dice.pick(&[0.0, 0.7, 1.0, 1.0]), dice.pick(&[0.0, 0.5, 0.8, 0.95]));
        let mut active = vec![(dice.pick(&places), Side::Right)];
        while !active.is_empty() {
            let index = if dice.chance(goes_on) { active.len() - 1 } else { dice.below(active.len()) };
            let (place, heading) = active[index];
            let way =
                |side| Some((puzzle.beside(place, side).filter(|&[row, col]| puzzle.walls[row][col] == 15)?, side));
            let ways: Vec<_> = Side::ALL.into_iter().filter_map(way).collect();
            if ways.is_empty() {
                active.remove(index);
                continue;
            }
            let next = way(heading).filter(|_| dice.chance(keeps_straight)).unwrap_or_else(|| dice.pick(&ways));
            puzzle.set_wall(place, next.1, false);
            active.push(next);
        }
        puzzle
    }

    /// Corridors that run right round the maze, one within another, with a few gaps between them and a few walls across.
    pub fn nested(dice: &mut Dice, rows: usize, cols: usize) -> Self {
        let mut puzzle = Self { walls: vec![vec![15; cols]; rows], ends: None };
        let rings = dice.pick(&[1, 2, 99]);
        let ring = |[row, col]: Place| row.min(col).min(rows - 1 - row).min(cols - 1 - col).min(rings);
        let mut edges: Vec<_> = puzzle.places().flat_map(|place| [(place, Side::Right), (place, Side::Down)]).collect();
        dice.0.shuffle(&mut edges);
        let joins = |(place, side): (Place, Side)| Some((place, side, puzzle.beside(place, side)?));
        let mut edges: Vec<_> = edges.into_iter().filter_map(joins).collect();
        edges.sort_by_cached_key(|&(place, _, next)| ring(place) != ring(next) || dice.chance(0.04));
        let mut part: Vec<usize> = (0..rows * cols).collect();
        for (place, side, next) in edges {
            let [own, other] = [place, next].map(|[row, col]| part[row * cols + col]);
            if own != other {
                part.iter_mut().filter(|part| **part == other).for_each(|part| *part = own);
                puzzle.set_wall(place, side, false);
            }
        }
        puzzle
    }

    /// An L, a disc or an octagon.
    pub fn shaped(dice: &mut Dice, rows: usize, cols: usize) -> Self {
        let (outline, [across, down]) = (dice.below(3), [0; 2].map(|_| dice.between(0.0, 0.75)));
        let (flip_x, flip_y) = (dice.pick(&[-1.0, 1.0]), dice.pick(&[-1.0, 1.0]));
        Self::grow(dice, rows, cols, |[row, col]| {
            let x = flip_x * ((2 * col + 1) as f32 / cols as f32 - 1.0);
            let y = flip_y * ((2 * row + 1) as f32 / rows as f32 - 1.0);
            [x <= across || y <= down, x.hypot(y) <= 1.0, x.abs() + y.abs() <= 1.3 + 0.4 * across][outline]
        })
    }

    /// Takes away this share of the inner walls, clears a few rooms, and now and then walls cells in.
    pub fn thin_out(&mut self, dice: &mut Dice, share: f32) {
        let places: Vec<_> = self.places().collect();
        let room = |dice: &mut Dice| {
            let ([row, col], reach) = (dice.pick(&places), dice.pick(&[2, 2, 1]));
            [(row, self.rows()), (col, self.cols())].map(|(middle, cells)| {
                let length = 2 + dice.below((cells / reach).min(9));
                middle.saturating_sub(length / 2)..middle + length.div_ceil(2)
            })
        };
        let rooms: Vec<_> = (0..dice.pick(&[0, 1, 1 + places.len() / 150])).map(|_| room(dice)).collect();
        for (place, side) in places.iter().flat_map(|&place| [(place, Side::Right), (place, Side::Down)]) {
            let Some(next) = self.beside(place, side).filter(|_| self.has_wall(place, side)) else { continue };
            let is_in_a_room =
                rooms.iter().any(|room| (0..2).all(|i| room[i].contains(&place[i]) && room[i].contains(&next[i])));
            if is_in_a_room || dice.chance(share) {
                self.set_wall(place, side, false);
                let line_shows = |other: &Place| {
                    let axis = usize::from(side == Side::Right);
                    other[axis] == place[axis] && self.has_wall(*other, side)
                };
                self.set_wall(place, side, !places.iter().any(line_shows));
            }
        }
        let route = self.route();
        for _ in 0..dice.pick(&[0, 0, 1, 1 + places.len() / 30, places.len() / 8]) {
            let place = dice.pick(&places);
            if !route.contains(&place) && self.opening(place).is_none() {
                Side::ALL.into_iter().for_each(|side| self.set_wall(place, side, true));
            }
        }
    }

    /// Where an end is in a corner, opens its other outer side too.
    pub fn open_corners(&mut self) {
        for place in self.ends.into_iter().flatten() {
            for side in Side::ALL {
                if self.beside(place, side).is_none() {
                    self.set_wall(place, side, false);
                }
            }
        }
    }
}
