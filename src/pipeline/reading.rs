//! A maze that has been read, from a picture or from text.

use std::rc::Rc;

use crate::formats::Parsed;
use crate::maze::{Cell, Clues, Kind, Maze};
use crate::picture::{Origin, Picture};
use crate::vision::Sighting;

/// A maze, with where it came from.
pub enum Reading<'a> {
    /// Seen in a picture, which the other mazes of that page share.
    Seen(Box<Sighting>, Rc<Picture<'a>>),
    /// Parsed from a maze file, or generated.
    Written(Box<Parsed>),
}

impl<'a> Reading<'a> {
    /// A maze that came from no file, and so has no markers.
    pub fn of_maze(maze: Maze) -> Self {
        let mut clues = Clues { openings: maze.openings(), ..Clues::default() };
        if clues.openings.is_empty() && maze.kind() == Kind::Grid {
            clues.assumed_start = Some(Cell::new(0, 0));
            clues.assumed_goals = vec![Cell::new(maze.rows() - 1, maze.cols() - 1)];
        }
        Self::Written(Box::new(Parsed { maze, clues, spelling: Default::default() }))
    }

    /// Where a part of the file is not drawn, it may have marked the ends, so none is assumed.
    pub fn seen(mut sighting: Sighting, picture: Rc<Picture<'a>>) -> Self {
        if picture.origin().undrawn.is_some() {
            (sighting.clues.assumed_start, sighting.clues.assumed_goals) = (None, Vec::new());
        }
        Self::Seen(Box::new(sighting), picture)
    }

    pub fn origin(&self) -> Origin {
        match self {
            Self::Seen(_, picture) => picture.origin(),
            Self::Written(_) => Origin::default(),
        }
    }

    pub fn maze(&self) -> &Maze {
        match self {
            Self::Seen(sighting, _) => &sighting.maze,
            Self::Written(parsed) => &parsed.maze,
        }
    }

    pub fn clues(&self) -> &Clues {
        match self {
            Self::Seen(sighting, _) => &sighting.clues,
            Self::Written(parsed) => &parsed.clues,
        }
    }

    pub fn sighting(&self) -> Option<&Sighting> {
        match self {
            Self::Seen(sighting, _) => Some(sighting),
            Self::Written(_) => None,
        }
    }
}
