//! A lattice that keeps to a maze's border, but has one line too few or too many.

use mazecv::Side;
use mazecv::internals::Point;

use crate::edges::{NOT_ASKED, Truth, origin_near};
use crate::mesh::Mesh;
use crate::simulator::{Dice, Puzzle};

/// From line `first` on, `length` of its cells stand for `length + lost` true ones.
pub struct Slip {
    is_across: bool,
    first: f32,
    length: f32,
    lost: f32,
}

impl Slip {
    pub fn draw(dice: &mut Dice, mesh: &Mesh) -> Self {
        let (is_across, lost) = (dice.chance(0.5), dice.pick(&[1, 1, -1]));
        let cells = if is_across { mesh.cols } else { mesh.rows } - lost;
        let length = (dice.pick(&[1, 2, 2, 3, 4, 6]) + 2 * i32::from(lost < 0)).min(cells);
        let first = dice.below((cells - length + 1) as usize);
        Self { is_across, first: first as f32, length: length as f32, lost: lost as f32 }
    }

    /// The first post of a sample that shows the slip.
    pub fn origin(&self, dice: &mut Dice, mesh: &Mesh) -> Point {
        let beside = dice.between(0.0, self.turned(mesh.cells()).y);
        origin_near(self.turned(Point::new(self.first + self.length / 2.0, beside)) + dice.offset(0.8), mesh.cells())
    }

    /// The true place of a point of the lattice.
    pub fn place(&self, at: Point) -> Point {
        let share = ((self.turned(at).x - self.first) / self.length).clamp(0.0, 1.0);
        at + self.turned(Point::new(self.lost * share, 0.0))
    }

    /// A cell is off the lattice where a wall runs through it, and on it well away from the slip.
    pub fn truth(&self, puzzle: &Puzzle, at: Point) -> Truth {
        let true_place = self.place(at);
        let is_inside =
            (0.0..puzzle.cols() as f32).contains(&true_place.x) && (0.0..puzzle.rows() as f32).contains(&true_place.y);
        if at.x.fract() == 0.0 || at.y.fract() == 0.0 {
            return [NOT_ASKED; 4];
        }
        let [from, to] = [-0.26, 0.26].map(|aside| self.place(at + self.turned(Point::new(aside, 0.0))));
        let [from, to] = [from, to].map(|at| [at.y as usize, at.x as usize]);
        let is_crossed = || from != to && puzzle.has_wall(from, if self.is_across { Side::Right } else { Side::Down });
        let is_far = !(self.first - 2.0..self.first + self.length + 2.0).contains(&self.turned(at).x);
        let misfit = match is_inside {
            true if is_crossed() => 255,
            true if is_far => 0,
            _ => NOT_ASKED,
        };
        [NOT_ASKED, NOT_ASKED, NOT_ASKED, misfit]
    }

    /// With the axis of the slip as x, or back again.
    fn turned(&self, at: Point) -> Point {
        if self.is_across { at } else { Point::new(at.y, at.x) }
    }
}
