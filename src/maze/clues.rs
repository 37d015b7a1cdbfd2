//! What a picture or a file says about where the route starts and ends.

use super::Cell;

/// Evidence for the ends, strongest first. The pipeline weighs it against the user's options.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Clues {
    /// Cells marked as the start. More than one is ambiguous.
    pub starts: Vec<Cell>,
    /// Cells marked as the end. Reaching any of them finishes.
    pub goals: Vec<Cell>,
    /// Marked cells that do not say which end they are, the likelier start first.
    pub marks: Vec<Cell>,
    /// The cells of each opening in the border, the likelier start first.
    pub openings: Vec<Vec<Cell>>,
    /// Where convention puts the start, if nothing else gives one.
    pub assumed_start: Option<Cell>,
    /// Where convention puts the end, if nothing else gives one.
    pub assumed_goals: Vec<Cell>,
}
