//! The one rule for a route's ends: those given, then markers, then openings, then convention.

use super::{Cell, Clues};

/// Where an end came from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Basis {
    /// The options named it.
    Given,
    /// A dot, an arrow or a letter marks it.
    Markers,
    /// It is a gap in the border.
    Openings,
    /// Convention puts it there.
    Assumed,
}

impl Basis {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        ["given", "markers", "openings", "assumed"][self as usize]
    }
}

/// The cells to search between. A side is empty where nothing gives it.
#[derive(Clone, Debug)]
pub struct Ends {
    /// One cell, or those of a wide opening.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// The less sure of the two ends' bases.
    pub basis: Basis,
}

impl Ends {
    /// Either may be empty.
    pub fn given(starts: Vec<Cell>, goals: Vec<Cell>) -> Self {
        Self { starts, goals, basis: Basis::Given }
    }

    pub fn missing(&self) -> usize {
        usize::from(self.starts.is_empty()) + usize::from(self.goals.is_empty())
    }

    /// With each missing end taken from the clues. An end within `reach` cells of an opening or a mark stands at it.
    pub fn completed(mut self, clues: &Clues, reach: u32, may_assume: bool) -> Self {
        let (starts, goals) = (self.unused(&clues.starts, 0), self.unused(&clues.goals, 0));
        // An option that names the other end's marker turns the route round.
        let turned = self.missing() == 1
            && if self.starts.is_empty() { starts.len() < clues.starts.len() } else { goals.len() < clues.goals.len() };
        let (starts, goals) = if turned { (goals, starts) } else { (starts, goals) };
        let several_starts = starts.len() > 1 && self.starts.is_empty();
        self.offer(if several_starts { &[] } else { &starts }, &goals, Basis::Markers);
        if several_starts || self.missing() == 0 {
            return self;
        }
        let marks: Vec<Vec<Cell>> = self.unused(&clues.marks, reach).into_iter().map(|mark| vec![mark]).collect();
        self.offer_if_enough(&marks, Basis::Markers);
        let is_free = |opening: &&Vec<Cell>| self.unused(opening, reach).len() == opening.len();
        let openings: Vec<Vec<Cell>> = clues.openings.iter().filter(is_free).cloned().collect();
        self.offer_if_enough(&openings, Basis::Openings);
        if let ([opening], [mark]) = (&openings[..], &marks[..])
            && !is_near(mark[0], opening, reach)
        {
            self.offer(opening, mark, Basis::Openings);
        }
        if may_assume && marks.is_empty() {
            let start = self.unused(clues.assumed_start.as_slice(), 0);
            self.offer(&start, &self.unused(&clues.assumed_goals, 0), Basis::Assumed);
        }
        self
    }

    /// Those of the cells that are not at an end already chosen.
    fn unused(&self, cells: &[Cell], reach: u32) -> Vec<Cell> {
        let is_used = |cell| is_near(cell, &self.starts, reach) || is_near(cell, &self.goals, reach);
        cells.iter().copied().filter(|&cell| !is_used(cell)).collect()
    }

    /// Takes the candidates in order, where there are exactly as many as ends are missing.
    fn offer_if_enough(&mut self, candidates: &[Vec<Cell>], basis: Basis) {
        if let (Some(first), Some(last)) = (candidates.first(), candidates.last())
            && candidates.len() == self.missing()
        {
            self.offer(first, last, basis);
        }
    }

    /// Fills whichever ends are still missing.
    fn offer(&mut self, starts: &[Cell], goals: &[Cell], basis: Basis) {
        for (end, offered) in [(&mut self.starts, starts), (&mut self.goals, goals)] {
            if end.is_empty() && !offered.is_empty() {
                *end = offered.to_vec();
                self.basis = self.basis.max(basis);
            }
        }
    }
}

pub fn is_near(cell: Cell, others: &[Cell], reach: u32) -> bool {
    others.iter().any(|other| cell.row.abs_diff(other.row) + cell.col.abs_diff(other.col) <= reach)
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Cell = Cell::new(0, 0);
    const B: Cell = Cell::new(0, 5);
    const C: Cell = Cell::new(5, 5);

    fn chosen(starts: &[Cell], clues: Clues) -> (Vec<Cell>, Vec<Cell>, Basis) {
        let ends = Ends::given(starts.to_vec(), Vec::new()).completed(&clues, 0, true);
        (ends.starts, ends.goals, ends.basis)
    }

    #[test]
    fn markers_come_before_openings() {
        let clues = Clues { starts: vec![C], goals: vec![B], openings: vec![vec![A], vec![C]], ..Clues::default() };
        assert_eq!(chosen(&[], clues), (vec![C], vec![B], Basis::Markers));
    }

    #[test]
    fn the_opening_that_is_left_is_the_missing_end() {
        let clues = Clues { openings: vec![vec![A], vec![C]], ..Clues::default() };
        assert_eq!(chosen(&[C], clues.clone()), (vec![C], vec![A], Basis::Openings));
        assert_eq!(chosen(&[B], clues).1, []);
    }

    #[test]
    fn a_lone_opening_leads_to_a_lone_mark() {
        let clues = Clues { openings: vec![vec![A]], marks: vec![B], ..Clues::default() };
        assert_eq!(chosen(&[], clues), (vec![A], vec![B], Basis::Openings));
    }

    #[test]
    fn starting_on_the_end_marker_turns_the_route_round() {
        let clues = Clues { starts: vec![A], goals: vec![C], ..Clues::default() };
        assert_eq!(chosen(&[C], clues), (vec![C], vec![A], Basis::Markers));
    }

    #[test]
    fn nothing_is_assumed_beside_markers_that_are_not_understood() {
        let closed = Clues { assumed_start: Some(A), assumed_goals: vec![C], ..Clues::default() };
        assert_eq!(chosen(&[], closed.clone()), (vec![A], vec![C], Basis::Assumed));
        assert_eq!(chosen(&[], Clues { marks: vec![B], ..closed.clone() }).0, []);
        assert_eq!(chosen(&[], Clues { starts: vec![B, C], ..closed }).0, []);
    }
}
