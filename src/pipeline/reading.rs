//! A file's bytes to its mazes, whether it is a picture or text.

use std::rc::Rc;

use super::Options;
use crate::Error;
use crate::formats::{self, Parsed};
use crate::maze::{Cell, Clues, Kind, Maze};
use crate::picture::Picture;
use crate::vision::{Refusal, Sighting, Trace, read_mazes};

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

    /// Every maze in one picture. Never empty.
    pub fn of_picture(picture: Picture<'a>, options: &Options, trace: &mut Trace) -> Vec<Result<Self, Refusal>> {
        let picture = Rc::new(picture);
        let sightings = read_mazes(&picture, &options.hints(), trace).into_iter();
        sightings.map(|sighting| Ok(Self::Seen(Box::new(sighting?), picture.clone()))).collect()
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

/// Every maze in a file. A page is opened only once those before it are used up. Never empty.
pub fn read<'a>(
    bytes: &'a [u8],
    options: &Options,
    mut trace: Option<&mut Trace>,
) -> impl Iterator<Item = Result<Reading<'a>, Refusal>> {
    let is_picture = Picture::is_picture(bytes);
    let parsed = match bytes {
        [] => vec![Err(Error::new("the file is empty; copy or download it again"))],
        _ if is_picture => Vec::new(),
        _ => formats::parse(bytes),
    };
    let written = parsed.into_iter().map(|parsed| Ok(Reading::Written(Box::new(parsed?))));
    let seen = is_picture.then(|| Picture::pages(bytes)).into_iter().flatten().flat_map(move |page| match page {
        Ok(picture) => Reading::of_picture(picture, options, trace.as_deref_mut().unwrap_or(&mut Trace::default())),
        Err(error) => vec![Err(error.into())],
    });
    // A cover or a page of text is no failure in a document whose other pages hold mazes.
    let mut found = written.chain(seen).filter(|reading| !matches!(reading, Err(Refusal::NoMaze)));
    let first = found.next().unwrap_or(Err(Refusal::NoMaze));
    std::iter::once(first).chain(found)
}
