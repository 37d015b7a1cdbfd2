"""Every kind of input gives the same maze, and a wrong one a clear exception."""

import io
import json
import subprocess
import sys
import threading
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image

import mazecv

LAYOUTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "packed": lambda frame: frame,
    "cropped": lambda frame: frame[50:-50, 101:-50],
    "every second row and column": lambda frame: frame[::2, ::2],
    "every second row": lambda frame: np.repeat(frame, 2, axis=0)[::2],
    "backwards": lambda frame: frame[::-1, ::-1].copy()[::-1, ::-1],
    "channels backwards": lambda frame: frame[..., ::-1].copy()[..., ::-1],
    "by columns": np.asfortranarray,
    "with alpha": lambda frame: np.dstack([frame, np.full_like(frame[..., 0], 255)]),
    "without its alpha": lambda frame: np.dstack([frame, frame[..., 0]])[..., :3],
}


@pytest.fixture
def walls(repository: Path) -> list[list[int]]:
    return list(json.loads((repository / "expected/photo.json").read_text()))


def test_paths_bytes_and_images_give_the_same_walls(photo: Path, walls: list[list[int]]) -> None:
    image, exif, turned = Image.open(photo), Image.Exif(), io.BytesIO()
    exif[0x0112] = 3
    image.rotate(180).save(turned, "jpeg", exif=exif, quality=95)
    images = [image, image.convert("L"), image.convert("CMYK"), image.quantize(), Image.open(turned)]
    sources: list[Any] = [photo, str(photo), photo.read_bytes(), memoryview(photo.read_bytes()), *images]
    for source in sources:
        assert np.array_equal(mazecv.read(source), walls), source


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_strides_give_the_same_maze_and_colours(layout: str, frame: np.ndarray, walls: list[list[int]]) -> None:
    view = LAYOUTS[layout](frame)
    solution = mazecv.solve(view)
    assert np.array_equal(solution, walls)
    assert np.array_equal(solution.draw(view="original")[:20, :20], view[:20, :20, :3])


def test_gray_and_rgb_frames(frame: np.ndarray, walls: list[list[int]]) -> None:
    assert np.array_equal(mazecv.read(frame[..., 1]), walls)
    bgr, rgb = mazecv.solve(frame), mazecv.solve(frame[..., ::-1].copy(), order="rgb")
    assert np.array_equal(rgb.draw(), bgr.draw()[..., ::-1]) and np.array_equal(rgb.draw(order="bgr"), bgr.draw())


def test_markers_keep_their_colours_in_either_order() -> None:
    drawn = mazecv.generate(8, 8, seed=1).solve()
    for reading in mazecv.read(drawn.draw()), mazecv.read(drawn.draw(order="rgb"), order="rgb"):
        assert [(mark["cell"], mark["colour"]) for mark in reading.marks] == [((0, 0), "blue"), ((7, 7), "red")]


def test_a_frame_and_its_crop_are_not_copied(frame: np.ndarray) -> None:
    mazecv.solve(frame[1:, 1:])
    tracemalloc.start()
    assert [mazecv.solve(view).status for view in (frame, frame[50:, 50:], frame[..., ::-1])] == ["solved"] * 3
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < frame.nbytes / 20


def test_a_buffer_that_is_used_again_does_not_show_in_the_drawing(frame: np.ndarray) -> None:
    solution = mazecv.solve(frame)
    before = solution.draw(view="original")
    frame[:] = 0
    assert np.abs(solution.draw(view="original") - before.astype(int)).mean() < 6


def test_other_threads_run_while_it_works(repository: Path) -> None:
    frame, events = np.array(Image.open(repository / "test_images/hard_shadow.jpg")), []

    def work() -> None:
        mazecv.solve(frame, order="rgb")
        events.append("solved")

    interval = sys.getswitchinterval()
    # The worker then keeps the lock until it lets go of it itself.
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        events.append("meanwhile")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["meanwhile", "solved"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_forked_process_reads_what_its_parent_did_and_more(repository: Path) -> None:
    closed, with_arrows = (repository / "test_images" / name for name in ("hard_shadow.jpg", "drawing_with_arrows.png"))
    script = f"""if True:
        import multiprocessing, mazecv
        try:
            mazecv.solve(b"P2 40 40 255 " + b"9 200 " * 800)
        except mazecv.NoMaze:
            with multiprocessing.get_context("fork").Pool(1) as pool:
                print(*(it.status for it in pool.map_async(mazecv.solve, {[str(closed), str(with_arrows)]}).get(30)))
    """
    assert subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE).stdout == b"solved solved\n"


@pytest.mark.parametrize(
    ("source", "exception", "words"),
    [
        (None, TypeError, "OpenCV gives None"),
        ([[0, 1]], TypeError, "not list"),
        (np.zeros((9, 9), np.float32), TypeError, "float32"),
        (Image.new("I;16", (9, 9)), TypeError, "uint16"),
        (np.zeros(9, np.uint8), ValueError, "shape"),
        (np.zeros((3, 90, 90), np.uint8), ValueError, "shape"),
        (np.zeros((0, 9, 3), np.uint8), ValueError, "empty"),
        (np.broadcast_to(np.uint8(0), (10**6, 10**6, 3)), ValueError, "over the limit"),
        (np.broadcast_to(np.uint8(200), (90, 90, 3)), mazecv.NoMaze, "give `corners` and `grid`"),
        (np.zeros((1, 1), np.uint8), mazecv.NoMaze, "no maze"),
        (b"", mazecv.Error, "empty"),
        ("no such file.jpg", FileNotFoundError, "no such file"),
    ],
)
def test_a_wrong_input_is_a_clear_exception(source: Any, exception: type[Exception], words: str) -> None:  # noqa: ANN401
    with pytest.raises(exception, match=words):
        mazecv.solve(source)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cell_size": float("nan")}, "change `cell_size`"),
        ({"clearance": -1}, "change `clearance`"),
        ({"world": np.zeros((4, 2))}, "change `world`"),
        ({"world": [1, 2]}, "world: expected eight numbers"),
        ({"start": (-1, 0)}, "start: expected a row and a column"),
        ({"start": (10, 0)}, "outside the 10x10 maze"),
        ({"heading": "north"}, "heading: expected up"),
        ({"order": "hsv"}, "order is 'hsv'"),
        ({"like": {}}, "like: this is no report"),
    ],
)
def test_a_wrong_option_is_named(options: dict[str, Any], words: str, photo: Path) -> None:
    with pytest.raises(mazecv.BadArgument, match=words):
        mazecv.solve(photo, **options)


def test_an_unknown_option_is_a_type_error(photo: Path) -> None:
    with pytest.raises(TypeError, match="cell_size"):
        mazecv.solve(photo, cellsize=3)  # type: ignore[call-arg]
