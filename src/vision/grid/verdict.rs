//! What came of one attempt.

use super::fault::Fault;
use crate::geometry::{Point, Quad};
use crate::vision::Sighting;
use crate::vision::grayscale::Channel;

/// A maze, and what is wrong with it.
pub struct Verdict {
    pub sighting: Sighting,
    pub channel: Channel,
    pub fault: Option<Fault>,
    pub undecided_share: f32,
    /// Whether, fault or no fault, a person would call this a maze.
    pub convincing: bool,
    /// Whether the walls that were read lie cleanly on the lattice.
    pub promising: bool,
    /// The width of the walls, in cells.
    pub thickness: f32,
}

impl Verdict {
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
