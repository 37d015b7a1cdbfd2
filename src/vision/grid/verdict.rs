//! What came of one attempt.

use super::ends::clues;
use super::fault::Fault;
use super::lattice::Lattice;
use super::reading::Reading;
use super::sight::Sight;
use super::verify::Checked;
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
    /// The share of the strokes that lie on the lattice.
    pub explained: f32,
    /// The width of the walls, in cells.
    pub thickness: f32,
}

/// The doubtful walls that a report lists.
const MOST_DOUBTFUL: usize = 64;

impl Verdict {
    pub fn on(reading: Reading, checked: Checked, sight: Sight) -> Option<Self> {
        let Checked { clarity, convincing, fault } = checked;
        let Lattice { explained, thickness, .. } = reading.lattice;
        let sighting = Sighting {
            placement: reading.lattice.placement(reading.extent)?,
            clues: clues(&reading),
            corridor_cells: 1.0,
            confidence: clarity.confidence,
            doubtful: clarity.doubtful.iter().take(MOST_DOUBTFUL).map(|&(edge, _)| reading.name(edge)).collect(),
            maze: reading.maze,
        };
        Some(Self {
            sighting,
            sight,
            fault,
            undecided_share: clarity.undecided_share,
            convincing,
            explained,
            thickness,
        })
    }

    /// Whether the walls that were read lie cleanly on the lattice, so that a better outline may well give a maze.
    pub fn is_promising(&self) -> bool {
        self.convincing || self.sighting.confidence > 0.7 || (self.explained > 0.9 && self.undecided_share < 0.03)
    }

    pub fn corners(&self) -> Quad {
        self.sighting.placement.corners()
    }

    pub fn cells(&self) -> usize {
        self.sighting.maze.cells().len()
    }

    /// Whether the maze lies well away from the outline that it was found in.
    /// A good outline lies outside the border, by up to half a cell where the walls are thick.
    pub fn is_off(&self, outline: Quad) -> bool {
        self.corners().distance(outline) > 0.03 + 0.45 / (self.cells() as f32).sqrt()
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
        let Some(Fault::CutOff(broken)) = self.fault.filter(|_| self.is_promising()) else { return None };
        let size = [self.sighting.maze.cols(), self.sighting.maze.rows()].map(|cells| cells as f32);
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| if broken[side] { (0.3 * size[side % 2]).max(2.0).round() } else { 0.0 });
        let wider = Quad::rectangle(left + size[0] + right, top + size[1] + bottom);
        Some(wider.map(|corner| self.sighting.placement.to_picture(corner - Point::new(left, top))))
            .filter(|quad| quad.is_convex())
    }
}
