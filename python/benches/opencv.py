"""Times mazecv.solve(frame) beside the classic OpenCV pipeline on the same arrays, and then on two threads.

usage: opencv.py SPEED.py PHOTOS

SPEED.py has the pipeline, as `solve_with_opencv`. It runs without its reading, drawing and writing. PHOTOS has the
folders `vga` and `2mp`, of closed 10x10 mazes. Each time is the best of several alternating rounds.
"""

import runpy
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest import mock

import cv2
import numpy as np

import mazecv

ROUNDS = 15
FRAMES_A_ROUND = 240
SIZES = {"vga": (640, 480), "2mp": (1920, 1080)}


def frame_of(photo: Path, width: int, height: int) -> np.ndarray:
    """The photo at this height, with more table on both sides if it is too narrow."""
    pixels = cv2.imread(str(photo))
    assert pixels is not None, photo
    fitted = cv2.resize(pixels, (pixels.shape[1] * height // pixels.shape[0], height), interpolation=cv2.INTER_AREA)
    spare = width - fitted.shape[1]
    return cv2.copyMakeBorder(fitted, 0, 0, spare // 2, spare - spare // 2, cv2.BORDER_REPLICATE)


def best_ms(jobs: list[Callable[[], object]]) -> list[float]:
    """For one frame."""
    best = [float("inf")] * len(jobs)
    for _ in range(ROUNDS):
        for index, job in enumerate(jobs):
            began = time.perf_counter()
            job()
            best[index] = min(best[index], 1000 * (time.perf_counter() - began) / FRAMES_A_ROUND)
    return best


def measure(pipeline: Callable[[Any, Any], None], frames: list[np.ndarray]) -> str:
    frames = (frames * FRAMES_A_ROUND)[:FRAMES_A_ROUND]

    def with_opencv() -> None:
        patches = {"imread": lambda index: frames[int(index)], "circle": lambda *_: None, "imwrite": lambda *_: None}
        with mock.patch.multiple(cv2, **patches):  # type: ignore[call-overload]
            for index in range(len(frames)):
                pipeline(index, "")

    def with_mazecv(share: list[np.ndarray]) -> None:
        for frame in share:
            solution = mazecv.solve(frame)
            assert np.asarray(solution).shape == (10, 10) and len(solution.path) >= 19, solution.message

    with ThreadPoolExecutor(2) as pool:
        halves = [frames[::2], frames[1::2]]
        opencv, one, two = best_ms([with_opencv, lambda: with_mazecv(frames), lambda: [*pool.map(with_mazecv, halves)]])
    return (
        f"OpenCV {opencv:.2f} ms, mazecv {one:.2f} ms: {opencv / one:.2f}x; "
        f"two threads {two:.2f} ms a frame: {one / two:.2f}x"
    )


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    cv2.setNumThreads(1)
    pipeline = runpy.run_path(sys.argv[1])["solve_with_opencv"]
    for folder, (width, height) in SIZES.items():
        frames = [frame_of(photo, width, height) for photo in sorted(Path(sys.argv[2], folder).glob("*.jpg"))]
        print(f"{width}x{height}, {len(frames)} frames: {measure(pipeline, frames)}")


if __name__ == "__main__":
    main()
