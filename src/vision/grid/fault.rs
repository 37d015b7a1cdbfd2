//! Why a maze that was seen is not given as an answer.

use std::fmt;

use crate::maze::{Cell, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    OffLattice,
    Bridges,
    /// Which sides are no border, in the order of their bits.
    CutOff([bool; 4]),
    Covered(Cell),
    Unclear {
        cell: Cell,
        side: Side,
        count: usize,
    },
}

impl Fault {
    /// How many sides of the border are missing.
    pub fn broken_sides(self) -> usize {
        if let Self::CutOff(broken) = self { broken.iter().filter(|&&side| side).count() } else { 0 }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place = |cell: &Cell| format!("row {}, column {}", cell.row, cell.col);
        match self {
            Self::OffLattice => write!(
                out,
                "the walls do not keep to a regular grid; retake the photo flat and from above, or give --corners and --grid"
            ),
            Self::Bridges => {
                write!(out, "corridors cross on bridges, which a wall array cannot hold; give a maze that lies flat")
            }
            Self::CutOff(broken) => {
                let sides: Vec<&str> =
                    Side::ALL.into_iter().filter(|&side| broken[side as usize]).map(Side::name).collect();
                write!(
                    out,
                    "the maze has no whole border on the {}; retake the photo with all of it in view, or give --corners and --grid",
                    sides.join(" and ")
                )
            }
            Self::Covered(cell) => write!(
                out,
                "something covers the walls near {}, such as a thumb or a glare; retake the photo with that part clear",
                place(cell)
            ),
            Self::Unclear { cell, side, count } => {
                write!(out, "cannot tell whether there is a wall on the {} of {}", side.name(), place(cell))?;
                if *count > 1 {
                    write!(out, " ({count} unclear walls in all)")?;
                }
                write!(
                    out,
                    "; retake the photo closer and in even light, or mend the walls on the page of `mazecv serve`"
                )
            }
        }
    }
}
