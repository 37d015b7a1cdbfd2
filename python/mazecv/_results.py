"""What was read, and what was found in it."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from . import _native, _sources
from ._errors import BadArgument, Error, NoMaze, Unreadable
from ._options import Keywords, Look, SolveOptions, overlaid, spelled

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray
    from typing_extensions import Unpack

Edge = tuple[int, int, Literal["left", "up", "right", "down"]]


class Mark(TypedDict):
    """A marker that was seen. In a free-form maze it has no cell."""

    px: tuple[float, float]
    cell: tuple[int, int] | None
    colour: str


class Command(TypedDict):
    """Degrees clockwise as the camera sees them, and then a distance in the units of the waypoints."""

    turn: float
    forward: float


class Origin(NamedTuple):
    """What a reading was made with."""

    keywords: Keywords
    is_rgb: bool = False
    frame: _sources.Frame | None = None


class translated:
    """Within it, the library's failures are raised as this module's exceptions. `origin` is for a guess."""

    def __init__(self, origin: Origin | None = None) -> None:
        self._origin = origin

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> None:
        if not isinstance(failure, _native.Failure):
            return
        status, kind, message, guess = failure.args
        refusals: dict[str, type[Error]] = {"no_maze": NoMaze, "unreadable": Unreadable}
        error = refusals.get(status, BadArgument if kind == "option" else Error)(message)
        error.kind = kind
        if guess and self._origin and isinstance(error, Unreadable):
            error.guess = Reading(guess, self._origin)
        raise error from None


class Reading:
    """A maze as it was read, ready to be solved any number of times."""

    def __init__(self, native: _native.Reading, origin: Origin) -> None:
        self._reading, self._origin = native, origin

    def solve(self, **options: Unpack[SolveOptions]) -> Solution:
        """Searches the maze, and reads nothing again. Earlier options hold where these do not replace them."""
        keywords = overlaid(self._origin.keywords, spelled(options, SolveOptions))
        return Solution(self._reading, self._origin._replace(keywords=keywords))

    def mended(self, array: ArrayLike) -> Reading:
        """The same picture, place and markers, with corrected `walls` or `tiles`."""
        with translated():
            return Reading(self._reading.mended(_sources.numbers(array)), self._origin)

    @property
    def kind(self) -> Literal["grid", "block", "freeform"]:
        return self._reading.kind()

    @property
    def walls(self) -> NDArray[np.uint8] | None:
        """A grid's wall codes: left 1, up 2, right 4, down 8."""
        return self._reading.array() if self.kind == "grid" else None

    @property
    def tiles(self) -> NDArray[np.uint8] | None:
        """A block maze's tiles: 0 for road and 1 for wall."""
        return self._reading.array() if self.kind == "block" else None

    @property
    def corners(self) -> NDArray[np.float32] | None:
        """The outer wall's corners as pixels, clockwise from the top-left."""
        return self._reading.corners()

    @property
    def image_size(self) -> tuple[int, int] | None:
        """The width and height of the upright picture."""
        return self._reading.image_size()

    @property
    def confidence(self) -> float | None:
        """The chance that the reading of a picture is exact."""
        return self._reading.confidence()

    @property
    def doubtful(self) -> list[Edge]:
        """The edges that are unclear, the worst first."""
        return self._reading.doubtful()

    @property
    def hidden(self) -> list[Edge]:
        """The edges that something covers."""
        return self._reading.hidden()

    @property
    def marks(self) -> list[Mark]:
        """Every marker seen, used as an end or not."""
        return [Mark(px=px, cell=cell, colour=colour) for px, cell, colour in self._reading.marks()]

    @property
    def index(self) -> int:
        """The maze's position in its file, from 0."""
        return self._reading.index()

    @property
    def page(self) -> int | None:
        """Its page of a PDF or TIFF, from 1."""
        return self._reading.page()

    def _with_frame(self) -> _native.Reading:
        """Reading copies no frame, so that is left until a picture is wanted."""
        return self._reading.with_frame(self._origin.frame) if self._origin.frame else self._reading

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self._reading.array().astype(dtype or "uint8", copy=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._with_frame(), self._origin._replace(frame=None))

    def __repr__(self) -> str:
        return f"<mazecv.Reading of a {self.kind} maze>"


class Solution(Reading):
    """A reading, with its route if it has one. Without one, `status` says why, and the route's arrays are empty."""

    def __init__(self, native: _native.Reading, origin: Origin) -> None:
        super().__init__(native, origin)
        with translated():
            self._solution = native.solve(origin.keywords)

    @property
    def status(self) -> Literal["solved", "unsolvable", "no_endpoints"]:
        return self._solution.status()

    @property
    def message(self) -> str | None:
        """Why there is no route, and what to do about it."""
        return self._solution.message()

    @property
    def start(self) -> tuple[int, int] | None:
        return self._end(0)

    @property
    def end(self) -> tuple[int, int] | None:
        """Of several, the one that was reached."""
        return self._end(1)

    def _end(self, which: int) -> tuple[int, int] | None:
        ends = self._solution.ends()
        return ends[which] if ends and self.kind != "freeform" else None

    @property
    def endpoints(self) -> Literal["given", "markers", "openings", "assumed"] | None:
        """How the ends were chosen."""
        return self._solution.endpoints()

    @property
    def path(self) -> NDArray[np.int32]:
        """Each cell of the route as (row, col). A free-form maze has none."""
        return self._solution.path()[: 0 if self.kind == "freeform" else None]

    @property
    def route_px(self) -> NDArray[np.float32]:
        """The route as a line of (x, y) pixels."""
        return self._solution.route_px()

    @property
    def waypoints(self) -> NDArray[np.float64]:
        """The start, each turning point and the end as (x, y), in the units of `world` or `cell_size`."""
        return self._solution.waypoints()

    @property
    def commands(self) -> list[Command]:
        """A turn and a distance for each leg. The first turn is from `heading`, or 0."""
        return [Command(turn=turn, forward=forward) for turn, forward in self._solution.commands()]

    @property
    def turns(self) -> int:
        return self._solution.turns()

    @property
    def report(self) -> dict[str, Any]:
        """All that is known, as the command's `--json` gives it."""
        report: dict[str, Any] = json.loads(self._solution.export("json", []))
        return report

    def to_world(self, x: float, y: float) -> tuple[float, float] | None:
        """Where a pixel lies in the units of the waypoints. None for a maze that has no place in a picture."""
        return self._solution.to_world(x, y)

    def draw(self, *, order: _sources.Order | None = None, **look: Unpack[Look]) -> NDArray[np.uint8]:
        """The maze with its route, as an array. Its colours are in the order of the input's, unless one is given."""
        is_rgb = self._origin.is_rgb if order is None else _sources.is_rgb(order)
        with translated():
            return self._on_frame().draw(is_rgb, spelled(look, Look))

    def export(self, format: str, **look: Unpack[Look]) -> bytes:
        """A file's contents, in any of the command's formats."""
        with translated():
            return self._on_frame().export(format, spelled(look, Look))

    def save(self, path: str | os.PathLike[str], format: str | None = None, **look: Unpack[Look]) -> None:
        """Writes a file. Its extension picks the format, unless one is given."""
        Path(path).write_bytes(self.export(format or Path(path).suffix.removeprefix("."), **look))

    def _on_frame(self) -> _native.Solution:
        return self._with_frame().solve(self._origin.keywords) if self._origin.frame else self._solution

    def _repr_png_(self) -> bytes:
        return self.export("png")

    def __repr__(self) -> str:
        return f"<mazecv.Solution of a {self.kind} maze: {self.status}>"
