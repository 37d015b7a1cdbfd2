//! A maze that has been read, from a picture or from text.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::sight::{Mark, Sight};
use super::{Options, Solution};
use crate::Error;
use crate::formats::{Edge, Parsed, Place, Spelling};
use crate::geometry::Placement;
use crate::maze::{Cell, Clues, Kind, Maze, MazeFields, Side};
use crate::picture::{Origin, PackedPicture, Picture};
use crate::render::encode_png;
use crate::robot::margin_cells;
use crate::vision::{Hints, Sighting};

/// A lens and the fitter's error bend an even lattice by less than this share of the way from wall to wall.
const EVEN_PITCHES: f32 = 0.15;

/// A maze as it was read, with its picture, ready to be solved any number of times. Clones share their data.
#[derive(Clone)]
pub struct Reading {
    pub(crate) content: Arc<Content>,
    /// The other mazes of its page share it. None for a maze file.
    pub(crate) picture: Option<Arc<Picture<'static>>>,
    pub(crate) index: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Content {
    #[serde(with = "MazeFields")]
    pub maze: Maze,
    pub clues: Clues,
    pub spelling: Spelling,
    pub sight: Option<Sight>,
    /// The start and the goals of the report that it was read like. They count as given.
    pub saved_ends: [Vec<Cell>; 2],
    /// The openings through which a saved route ran out.
    pub saved_doors: Vec<Edge>,
}

impl Content {
    fn bare(maze: Maze, clues: Clues) -> Self {
        let (saved_ends, saved_doors) = Default::default();
        Self { maze, clues, spelling: Spelling::default(), sight: None, saved_ends, saved_doors }
    }

    pub fn written(Parsed { maze, clues, spelling, saved }: Parsed) -> Self {
        let sight = saved.as_ref().and_then(|saved| saved.place_of(&maze)).map(Sight::at);
        let saved_doors = saved.map(|saved| saved.doors()).unwrap_or_default();
        Self { spelling, sight, saved_doors, ..Self::bare(maze, clues) }
    }

    pub fn seen(sighting: Sighting, picture: &Picture, hints: &Hints) -> Self {
        let has_cells = sighting.maze.kind() != Kind::Freeform;
        // With no lattice to correct them by, the user's corners stand.
        let corners = hints.corners.filter(|_| !has_cells).unwrap_or_else(|| sighting.outline());
        let margin_cells = if has_cells { 0.0 } else { margin_cells(&sighting, picture) };
        let Sighting { maze, placement, mut clues, marks, corridor_cells, doubtful, hidden, .. } = sighting;
        // Where a part of the file is not drawn, it may have marked the ends, so none is assumed.
        if picture.origin().undrawn.is_some() {
            (clues.assumed_start, clues.assumed_goals) = (None, Vec::new());
        }
        let marks =
            marks.iter().map(|it| Mark { px: it.px.into(), cell: it.cell.filter(|_| has_cells), colour: it.colour });
        let sight = Sight {
            corners,
            origin: picture.origin(),
            corridor_cells,
            margin_cells,
            snapped: [hints.start_px.zip(sighting.hinted_ends[0]), hints.end_px.zip(sighting.hinted_ends[1])],
            confidence: Some(sighting.confidence),
            doubtful,
            hidden,
            marks: marks.collect(),
            ..Sight::at(Place { placement, image_size: picture.size() })
        };
        Self { sight: Some(sight), ..Self::bare(maze, clues) }
    }

    pub fn into_reading(self) -> Reading {
        Reading { content: Arc::new(self), picture: None, index: 0 }
    }
}

/// The clues of a maze that has no markers.
fn unmarked(maze: &Maze) -> Clues {
    let mut clues = Clues { openings: maze.openings(), ..Clues::default() };
    if clues.openings.is_empty() && maze.kind() == Kind::Grid {
        clues.assumed_start = Some(Cell::new(0, 0));
        clues.assumed_goals = vec![Cell::new(maze.rows() - 1, maze.cols() - 1)];
    }
    clues
}

/// Its ends are its openings, or else the two far corners of a grid.
impl From<Maze> for Reading {
    fn from(maze: Maze) -> Self {
        let clues = unmarked(&maze);
        Content::bare(maze, clues).into_reading()
    }
}

impl Reading {
    /// Searches the maze, and reads nothing again: `index`, `grid`, `corners` and `like` have no effect here.
    ///
    /// A free-form route is checked against faint walls only between the ends that were known when it was read.
    ///
    /// # Errors
    /// Where an option is malformed or an end is not in the maze. A maze that has no route is a [`Solution`], whose
    /// [`route`](Solution::route) says why.
    pub fn solve(&self, options: &Options) -> Result<Solution<'static>, Error> {
        Solution::find(self.clone(), options)
    }

    /// The walls or tiles.
    pub fn maze(&self) -> &Maze {
        &self.content.maze
    }

    /// The maze's position in its file, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its page of a PDF or TIFF, from 1.
    pub fn page(&self) -> Option<u32> {
        self.origin().page
    }

    /// The width and height of the upright picture.
    pub fn image_size(&self) -> Option<(u32, u32)> {
        self.sight().map(|sight| sight.image_size)
    }

    /// The outer wall's corners in the picture, clockwise from the top-left.
    pub fn corners(&self) -> Option<[[f32; 2]; 4]> {
        self.sight().map(|sight| sight.corners.0.map(Into::into))
    }

    /// The chance that the reading of a picture is exact.
    pub fn confidence(&self) -> Option<f32> {
        self.sight()?.confidence
    }

    /// The edges that are unclear, the worst first.
    pub fn doubtful(&self) -> &[(Cell, Side)] {
        self.sight().map_or(&[], |sight| &sight.doubtful)
    }

    /// The edges that something covers.
    pub fn hidden(&self) -> &[(Cell, Side)] {
        self.sight().map_or(&[], |sight| &sight.hidden)
    }

    /// Every marker seen, used as an end or not.
    pub fn marks(&self) -> &[Mark] {
        self.sight().map_or(&[], |sight| &sight.marks)
    }

    /// The same picture, place and markers, with a corrected maze. An edge that was changed is no longer in doubt.
    ///
    /// # Errors
    /// Where `maze` is of another kind or size.
    pub fn mended(&self, maze: Maze) -> Result<Self, Error> {
        let mut clues = self.clues().clone();
        if maze.kind() != Kind::Freeform && maze.openings() != self.maze().openings() {
            clues = Clues { starts: clues.starts, goals: clues.goals, marks: clues.marks, ..unmarked(&maze) };
        }
        let is_road = |cell: &Cell| maze.contains(*cell) && !maze.is_solid(*cell);
        for cells in [&mut clues.starts, &mut clues.goals, &mut clues.marks, &mut clues.assumed_goals] {
            cells.retain(is_road);
        }
        clues.assumed_start = clues.assumed_start.filter(is_road);
        self.replaced(maze, clues)
    }

    pub(crate) fn replaced(&self, maze: Maze, clues: Clues) -> Result<Self, Error> {
        if maze.shape() != self.maze().shape() {
            return Err(Error::new(
                "the mended maze differs in kind or size from the one that was read; start from that",
            ));
        }
        let mut content = Content { clues, ..Content::clone(&self.content) };
        for unsure in content.sight.iter_mut().flat_map(|sight| [&mut sight.doubtful, &mut sight.hidden]) {
            unsure.retain(|&(cell, side)| maze.has_wall(cell, side) == self.maze().has_wall(cell, side));
        }
        Ok(Self { content: Arc::new(Content { maze, ..content }), ..self.clone() })
    }

    pub(crate) fn origin(&self) -> Origin {
        self.sight().map_or(Origin::default(), |sight| sight.origin)
    }

    pub(crate) fn clues(&self) -> &Clues {
        &self.content.clues
    }

    pub(crate) fn sight(&self) -> Option<&Sight> {
        self.content.sight.as_ref()
    }

    /// The placement of cells that differ in size or whose lines wander, as in a sketch or on a bent page.
    pub(crate) fn uneven_lattice(&self) -> Option<&Placement> {
        let cells_a_pitch = if self.maze().kind() == Kind::Block { 2.0 } else { 1.0 };
        Some(&self.sight()?.placement).filter(|placement| placement.greatest_bend() > EVEN_PITCHES * cells_a_pitch)
    }

    /// The sight of a maze that has no cells.
    pub(crate) fn free_sight(&self) -> Option<&Sight> {
        self.sight().filter(|_| self.maze().kind() == Kind::Freeform)
    }
}

impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (shape, confidence) = (self.maze().shape(), self.confidence());
        f.debug_struct("Reading").field("shape", &shape).field("confidence", &confidence).finish_non_exhaustive()
    }
}

/// A reading in a form that serde can take to another process, which must run this same version.
#[derive(Serialize, Deserialize)]
pub struct PackedReading(Content, Option<PackedPicture>, usize);

impl PackedReading {
    /// Fails where the picture cannot be decoded in full.
    pub fn of(reading: &Reading) -> Result<Self, Error> {
        let picture = reading.picture.as_ref().map(|picture| PackedPicture::of(picture, encode_png)).transpose()?;
        Ok(Self(Content::clone(&reading.content), picture, reading.index))
    }

    /// Fails where the picture is damaged.
    pub fn unpack(self) -> Result<Reading, Error> {
        let picture = self.1.map(PackedPicture::unpack).transpose()?.map(Arc::new);
        Ok(Reading { picture, index: self.2, ..self.0.into_reading() })
    }
}
