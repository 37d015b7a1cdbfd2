//! The one error type, and the ways a maze can turn out.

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

/// Why an input could not be used. The message names the cause and, where there is one, the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    status: Status,
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::with_status(Status::Error, message)
    }

    pub(crate) fn with_status(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    /// What kind of failure this is. Never [`Status::Solved`].
    pub fn status(&self) -> Status {
        self.status
    }
}
