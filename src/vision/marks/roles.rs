//! Which marks and arrows mean the start and the end.

use super::arrow::inwardness;
use super::{Colour, Mark};
use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Clues, is_near};
use crate::picture::Picture;

/// From this inwardness on, the thing at an opening is surely an arrow.
const ARROW: f32 = 3.0;
/// Less than this between two openings is noise.
const LEAST_LEAD: f32 = 1.0;
/// So many marks of one colour are dots of a pattern, holes or tokens.
const MANY_ALIKE: usize = 3;

/// An opening, with what points through it.
#[derive(Clone)]
pub struct Door {
    pub cells: Vec<Cell>,
    pub inwardness: f32,
}

impl Door {
    /// `to_picture` takes points in corridors; `gate` and `out` are in those too, as is the maze's size.
    pub fn at(
        picture: &Picture,
        cells: Vec<Cell>,
        gate: Point,
        out: Point,
        maze_size: f32,
        to_picture: impl Fn(Point) -> Point,
    ) -> Result<Self, Error> {
        let aside = Point::new(-out.y, out.x);
        Ok(Self {
            cells,
            inwardness: inwardness(picture, maze_size, |at| to_picture(gate + out * at.x + aside * at.y))?,
        })
    }
}

/// `doors` come in the order of convention. A mark within `reach` cells of one stands at it.
pub fn clues(marks: &[Mark], mut doors: Vec<Door>, reach: u32) -> Clues {
    let is_arrow = |door: &Door| door.inwardness.abs() > ARROW;
    if doors.len() > 2
        && [1.0, -1.0].iter().all(|sign| doors.iter().filter(|door| sign * door.inwardness > ARROW).count() == 1)
    {
        doors.retain(is_arrow);
    }
    if matches!(&doors[..], [first, second] if second.inwardness - first.inwardness > LEAST_LEAD) {
        doors.reverse();
    }
    let mut seen: Vec<(Cell, Colour)> =
        marks.iter().filter(|mark| mark.is_sure).filter_map(|mark| Some((mark.cell?, mark.colour))).collect();
    // One marker may be seen in two parts.
    seen.dedup_by_key(|mark| mark.0);
    let is_at_door = |cell: Cell| doors.iter().any(|door| is_near(cell, &door.cells, reach));
    let count = |marks: &[(Cell, Colour)], colour: Colour| marks.iter().filter(|mark| mark.1 == colour).count();
    let mut meant: Vec<_> = seen.iter().copied().filter(|mark| count(&seen, mark.1) < MANY_ALIKE).collect();
    if doors.len() == 2 {
        // In a maze with a way in and a way out, one thing is a ball, and many are decoration. An arrow outranks a colour.
        let has_roles = [Colour::Green, Colour::Red].iter().all(|&colour| count(&meant, colour) == 1);
        let is_pair = if has_roles { seen.len() <= 3 } else { seen.len() == 2 && !doors.iter().any(is_arrow) };
        meant.retain(|mark| {
            if is_at_door(mark.0) {
                !doors.iter().all(is_arrow)
            } else {
                is_pair && !seen.iter().any(|other| is_at_door(other.0) && !has_roles)
            }
        });
    }
    let only =
        |colour: Colour| meant.iter().find(|mark| mark.1 == colour && count(&meant, colour) == 1).map(|mark| mark.0);
    let (start, goal) = (only(Colour::Green), only(Colour::Red));
    // A faint green one may be the true start.
    let faint_green =
        marks.iter().find(|mark| !mark.is_sure && mark.colour == Colour::Green).and_then(|mark| mark.cell);
    meant.extend(
        faint_green
            .filter(|_| start.is_none() && meant.len() == 2 && doors.len() != 2)
            .map(|cell| (cell, Colour::Green)),
    );
    let is_settled = meant.len() <= 2 || start.is_some() && goal.is_some();
    let (start, goal) = if is_settled { (start, goal) } else { (None, None) };
    let others = meant.iter().map(|mark| mark.0).filter(|&cell| ![start, goal].contains(&Some(cell)));
    // A mark of no role says nothing that its opening does not.
    let others = others.filter(|&cell| doors.len() != 2 || !is_at_door(cell)).collect();
    Clues {
        starts: start.into_iter().collect(),
        goals: goal.into_iter().collect(),
        marks: others,
        openings: doors.into_iter().map(|door| door.cells).collect(),
        ..Clues::default()
    }
}

#[cfg(test)]
mod tests {
    use super::Colour::*;
    use super::*;
    use crate::maze::Ends;

    /// Marks and doors are named by their column. Gives the columns of the start and the end.
    fn ends(marks: &[(u32, Colour)], doors: &[(u32, f32)]) -> Option<[u32; 2]> {
        let mark = |&(col, colour)| Mark { px: Point::default(), cell: Some(Cell::new(0, col)), colour, is_sure: true };
        let doors =
            doors.iter().map(|&(col, inwardness)| Door { cells: vec![Cell::new(0, col)], inwardness }).collect();
        let ends = Ends::given(Vec::new(), Vec::new()).completed(
            &clues(&marks.iter().map(mark).collect::<Vec<_>>(), doors, 0),
            0,
            true,
        );
        Some([ends.starts.first()?.col, ends.goals.first()?.col])
    }

    const PLAIN: &[(u32, f32)] = &[(0, 0.0), (9, 0.0)];

    #[test]
    fn green_starts_and_red_ends_beside_a_third_dot() {
        assert_eq!(ends(&[(1, Red), (2, Yellow), (3, Green)], &[]), Some([3, 1]));
        assert_eq!(ends(&[(1, Red), (2, Yellow), (3, Green)], PLAIN), Some([3, 1]));
        assert_eq!(ends(&[(0, Red), (9, Blue)], PLAIN), Some([9, 0]));
    }

    #[test]
    fn three_marks_that_settle_nothing_give_no_ends() {
        assert_eq!(ends(&[(1, Red), (2, Yellow), (3, Blue)], &[]), None);
    }

    #[test]
    fn a_ball_and_many_like_dots_are_no_ends() {
        assert_eq!(ends(&[(4, Red)], PLAIN), Some([0, 9]));
        assert_eq!(ends(&[(1, Black), (2, Red), (3, Black), (4, Blue), (5, Black)], &[]), Some([4, 2]));
    }

    #[test]
    fn an_arrow_that_points_in_starts_whatever_its_colour() {
        assert_eq!(ends(&[(0, Green), (9, Red)], &[(0, -9.0), (9, 9.0)]), Some([9, 0]));
        assert_eq!(ends(&[], &[(0, 0.0), (5, -9.0), (9, 9.0)]), Some([9, 5]));
    }
}
