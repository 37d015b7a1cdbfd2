//! The chooser: from what the readers make of one region, to an answer, a doubt, or no maze. It looks at no pixel.

use super::Sighting;
use super::checks::Finding;
use super::fault::Fault;
use crate::maze::Kind;

/// A reading is given at this chance of being exact, or more.
const SURE: f32 = 0.8;
/// A rival is credible at this chance.
pub const CREDIBLE: f32 = 0.3;
/// A rival must also have a fiftieth of the odds of the best reading.
const OUTWEIGHED: f32 = 50.0;
const LIKELY: f32 = 0.5;

/// One way to read a region, with the evidence for it.
pub struct Hypothesis {
    pub sighting: Sighting,
    pub findings: Vec<Finding>,
}

impl Hypothesis {
    /// The chance that it is exact.
    pub fn chance(&self) -> f32 {
        self.findings.iter().map(|finding| finding.chance).product()
    }

    /// The chance that the region is a maze of its kind, read well or not.
    pub fn likeness(&self) -> f32 {
        self.findings.iter().filter(|finding| finding.check.is_of_likeness()).map(|finding| finding.chance).product()
    }

    /// The first check that fails outright, since it explains those after it; or else the weakest.
    fn fault(&self) -> Fault {
        let weakest = self.findings.iter().min_by(|a, b| a.chance.max(CREDIBLE).total_cmp(&b.chance.max(CREDIBLE)));
        weakest.map_or(Fault::Illegible, |finding| finding.fault)
    }

    fn kind(&self) -> Kind {
        self.sighting.maze.kind()
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let (own, other) = (&self.sighting.maze, &other.sighting.maze);
        match (own.kind(), other.kind()) {
            (Kind::Grid, Kind::Block) => own.to_tiles() == *other,
            (Kind::Block, Kind::Grid) => *own == other.to_tiles(),
            _ => own == other,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Choice {
    Read {
        index: usize,
        chance: f32,
    },
    /// With the hypothesis that came nearest, if any did.
    Doubt {
        index: Option<usize>,
        fault: Fault,
    },
    NoMaze,
}

/// Whether a lattice of walls is more likely than not the maze's own.
pub fn is_latticed(offered: &[Hypothesis]) -> bool {
    offered.iter().any(|it| it.kind() == Kind::Grid && it.likeness() >= LIKELY)
}

/// `maze_chance` is the finder's own opinion of the region. Whether a reading has a route plays no part.
pub fn choose(offered: &[Hypothesis], maze_chance: f32) -> Choice {
    // Where a lattice fits, a reading of another kind is that grid seen worse.
    let is_latticed = is_latticed(offered);
    let share = |index: usize| f32::from(offered[index].kind() == Kind::Grid || !is_latticed);
    let chance = |index: usize| share(index) * offered[index].chance();
    let likeness = |index: usize| share(index) * offered[index].likeness();
    let best_by = |score: &dyn Fn(usize) -> f32| (0..offered.len()).max_by(|&a, &b| score(a).total_cmp(&score(b)));

    if let Some(best) = best_by(&chance).filter(|&best| chance(best) >= SURE) {
        let (agreeing, rivals): (Vec<_>, Vec<_>) =
            (0..offered.len()).partition(|&other| offered[other].agrees_with(&offered[best]));
        let odds = |index: usize| chance(index) / (1.001 - chance(index));
        if rivals.into_iter().any(|rival| chance(rival) >= CREDIBLE && OUTWEIGHED * odds(rival) > odds(best)) {
            return Choice::Doubt { index: Some(best), fault: Fault::Ambiguous };
        }
        // Walls as thick as their corridors are tiles, which say all that the grid does.
        let tiles = agreeing.into_iter().find(|&other| offered[other].kind() == Kind::Block);
        return Choice::Read { index: tiles.unwrap_or(best), chance: chance(best) };
    }
    match best_by(&likeness).filter(|&nearest| likeness(nearest) >= CREDIBLE) {
        Some(nearest) => Choice::Doubt { index: Some(nearest), fault: offered[nearest].fault() },
        None if maze_chance >= LIKELY => Choice::Doubt { index: None, fault: Fault::Illegible },
        None => Choice::NoMaze,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Placement, Quad};
    use crate::maze::{Generator, Maze, Side, generate};
    use crate::vision::checks::Check;

    const BORDER: Fault = Fault::Unbounded(Side::Left);

    fn grid(seed: u64) -> Maze {
        generate(4, 4, Generator::Kruskal, 0, seed).unwrap()
    }

    fn free_form() -> Maze {
        Maze::from_cells(Kind::Freeform, 1, 1, vec![0])
    }

    /// With the chances that it is such a maze, that its border is right, and that its walls are.
    fn offer(maze: Maze, chances: [f32; 3]) -> Hypothesis {
        let placement = Placement::flat(maze.rows(), maze.cols(), Quad::rectangle(9.0, 9.0)).unwrap();
        let checks = [(Check::Lattice, Fault::Illegible), (Check::Border, BORDER), (Check::Walls, Fault::Blocked)];
        let finding = |((check, fault), chance)| Finding { check, measures: Vec::new(), chance, fault };
        Hypothesis {
            sighting: Sighting::of(maze, placement),
            findings: checks.into_iter().zip(chances).map(finding).collect(),
        }
    }

    #[test]
    fn the_surest_is_read_whatever_the_order() {
        let [weak, sure] = [(1, 0.1), (2, 0.9)].map(|(seed, chance)| move || offer(grid(seed), [1.0, 1.0, chance]));
        assert_eq!(choose(&[weak(), sure()], 1.0), Choice::Read { index: 1, chance: 0.9 });
        assert_eq!(choose(&[sure(), weak()], 0.0), Choice::Read { index: 0, chance: 0.9 });
    }

    #[test]
    fn small_doubts_add_up_and_the_weakest_check_is_named() {
        assert_eq!(choose(&[offer(grid(1), [0.9, 0.85, 0.9])], 1.0), Choice::Doubt { index: Some(0), fault: BORDER });
    }

    #[test]
    fn the_first_check_that_fails_explains_the_rest() {
        assert_eq!(choose(&[offer(grid(1), [1.0, 0.1, 0.0])], 1.0), Choice::Doubt { index: Some(0), fault: BORDER });
    }

    #[test]
    fn a_credible_rival_that_disagrees_is_a_doubt() {
        let with_rival = |seed| choose(&[offer(grid(1), [1.0, 1.0, 0.95]), offer(grid(seed), [1.0, 1.0, 0.5])], 1.0);
        assert_eq!(with_rival(2), Choice::Doubt { index: Some(0), fault: Fault::Ambiguous });
        assert_eq!(with_rival(1), Choice::Read { index: 0, chance: 0.95 });
    }

    #[test]
    fn a_shaky_grid_does_not_fall_back_to_free_form() {
        let beside = |fit| choose(&[offer(grid(1), [fit, 1.0, 0.1]), offer(free_form(), [1.0; 3])], 1.0);
        assert_eq!(beside(0.9), Choice::Doubt { index: Some(0), fault: Fault::Blocked });
        assert_eq!(beside(0.0), Choice::Read { index: 1, chance: 1.0 });
    }

    #[test]
    fn tiles_are_given_only_where_they_agree_with_the_grid() {
        let beside = |seed| choose(&[offer(grid(1), [1.0; 3]), offer(grid(seed).to_tiles(), [1.0; 3])], 1.0);
        assert_eq!(beside(1), Choice::Read { index: 1, chance: 1.0 });
        assert_eq!(beside(2), Choice::Read { index: 0, chance: 1.0 });
    }

    #[test]
    fn what_no_reader_takes_is_refused_only_if_the_finder_is_sure_of_it() {
        assert_eq!(choose(&[offer(grid(1), [0.1, 1.0, 1.0])], 0.2), Choice::NoMaze);
        assert_eq!(choose(&[], 0.9), Choice::Doubt { index: None, fault: Fault::Illegible });
    }
}
