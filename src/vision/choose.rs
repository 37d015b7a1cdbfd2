//! The chooser: from what the readers make of one region, to an answer, a doubt, or no maze. It looks at no pixel.

use super::Sighting;
use super::checks::{Check, Finding};
use super::fault::Fault;
use crate::maze::Kind;

/// A reading is given at this chance of being exact, or more.
const SURE: f32 = 0.88;
/// A rival is credible at this chance.
pub const CREDIBLE: f32 = 0.3;
/// A rival must also have an eighth of the odds of the best reading, for each sure reading that agrees with that.
const OUTWEIGHED: f32 = 8.0;
/// A region is refused, and not passed over, where the finder's chance of a maze and the best reader's add up to this.
const LIKELY_A_MAZE: f32 = 0.78;
/// It takes more where every reader finds it this far from one.
const PLAINLY_A_MAZE: f32 = 0.985;
const FAR_FROM_A_MAZE: f32 = 0.003;
/// A sketch with square corners often fits a lattice less surely than this.
const SURE_FIT: f32 = 0.9;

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

    /// The chance that it passes one check; 1 if it was not put to that.
    pub fn chance_of(&self, check: Check) -> f32 {
        self.findings.iter().filter(|finding| finding.check == check).map(|finding| finding.chance).product()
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

/// Whether a grid can be read, or its lattice is surely the maze's own. Someone who gives both ends as pixels asks for a
/// route, which an unclear wall need not stand in the way of, though a cover must.
pub fn is_latticed(offered: &[Hypothesis], has_pixel_ends: bool) -> bool {
    let holds_back =
        |grid: &Hypothesis| grid.likeness() >= SURE_FIT && (!has_pixel_ends || grid.chance_of(Check::Sight) < CREDIBLE);
    offered.iter().any(|it| it.kind() == Kind::Grid && (it.chance() >= SURE || holds_back(it)))
}

/// `maze_chance` is the finder's own opinion of the region. Whether a reading has a route plays no part.
pub fn choose(offered: &[Hypothesis], maze_chance: f32) -> Choice {
    // Where a lattice fits, a reading of another kind is that grid seen worse.
    let is_latticed =
        is_latticed(offered, offered.iter().any(|it| it.sighting.hinted_ends.iter().all(Option::is_some)));
    let share = |index: usize| f32::from(offered[index].kind() == Kind::Grid || !is_latticed);
    let chance = |index: usize| share(index) * offered[index].chance();
    let likeness = |index: usize| share(index) * offered[index].likeness();
    let best_by = |score: &dyn Fn(usize) -> f32| (0..offered.len()).max_by(|&a, &b| score(a).total_cmp(&score(b)));

    if let Some(best) = best_by(&chance).filter(|&best| chance(best) >= SURE) {
        let (agreeing, rivals): (Vec<_>, Vec<_>) =
            (0..offered.len()).partition(|&other| offered[other].agrees_with(&offered[best]));
        let odds = |index: usize| chance(index) / (1.001 - chance(index));
        let witnesses =
            agreeing.iter().filter(|&&it| offered[it].kind() == offered[best].kind() && chance(it) >= SURE).count()
                as f32;
        // A lattice that is not sure is no rival to free form, which makes no claim about one.
        let is_rival = |other: &usize| offered[best].kind() != Kind::Freeform || offered[*other].kind() != Kind::Grid;
        if rivals
            .into_iter()
            .filter(is_rival)
            .any(|rival| chance(rival) >= CREDIBLE && OUTWEIGHED * odds(rival) > odds(best) * witnesses)
        {
            return Choice::Doubt { index: Some(best), fault: Fault::Ambiguous };
        }
        // The best of several looks at one lattice is also the luckiest.
        let is_peer = |other: &&usize| {
            let other = &offered[**other];
            other.kind() == offered[best].kind() && other.likeness() * other.chance_of(Check::Border) >= SURE_FIT
        };
        let mut chances: Vec<f32> =
            agreeing.iter().filter(|other| **other == best || is_peer(other)).map(|&peer| chance(peer)).collect();
        chances.sort_by(f32::total_cmp);
        let chance = chances[(chances.len() - 1) / 2].midpoint(chances[chances.len() / 2]);
        if chance < SURE {
            return Choice::Doubt { index: Some(best), fault: offered[best].fault() };
        }
        // Walls as thick as their corridors are tiles, which say all that the grid does.
        let tiles = agreeing.into_iter().find(|&other| offered[other].kind() == Kind::Block);
        return Choice::Read { index: tiles.unwrap_or(best), chance };
    }
    let nearest = best_by(&likeness);
    let best_likeness = nearest.map_or(0.0, likeness);
    let is_ruled_out = nearest.is_some() && best_likeness < FAR_FROM_A_MAZE;
    if maze_chance + best_likeness < if is_ruled_out { PLAINLY_A_MAZE } else { LIKELY_A_MAZE } {
        return Choice::NoMaze;
    }
    let index = best_by(&|index| likeness(index) + chance(index)).filter(|&index| likeness(index) >= CREDIBLE);
    Choice::Doubt { index, fault: index.map_or(Fault::Illegible, |nearest| offered[nearest].fault()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Placement, Quad};
    use crate::maze::{Cell, Generator, Maze, Side, generate};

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
        let with_rival = |seed| choose(&[offer(grid(1), [1.0, 1.0, 0.95]), offer(grid(seed), [0.8, 1.0, 1.0])], 1.0);
        assert_eq!(with_rival(2), Choice::Doubt { index: Some(0), fault: Fault::Ambiguous });
        assert_eq!(with_rival(1), Choice::Read { index: 0, chance: 0.95 });
    }

    #[test]
    fn one_lucky_look_at_a_lattice_does_not_outweigh_another() {
        let beside = |fit| choose(&[offer(grid(1), [1.0, 1.0, 0.9]), offer(grid(1), [fit, 1.0, 0.5])], 1.0);
        assert_eq!(beside(1.0), Choice::Doubt { index: Some(0), fault: Fault::Blocked });
        assert_eq!(beside(0.5), Choice::Read { index: 0, chance: 0.9 });
    }

    #[test]
    fn a_shaky_grid_does_not_fall_back_to_free_form() {
        let beside = |fit| choose(&[offer(grid(1), [fit, 1.0, 0.1]), offer(free_form(), [1.0; 3])], 1.0);
        assert_eq!(beside(0.9), Choice::Doubt { index: Some(0), fault: Fault::Blocked });
        assert_eq!(beside(0.0), Choice::Read { index: 1, chance: 1.0 });
    }

    #[test]
    fn pixel_ends_let_free_form_past_an_unclear_wall_but_not_past_a_cover() {
        let beside = |check| {
            let (mut shaky, mut walked) = (offer(grid(1), [1.0, 1.0, 0.1]), offer(free_form(), [1.0; 3]));
            shaky.findings[2].check = check;
            walked.sighting.hinted_ends = [Some(Cell::new(0, 0)); 2];
            choose(&[shaky, walked], 1.0)
        };
        assert_eq!(beside(Check::Walls), Choice::Read { index: 1, chance: 1.0 });
        assert_eq!(beside(Check::Sight), Choice::Doubt { index: Some(0), fault: Fault::Blocked });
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
