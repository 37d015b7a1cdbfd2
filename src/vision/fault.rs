//! Why a maze that was seen is not given as an answer.

use std::fmt;

use super::{Hypothesis, Refusal, Sighting};
use crate::Error;
use crate::geometry::{Point, Quad};
use crate::maze::{Cell, Kind, Side};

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
        let Point { x, y } = outline.centre();
        match guess.map(|guess| Box::new(Sighting { confidence: guess.chance(), ..guess.sighting })) {
            _ if matches!(self, Self::OffRoad(_)) => Refusal::Failed(Error::new(self.to_string())),
            None => {
                Refusal::Unreadable { message: format!("in the maze round pixel {x:.0},{y:.0}, {self}"), guess: None }
            }
            guess => Refusal::Unreadable { message: self.to_string(), guess },
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const CLOSER: &str = "retake the photo closer and in even light";
        const CLEAR: &str = "retake the photo with that part clear";
        let place = |cell: &Cell| format!("row {}, column {}", cell.row, cell.col);
        match self {
            Self::Illegible => write!(out, "the walls cannot be made out; {CLOSER}, from straight above"),
            Self::Ambiguous => write!(out, "the walls can be read in two ways; {CLOSER}, or give --grid"),
            Self::Bridges => {
                write!(out, "corridors cross on bridges, which a wall array cannot hold; give a maze that lies flat")
            }
            Self::OtherSize(rows, cols) => {
                write!(out, "the picture shows {rows}x{cols} cells; give that as --grid, or leave --grid out")
            }
            Self::CutOff => write!(out, "a part of the maze is cut off; retake the photo with all of it in view"),
            Self::Unbounded(side) => write!(
                out,
                "the maze has no whole border on the {}; retake the photo with all of it in view, or give --corners",
                side.name()
            ),
            Self::Hidden(cell) => {
                write!(out, "something covers the walls near {}, such as a hand or a glare; {CLEAR}", place(cell))
            }
            Self::Unclear { cell, side, count } => {
                write!(out, "cannot tell whether there is a wall on the {} of {}", side.name(), place(cell))?;
                if *count > 1 {
                    write!(out, " ({count} unclear walls in all)")?;
                }
                write!(out, "; {CLOSER}, or mend the walls on the page of `mazecv serve`")
            }
            Self::Covered(Point { x, y }) => {
                write!(out, "something covers the walls near pixel {x:.0},{y:.0}; {CLEAR}")
            }
            Self::Faint(Point { x, y }) => {
                write!(
                    out,
                    "a faint wall, a smudge or a narrow gap near pixel {x:.0},{y:.0} changes the route; {CLOSER}"
                )
            }
            Self::Blocked => write!(
                out,
                "no route joins the ends, but a shadow, a mark or an object may be what blocks it; {CLOSER}"
            ),
            Self::OffRoad(Point { x, y }) => {
                write!(out, "pixel {x:.0},{y:.0} is not in the maze; give a point in a corridor or at an opening")
            }
        }
    }
}
