"""The keywords, and their spelling for the library's parser."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._results import Solution

Keywords = list[tuple[str, bytes]]


class SolveOptions(TypedDict, total=False):
    """Cells are (row, col), and pixels (x, y). None is the same as leaving one out."""

    start: ArrayLike | None
    end: ArrayLike | None
    start_px: ArrayLike | None
    end_px: ArrayLike | None
    algorithm: Literal["bfs", "dfs", "dijkstra", "bidijkstra", "astar", "astar-euclid"] | None
    world: ArrayLike | None
    cell_size: float | None
    heading: Literal["up", "right", "down", "left"] | float | None
    clearance: float | None
    turn_cost: float | None


class Options(SolveOptions, total=False):
    """Those, and the ones that govern how a picture is read."""

    index: int | None
    grid: ArrayLike | None
    corners: ArrayLike | None
    like: Solution | Mapping[str, Any] | str | os.PathLike[str] | bytes | None


class Look(TypedDict, total=False):
    """How a picture of a solution looks."""

    view: Literal["warped", "original"] | None
    style: Literal["dots", "line"] | None
    size: int | None


def spelled(options: Mapping[str, Any], known: type[SolveOptions | Look]) -> Keywords:
    keywords = []
    for name, value in options.items():
        if name not in known.__annotations__:
            raise TypeError(f"no option is called {name!r} here; use {', '.join(known.__annotations__)}")
        if value is None:
            continue
        if name == "like":
            keywords.append((name, _report(value)))
        elif name == "end" and _is_nested(value) and all(map(_is_nested, value)):
            keywords += [(name, _text(cell).encode()) for cell in value]
        else:
            keywords.append((name, _text(value).encode()))
    return keywords


def overlaid(earlier: Keywords, later: Keywords) -> Keywords:
    """The two ways to give an end, or the units, replace each other."""

    def subject(name: str) -> str:
        return "world" if name == "cell_size" else name.removesuffix("_px")

    replaced = {subject(name) for name, _ in later}
    return [keyword for keyword in earlier if subject(keyword[0]) not in replaced] + later


def _is_nested(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def _text(value: Any) -> str:  # noqa: ANN401
    return ",".join(map(_text, value)) if _is_nested(value) else str(value).removesuffix(".0")


def _report(like: Any) -> bytes:  # noqa: ANN401
    if isinstance(like, str | os.PathLike):
        return Path(like).read_bytes()
    report = getattr(like, "report", like)
    if not isinstance(report, bytes | Mapping):
        raise TypeError(f"like takes a Solution, a report or its path, not {type(like).__name__}")
    return report if isinstance(report, bytes) else json.dumps(dict(report)).encode()
