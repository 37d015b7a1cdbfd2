//! The mazes read so far, and the near misses that stand against a lucky reading.

use super::fault::Fault;
use super::order::in_page_order;
use super::verdict::Verdict;
use crate::geometry::{Point, Quad};
use crate::vision::grayscale::Channel;
use crate::vision::{Refusal, Sighting};

/// No larger part of a maze has a whole border of its own by chance.
const MOST_CHANCE_CELLS: usize = 100;
/// What a reading needs after a near miss of the same maze.
const SECOND_TRY_CONFIDENCE: f32 = 0.35;

type Answer = Result<Sighting, Refusal>;

#[derive(Default)]
pub struct Findings {
    mazes: Vec<Verdict>,
    misses: Vec<Verdict>,
    unread: Vec<Quad>,
}

fn overlap(a: Quad, b: Quad) -> bool {
    a.contains(b.centre()) || b.contains(a.centre())
}

impl Findings {
    /// True if that makes one more maze.
    pub(super) fn add(&mut self, verdicts: Vec<Verdict>) -> bool {
        let before = self.mazes.len();
        for verdict in verdicts {
            if verdict.fault.is_some() {
                // Mazes on one page are mostly of one size, so that alone says that this is one of them.
                let size = |verdict: &Verdict| (verdict.sighting.maze.rows(), verdict.sighting.maze.cols());
                if verdict.convincing || self.mazes.iter().any(|maze| size(maze) == size(&verdict)) {
                    self.misses.push(verdict);
                }
            } else if !self.is_part_of_a_miss(&verdict)
                && !self.is_lucky(&verdict)
                && self.mazes.iter().all(|maze| !overlap(maze.corners(), verdict.corners()))
            {
                self.mazes.push(verdict);
            }
        }
        self.mazes.len() > before
    }

    /// A clean reading inside a larger near miss is a part of that maze, unless it is too large to be clean by chance.
    fn is_part_of_a_miss(&self, verdict: &Verdict) -> bool {
        let own = verdict.corners();
        let cell_px = (own.area() / verdict.cells() as f32).sqrt();
        let is_around_it = |miss: &Verdict| {
            let larger = miss.corners();
            let more = (miss.cells() as f32 / verdict.cells() as f32).min(larger.area() / own.area());
            let shares_a_corner =
                own.0.iter().any(|corner| larger.0.iter().any(|other| corner.distance(*other) < 0.6 * cell_px));
            let is_whole = matches!(miss.fault, Some(Fault::Unclear { .. } | Fault::Covered(_)));
            miss.fault != Some(Fault::OffLattice)
                && larger.contains(own.centre())
                && more > if is_whole && shares_a_corner { 1.1 } else { 2.0 }
        };
        verdict.cells() < MOST_CHANCE_CELLS && self.misses.iter().any(is_around_it)
    }

    /// Try often enough and an unclear wall scrapes through, so a second try must be clearer than a first.
    fn is_lucky(&self, verdict: &Verdict) -> bool {
        let missed = |miss: &Verdict| {
            !matches!(miss.fault, Some(Fault::CutOff(_)))
                && miss.cells() == verdict.cells()
                && overlap(miss.corners(), verdict.corners())
        };
        verdict.sighting.confidence < SECOND_TRY_CONFIDENCE && self.misses.iter().any(missed)
    }

    /// A large maze that was all but read shows which way round the picture is.
    pub(super) fn leaves_room_for(&self, channel: Channel) -> bool {
        let is_sure = |miss: &&Verdict| {
            miss.cells() >= 150
                && miss.undecided_share < 0.02
                && miss.thickness < 0.33
                && miss.fault != Some(Fault::OffLattice)
        };
        self.misses
            .iter()
            .find(is_sure)
            .is_none_or(|miss| (miss.sight.channel == Channel::Light) == (channel == Channel::Light))
    }

    pub(super) fn mazes(&self) -> &[Verdict] {
        &self.mazes
    }

    /// Near misses that lie beside the mazes that were read, and are of a size with them.
    fn misses_beside(&self) -> impl Iterator<Item = &Verdict> {
        self.misses.iter().filter(|miss| {
            let is_beside =
                |maze: &Verdict| !overlap(maze.corners(), miss.corners()) && 4 * miss.cells() > maze.cells();
            let is_whole = miss.fault.is_none_or(|fault| fault.broken_sides() <= 1);
            let is_a_twin = self.mazes.iter().any(|maze| maze.cells() == miss.cells());
            (is_a_twin || miss.fault != Some(Fault::OffLattice) && is_whole) && self.mazes.iter().all(is_beside)
        })
    }

    /// Whether the walls are nearly as thick as the corridors, so that they may be tiles.
    pub fn has_tiles(&self) -> bool {
        self.mazes.len() == 1 && self.mazes[0].thickness > 0.3
    }

    pub fn has_mazes(&self) -> bool {
        !self.mazes.is_empty()
    }

    fn nearest_miss(&self) -> Option<&Verdict> {
        let rank = |miss: &Verdict| {
            let kind = match miss.fault {
                Some(Fault::OffLattice) => 0,
                Some(Fault::CutOff(_)) => 1,
                _ => 2,
            };
            // The largest reading is the whole maze, and of those about as large, the clearest is the best guess.
            (kind, miss.cells().ilog2(), -(miss.undecided_share * 1e4) as i32)
        };
        // The vaguer the fault, the more it takes to be sure that a maze is there at all.
        let is_a_maze =
            |miss: &&Verdict| miss.cells() >= [100, 30, 0][rank(miss).0] && (rank(miss).0 > 0 || miss.explained > 0.96);
        self.misses.iter().filter(is_a_maze).max_by_key(|miss| rank(miss))
    }

    /// Whether the picture is surely of a grid maze that hides something, so that no other reader may guess at it.
    pub fn forbids_other_readers(&self) -> bool {
        self.nearest_miss().is_some_and(|miss| miss.fault != Some(Fault::OffLattice) && miss.cells() >= 30)
    }

    /// Whether a near miss is plainly print on a lattice, with at most one side of its border spoilt.
    pub fn is_surely_a_grid(&self) -> bool {
        self.nearest_miss().is_some_and(|miss| {
            let is_spoilt_locally = match miss.fault {
                Some(fault @ Fault::CutOff(_)) => fault.broken_sides() == 1,
                fault => fault != Some(Fault::OffLattice),
            };
            is_spoilt_locally && miss.cells() >= 60 && miss.explained > 0.96 && miss.undecided_share < 0.05
        })
    }

    /// Whether a thumb, a glare or a bridge lies over the nearest miss.
    pub fn is_hiding_walls(&self) -> bool {
        self.nearest_miss().is_some_and(|miss| matches!(miss.fault, Some(Fault::Covered(_) | Fault::Bridges)))
    }

    /// Whether the nearest miss lacks a part of its border, as any maze that is not a rectangle does.
    pub fn lacks_a_border(&self) -> bool {
        self.nearest_miss().is_some_and(|miss| matches!(miss.fault, Some(Fault::CutOff(_))))
    }

    pub fn refusal(&self) -> Refusal {
        self.nearest_miss().and_then(|miss| answer(miss).err()).unwrap_or(Refusal::NoMaze)
    }

    /// Notes a blot that has the size and the texture of a maze on the page, but gave no reading.
    pub(super) fn add_unread(&mut self, outline: Quad) {
        self.unread.push(outline);
    }

    /// One answer for each maze. One that could not be read keeps its place.
    pub fn answers(&self) -> Vec<Answer> {
        let read = self.mazes.iter().chain(self.misses_beside()).map(|verdict| (verdict.corners(), answer(verdict)));
        let unread = self.unread.iter().map(|&outline| {
            let Point { x, y } = outline.centre();
            let message = format!("another maze seems to lie near pixel {x:.0},{y:.0}, but cannot be read; photograph it alone, or give --corners and --grid");
            (outline, Err(Refusal::Unreadable { message, guess: None }))
        });
        let mut distinct: Vec<(Quad, Answer)> = Vec::new();
        for (outline, answer) in read.chain(unread) {
            if distinct.iter().all(|other| !overlap(other.0, outline)) {
                distinct.push((outline, answer));
            }
        }
        in_page_order(distinct)
    }
}

fn answer(verdict: &Verdict) -> Answer {
    let sighting = verdict.sighting.clone();
    match verdict.fault {
        None => Ok(sighting),
        Some(fault) => Err(Refusal::Unreadable { message: fault.to_string(), guess: Some(Box::new(sighting)) }),
    }
}
