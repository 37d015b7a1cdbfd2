//! The one error type, and the ways a maze can turn out.

use std::fmt;

use crate::Reading;
use crate::remedy::{Remedy, Setting, Wording, for_library};

/// How one maze turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A route was found.
    Solved,
    /// No route joins the ends that were given or seen.
    Unsolvable,
    /// The maze was read, but nothing says where it starts or ends.
    NoEndpoints,
    /// The picture shows no maze.
    NoMaze,
    /// A maze is there, but it cannot be read with certainty.
    Unreadable,
    /// The input cannot be opened or parsed, or the options do not fit it.
    Error,
}

impl Status {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        ["solved", "unsolvable", "no_endpoints", "no_maze", "unreadable", "error"][self as usize]
    }
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The picture shows no maze.
    NoMaze,
    /// Some walls cannot be made out with certainty.
    Unclear,
    /// Something lies over the walls, such as a hand or a robot.
    Covered,
    /// A part of the maze is out of view.
    CutOff,
    /// Corridors cross on bridges.
    Bridges,
    /// The picture shows another maze than the options describe.
    Mismatch,
    /// Nothing says where the route starts or ends.
    NoEndpoints,
    /// No route joins the ends.
    Unsolvable,
    /// The input is damaged, too large, or of a kind that is not read.
    Input,
    /// This setting is malformed, or does not fit the maze.
    Setting(Setting),
    /// The format cannot hold the maze.
    Output,
    /// A fault of mazecv's or of a decoder's.
    Internal,
}

/// Why an input could not be used. It displays as the cause and then, where there are any, the remedies.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    remedies: Vec<Remedy>,
    guess: Option<Reading>,
}

impl Error {
    /// A fault of the input. The message gives the remedy too, since that names no setting.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Input, message)
    }

    pub(crate) fn of(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), remedies: Vec::new(), guess: None }
    }

    /// A setting whose value is the fault.
    pub(crate) fn of_setting(setting: Setting, cause: impl Into<String>) -> Self {
        Self::of(ErrorKind::Setting(setting), cause).remedied([Remedy::Change(setting)])
    }

    /// With these remedies in place of its own.
    pub(crate) fn remedied(self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        Self { remedies: remedies.into_iter().collect(), ..self }
    }

    pub(crate) fn recast(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn reworded(self, cause: impl FnOnce(&str) -> String) -> Self {
        Self { cause: cause(&self.cause), ..self }
    }

    pub(crate) fn with_guess(self, guess: Option<Reading>) -> Self {
        Self { guess, ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What a report says of this failure. Never [`Status::Solved`].
    pub fn status(&self) -> Status {
        use ErrorKind::*;
        match self.kind {
            NoMaze => Status::NoMaze,
            Unclear | Covered | CutOff | Bridges | Mismatch => Status::Unreadable,
            NoEndpoints => Status::NoEndpoints,
            Unsolvable => Status::Unsolvable,
            Input | Setting(_) | Output | Internal => Status::Error,
        }
    }

    /// What the user might do, the likeliest to help first. Any one of them may be enough.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }

    /// The best reading of an unreadable grid, for a person to check and [mend](Reading::mended).
    pub fn guess(&self) -> Option<&Reading> {
        self.guess.as_ref()
    }

    /// The same error for a front end's users: its remedies become a part of its message, in these words.
    #[must_use]
    pub fn worded(self, wording: Wording) -> Self {
        Self { cause: self.message(wording), remedies: Vec::new(), ..self }
    }

    fn message(&self, wording: Wording) -> String {
        let advice = self.remedies.iter().copied().filter_map(wording).collect::<Vec<_>>().join(", or ");
        let mut letters = advice.chars();
        match letters.next() {
            None => self.cause.clone(),
            Some(first) if self.cause.ends_with('.') => {
                format!("{} {}{}.", self.cause, first.to_uppercase(), letters.as_str())
            }
            Some(_) => format!("{}; {advice}", self.cause),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message(for_library))
    }
}

impl std::error::Error for Error {}

/// Guesses are not compared.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.cause, &self.remedies) == (other.kind, &other.cause, &other.remedies)
    }
}

impl Eq for Error {}
