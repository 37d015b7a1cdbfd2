"""The exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Reading


class Error(Exception):
    """An input gave no answer. The message names the cause and the remedy."""

    status = "error"
    """What a report would say."""
    kind = "input"
    """The cause, for a program: see docs/python.md."""


class NoMaze(Error):
    """The picture shows no maze."""

    status = "no_maze"


class Unreadable(Error):
    """A maze is there, but it cannot be read with certainty."""

    status = "unreadable"
    guess: Reading | None = None
    """The best reading of a grid, for a person to check and mend."""


class BadArgument(Error, ValueError):
    """An argument is malformed, or does not fit the maze."""

    kind = "option"
