//! What came of one attempt.

use super::fault::Fault;
use super::sight::Sight;
use crate::geometry::{Point, Quad};
use crate::vision::Sighting;

/// A maze, and what is wrong with it.
pub struct Verdict {
    pub sighting: Sighting,
    pub sight: Sight,
    pub fault: Option<Fault>,
    pub undecided_share: f32,
    /// Whether, fault or no fault, a person would call this a maze.
    pub convincing: bool,
    /// Whether the walls that were read lie cleanly on the lattice.
    pub promising: bool,
    /// The share of the strokes that lie on the lattice.
    pub explained: f32,
    /// The width of the walls, in cells.
    pub thickness: f32,
}

impl Verdict {
    pub fn corners(&self) -> Quad {
        self.sighting.placement.corners()
    }

    pub fn cells(&self) -> usize {
        self.sighting.maze.cells().len()
    }

    /// Higher for a verdict that is nearer to an answer.
    pub fn rank(&self) -> f32 {
        f32::from(4 * u8::from(self.fault.is_none()) + 2 * u8::from(self.convincing)) + 0.5 * self.explained
            - self.undecided_share
    }

    /// From 0 to 1: how clear the walls are, and how little else there is.
    pub fn quality(&self) -> f32 {
        self.sighting.confidence.min(4.0 * self.explained - 3.0)
    }

    /// Where the walls run on past the reading, an outline that takes in more of them.
    pub fn wider_outline(&self) -> Option<Quad> {
        let Some(Fault::CutOff(broken)) = self.fault.filter(|_| self.promising) else { return None };
        let size = [self.sighting.maze.cols(), self.sighting.maze.rows()].map(|cells| cells as f32);
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| if broken[side] { (0.3 * size[side % 2]).max(2.0).round() } else { 0.0 });
        let wider = Quad::rectangle(left + size[0] + right, top + size[1] + bottom);
        Some(wider.map(|corner| self.sighting.placement.to_picture(corner - Point::new(left, top))))
            .filter(|quad| quad.is_convex())
    }
}
