//! The mazes read so far, and the near misses that stand against a lucky reading.

use super::attempt::Verdict;
use super::fault::Fault;
use crate::geometry::Quad;
use crate::vision::{Refusal, Sighting};

const SECOND_TRY_CONFIDENCE: f32 = 0.35;

#[derive(Default)]
pub struct Findings {
    mazes: Vec<Verdict>,
    misses: Vec<Verdict>,
}

fn corners(verdict: &Verdict) -> Quad {
    verdict.sighting.placement.corners()
}

fn cells(verdict: &Verdict) -> usize {
    verdict.sighting.maze.cells().len()
}

fn overlap(a: Quad, b: Quad) -> bool {
    a.contains(b.centre()) || b.contains(a.centre())
}

impl Findings {
    pub(super) fn add(&mut self, verdicts: Vec<Verdict>) {
        for verdict in verdicts {
            if verdict.fault.is_some() {
                if verdict.convincing {
                    self.misses.push(verdict);
                }
            } else if !self.is_part_of_a_miss(&verdict)
                && !self.is_lucky(&verdict)
                && self.mazes.iter().all(|maze| !overlap(corners(maze), corners(&verdict)))
            {
                self.mazes.push(verdict);
            }
        }
    }

    /// A clean reading inside a larger near miss is a part of that maze.
    fn is_part_of_a_miss(&self, verdict: &Verdict) -> bool {
        let own = corners(verdict);
        self.misses.iter().any(|miss| {
            let larger = corners(miss);
            let (more_cells, more_area) = (cells(miss) as f32 / cells(verdict) as f32, larger.area() / own.area());
            miss.fault != Some(Fault::OffLattice)
                && larger.contains(own.centre())
                && more_area > 2.0
                && more_cells > 2.0
        })
    }

    /// Try often enough and an unclear wall scrapes through, so a second try must be clearer than a first.
    fn is_lucky(&self, verdict: &Verdict) -> bool {
        let missed = |miss: &Verdict| {
            matches!(miss.fault, Some(Fault::Unclear { .. }))
                && cells(miss) == cells(verdict)
                && overlap(corners(miss), corners(verdict))
        };
        verdict.sighting.confidence < SECOND_TRY_CONFIDENCE && self.misses.iter().any(missed)
    }

    pub(super) fn is_settled(&self) -> bool {
        !self.mazes.is_empty()
    }

    /// Once a maze is found, only outlines beside it and of some size can hold another.
    pub(super) fn is_worth_reading(&self, outline: Quad) -> bool {
        self.mazes.iter().map(corners).all(|found| !overlap(found, outline) && outline.area() > found.area() / 10.0)
    }

    /// Whether the walls are as thick as the corridors, which makes them tiles.
    pub fn has_tiles(&self) -> bool {
        self.mazes.len() == 1 && self.mazes[0].thickness > 0.44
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
            (kind, -(miss.undecided_share * 1e4) as i32)
        };
        self.misses.iter().filter(|miss| cells(miss) >= 30 || rank(miss).0 == 2).max_by_key(|miss| rank(miss))
    }

    /// Whether the picture is surely of a grid maze that hides something, so that no other reader may guess at it.
    pub fn forbids_other_readers(&self) -> bool {
        self.nearest_miss().is_some_and(|miss| miss.fault != Some(Fault::OffLattice) && cells(miss) >= 30)
    }

    pub fn refusal(&self) -> Refusal {
        self.nearest_miss().and_then(|miss| Some((miss.fault?, &miss.sighting))).map_or(
            Refusal::NoMaze,
            |(fault, guess)| Refusal::Unreadable { message: fault.to_string(), guess: Some(Box::new(guess.clone())) },
        )
    }

    /// The largest first, and those of about one size in reading order.
    pub fn into_mazes(mut self) -> Vec<Result<Sighting, Refusal>> {
        self.mazes.sort_by(|a, b| corners(b).area().total_cmp(&corners(a).area()));
        self.mazes.into_iter().map(|maze| Ok(maze.sighting)).collect()
    }
}
