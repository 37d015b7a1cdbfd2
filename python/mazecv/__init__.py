"""Turns a photo of a maze into its wall array, its solution, and a robot's waypoints and commands.

solution = mazecv.solve("photo.jpg", cell_size=180)
solution.walls, solution.waypoints, solution.commands
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from . import _native, _sources
from ._errors import BadArgument, Error, NoMaze, Unreadable
from ._options import Look, Options, SolveOptions, spelled
from ._results import Command, Mark, Origin, Reading, Solution, translated

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

__version__ = _native.VERSION
__all__ = [
    "BadArgument",
    "Command",
    "Error",
    "Look",
    "Mark",
    "NoMaze",
    "Options",
    "Reading",
    "Solution",
    "SolveOptions",
    "Unreadable",
    "from_tiles",
    "from_walls",
    "generate",
    "read",
    "solve",
    "solve_all",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.before_fork)


def read(source: _sources.Source, *, order: _sources.Order = "bgr", **options: Unpack[Options]) -> Reading:
    """Reads the first maze of a path, a file's bytes, a PIL image or an array of gray, BGR or BGRA pixels.

    Raises NoMaze or Unreadable for a picture that gives none.
    """
    keywords, is_rgb = spelled(options, Options), _sources.is_rgb(order) or _sources.is_pil(source)
    with translated():
        origin = Origin(keywords, is_rgb, None if _sources.is_file(source) else _sources.frame(source, is_rgb))
    with translated(origin):
        if origin.frame:
            return Reading(_native.read_frame(origin.frame, keywords), origin)
        return Reading(_native.read_file(_sources.contents(source), keywords), origin)


def solve(source: _sources.Source, *, order: _sources.Order = "bgr", **options: Unpack[Options]) -> Solution:
    """Does `read`, and searches the maze. One that has no route is still a Solution, whose `status` says so."""
    reading = read(source, order=order, **options)
    return Solution(reading._reading, reading._origin)


def solve_all(file: _sources.File, **options: Unpack[Options]) -> Iterator[Solution | Error]:
    """Every maze of a file, page by page. A refusal takes its maze's place, and is not raised."""
    origin = Origin(spelled(options, Options))
    with translated():
        readings = _native.Readings(_sources.contents(file), origin.keywords)
    while True:
        try:
            with translated(origin):
                reading = readings.next()
            if reading is None:
                return
            answer: Solution | Error = Solution(reading, origin)
        except Error as refusal:
            answer = refusal
        yield answer


def from_walls(codes: ArrayLike) -> Reading:
    """A grid maze from its rows of wall codes: left 1, up 2, right 4, down 8."""
    with translated():
        return Reading(_native.from_array(_sources.numbers(codes), False), Origin([]))


def from_tiles(tiles: ArrayLike) -> Reading:
    """A block maze or a map from its rows of tiles: 0 for road and 1 for wall."""
    with translated():
        return Reading(_native.from_array(_sources.numbers(tiles), True), Origin([]))


def generate(
    rows: int,
    cols: int,
    *,
    seed: int,
    generator: Literal["backtracker", "kruskal", "wilson"] = "backtracker",
    loops: int = 0,
) -> Reading:
    """A new grid maze, which runs from its top-left cell to its bottom-right one."""
    with translated():
        return Reading(_native.generate(rows, cols, generator, loops, seed), Origin([]))
