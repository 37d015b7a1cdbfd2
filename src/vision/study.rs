//! All that the readers make of one region. Where the finder's outline leaves doubt, they also try a sharper one.

use super::choose::{CREDIBLE, Choice, Hypothesis, choose, is_latticed};
use super::first_look::Inked;
use super::planes::Planes;
use super::regions::Region;
use super::survey::{Bounds, Survey};
use super::{Hints, Mark, Trace, block, freeform, grid, marks};
use crate::Error;
use crate::geometry::{Point, Quad};
use crate::maze::Kind;

/// A reading with this chance needs no other outline.
const CERTAIN: f32 = 0.97;
/// The work that other outlines of one region may take, in cells surveyed.
const BUDGET_CELLS: f32 = 20_000.0;
/// Outlines that differ by less than this share of their size are the same one, and the ink's is the sharper.
const SAME_OUTLINE: f32 = 0.08;
/// Below this chance of being a maze, a region is not worth reading.
const HOPELESS: f32 = 0.02;

pub struct Study {
    pub outline: Quad,
    /// The finder's own opinion.
    pub maze_chance: f32,
    pub offered: Vec<Hypothesis>,
    budget_cells: f32,
}

impl Study {
    /// `inked` is the outline that the first look found in the picture, if it found one.
    pub fn of(
        planes: &Planes,
        region: Region,
        inked: Option<Inked>,
        hints: &Hints,
        trace: &mut Trace,
    ) -> Result<Self, Error> {
        let sharpened = inked.map(|it| it.outline).filter(|&inked| inked.distance(region.outline) < SAME_OUTLINE);
        let survey = Survey::of(planes.picture, sharpened.map_or(region, |it| region.widened_to(it)), trace)?;
        let mut study = Self {
            outline: survey.region.outline,
            maze_chance: survey.maze_chance(),
            offered: Vec::new(),
            budget_cells: BUDGET_CELLS,
        };
        if study.maze_chance > HOPELESS || hints.corners.is_some() || hints.grid.is_some() {
            study.read(planes, &survey, hints, trace)?;
        }
        if hints.corners.is_some() || study.offered.is_empty() {
            return Ok(study);
        }
        if let Some(Inked { outline, cells, .. }) =
            inked.filter(|it| !study.is_certain() && survey.region.is_most_of(it.outline))
        {
            let widened = survey.region.widened_to(outline);
            // Ruling gives the strokes a finer lattice than the maze's.
            let is_near =
                |cells: &Point| (0.25..2.0).contains(&(cells.x * cells.y / (widened.cells.x * widened.cells.y)));
            let region =
                Region { cells: cells.filter(is_near).unwrap_or(widened.cells), outline, bounds: Bounds::Fixed };
            study.read_within(planes, region, hints, trace)?;
        }
        if let Some(fitted) = study.best_lattice().filter(|_| !study.is_certain()) {
            study.read_within(planes, fitted, hints, trace)?;
        }
        Ok(study)
    }

    fn read(&mut self, planes: &Planes, survey: &Survey, hints: &Hints, trace: &mut Trace) -> Result<(), Error> {
        let marks = marks::find(planes.picture, survey)?;
        for grid in grid::read(planes.picture, survey, &marks, hints, trace)? {
            // The grid knows which marks are only numbers.
            let is_sure = |mark: &Mark| grid.sighting.marks.iter().any(|sure| sure.px == mark.px);
            let kept: Vec<Mark> = marks.iter().map(|mark| Mark { is_sure: is_sure(mark), ..*mark }).collect();
            self.offered.extend(hints.grid.map_or_else(|| block::read_grid(planes, &grid, &kept), |_| Ok(None))?);
            self.offered.push(grid);
        }
        if hints.grid.is_none() && !is_latticed(&self.offered, hints.start_px.and(hints.end_px).is_some()) {
            self.offered.extend(block::read_region(planes, survey, &marks, trace)?);
            // Two free-form readings cannot be compared, so there is never a second credible one.
            let has_road = self.of_kind(Kind::Freeform).any(|it| it.likeness() >= CREDIBLE);
            if !has_road {
                self.offered.extend(freeform::read(planes, survey, &marks, hints, trace)?);
            }
        }
        Ok(())
    }

    /// Keeps only what is about this region, and not about a neighbour.
    fn read_within(&mut self, planes: &Planes, region: Region, hints: &Hints, trace: &mut Trace) -> Result<(), Error> {
        self.budget_cells -= region.cells.x * region.cells.y;
        if self.budget_cells < 0.0 {
            return Ok(());
        }
        let known = self.offered.len();
        self.read(planes, &Survey::of(planes.picture, region, trace)?, hints, trace)?;
        let centre = self.outline.centre();
        self.offered.extract_if(known.., |it| !it.sighting.placement.corners().contains(centre)).for_each(drop);
        Ok(())
    }

    /// Free form is never certain of what may yet be a grid.
    fn is_certain(&self) -> bool {
        let Choice::Read { chance: CERTAIN.., index } = choose(&self.offered, self.maze_chance) else { return false };
        self.offered[index].sighting.maze.kind() != Kind::Freeform || self.of_kind(Kind::Grid).next().is_none()
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Hypothesis> {
        self.offered.iter().filter(move |it| it.sighting.maze.kind() == kind)
    }

    /// The corners and the size of the likeliest grid, which give a better survey than any rough outline.
    fn best_lattice(&self) -> Option<Region> {
        let credible = self.of_kind(Kind::Grid).filter(|it| it.likeness() >= CREDIBLE);
        let best = &credible.max_by(|a, b| a.chance().total_cmp(&b.chance()))?.sighting;
        let cells = Point::new(best.maze.cols() as f32, best.maze.rows() as f32);
        Some(Region { outline: best.placement.corners(), cells, bounds: Bounds::Fitted })
            .filter(|region| region.outline.is_convex())
    }
}
