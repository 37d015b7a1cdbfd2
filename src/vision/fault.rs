//! Why a maze that was seen is not given as an answer.

use std::fmt;

use super::{Hypothesis, Refusal, Sighting};
use crate::geometry::{Point, Quad};
use crate::maze::{Cell, Kind, Side};
use crate::{Error, ErrorKind, Remedy, Setting};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// No reader could make out the walls.
    Illegible,
    /// Two credible readings differ.
    Ambiguous,
    Bridges,
    /// The rows and columns seen, where the user gave others.
    OtherSize(u32, u32),
    /// The maze runs out of the picture.
    CutOff,
    /// It is not clear where the maze ends on this side.
    Unbounded(Side),
    Hidden(Cell),
    Unclear {
        cell: Cell,
        side: Side,
        count: usize,
    },
    /// A pixel near which something lies on a free-form maze.
    Covered(Point),
    /// A pixel near which two thresholds give different routes.
    Faint(Point),
    Blocked,
    /// An end that the user gave, and that is on no road.
    OffRoad(Point),
}

impl Fault {
    /// Only a grid's guess is worth mending. A refusal without one says where in the picture it is about.
    pub fn refusal(self, nearest: Option<Hypothesis>, outline: Quad) -> Refusal {
        let guess = nearest.filter(|nearest| nearest.sighting.maze.kind() == Kind::Grid && nearest.likeness() > 0.5);
        let guess = guess.map(|guess| Box::new(Sighting { confidence: guess.chance(), ..guess.sighting }));
        let Point { x, y } = outline.centre();
        let (kind, remedies) = self.kind_and_remedies();
        let remedies = remedies.iter().copied().filter(|&remedy| remedy != Remedy::Mend || guess.is_some());
        let error = Error::of(kind, self.to_string()).remedied(remedies);
        match guess {
            _ if matches!(self, Self::OffRoad(_)) => Refusal::Failed(error),
            None => {
                let error = error.reworded(|cause| format!("in the maze round pixel {x:.0},{y:.0}, {cause}"));
                Refusal::Unreadable { error, guess }
            }
            guess => Refusal::Unreadable { error, guess },
        }
    }

    fn kind_and_remedies(self) -> (ErrorKind, &'static [Remedy]) {
        use Remedy::{Change, Give, Mend, Retake};
        const CLOSER: Remedy = Retake("retake the photo closer and in even light");
        const ABOVE: Remedy = Retake("retake the photo closer and in even light, from straight above");
        const WHOLE: Remedy = Retake("retake the photo with all of it in view");
        const CLEAR: Remedy = Retake("retake the photo with that part clear");
        match self {
            Self::Illegible => (ErrorKind::Unclear, &[ABOVE]),
            Self::Ambiguous => (ErrorKind::Unclear, &[CLOSER, Give(&[Setting::Grid])]),
            Self::Bridges => (ErrorKind::Bridges, &[]),
            Self::OtherSize(..) => (ErrorKind::Mismatch, &[Change(Setting::Grid)]),
            Self::CutOff => (ErrorKind::CutOff, &[WHOLE]),
            Self::Unbounded(_) => (ErrorKind::CutOff, &[WHOLE, Give(&[Setting::Corners])]),
            Self::Hidden(_) | Self::Covered(_) => (ErrorKind::Covered, &[CLEAR]),
            Self::Unclear { .. } => (ErrorKind::Unclear, &[CLOSER, Mend]),
            Self::Faint(_) | Self::Blocked => (ErrorKind::Unclear, &[CLOSER]),
            Self::OffRoad(_) => (ErrorKind::Setting(Setting::StartPx), &[]),
        }
    }
}

/// The cause, with the remedy where that is the same for every user.
impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place = |cell: &Cell| format!("row {}, column {}", cell.row, cell.col);
        match self {
            Self::Illegible => write!(out, "the walls cannot be made out"),
            Self::Ambiguous => write!(out, "the walls can be read in two ways"),
            Self::Bridges => {
                write!(out, "corridors cross on bridges, which a wall array cannot hold; give a maze that lies flat")
            }
            Self::OtherSize(rows, cols) => write!(out, "the picture shows {rows}x{cols} cells"),
            Self::CutOff => write!(out, "a part of the maze is cut off"),
            Self::Unbounded(side) => write!(out, "the maze has no whole border on the {}", side.name()),
            Self::Hidden(cell) => {
                write!(out, "something covers the walls near {}, such as a hand or a glare", place(cell))
            }
            Self::Unclear { cell, side, count } => {
                write!(out, "cannot tell whether there is a wall on the {} of {}", side.name(), place(cell))?;
                if *count > 1 { write!(out, " ({count} unclear walls in all)") } else { Ok(()) }
            }
            Self::Covered(Point { x, y }) => write!(out, "something covers the walls near pixel {x:.0},{y:.0}"),
            Self::Faint(Point { x, y }) => {
                write!(out, "a faint wall, a smudge or a narrow gap near pixel {x:.0},{y:.0} changes the route")
            }
            Self::Blocked => {
                write!(out, "no route joins the ends, but a shadow, a mark or an object may be what blocks it")
            }
            Self::OffRoad(Point { x, y }) => {
                write!(out, "pixel {x:.0},{y:.0} is not in the maze; give a point in a corridor or at an opening")
            }
        }
    }
}
