"""Readings, solutions and refusals, and that they agree with the command."""

import json
import pickle
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest

import mazecv

WORLD = np.array([[0, 90], [90, 90], [90, 0], [0, 0]], np.float32)


def command(*arguments: object) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([Path(sys.executable).with_name("mazecv"), *map(str, arguments)], capture_output=True)


def test_the_report_and_the_files_are_the_commands(photo: Path, tmp_path: Path) -> None:
    options = "--world 0,90,90,90,90,0,0,0 --heading left --turn-cost 2 --clearance 1.5 --end 0,0 --end 0,9"
    report = json.loads(command(photo, *options.split(), "--json", "-o", tmp_path / "command.png").stdout)
    solution = mazecv.solve(photo, world=WORLD, heading="left", turn_cost=2, clearance=1.5, end=[(0, 0), (0, 9)])
    assert {"input": str(photo), **solution.report} == report
    for field in "walls", "path", "waypoints", "commands", "turns", "start", "end", "image_size", "endpoints":
        assert np.array_equal(np.asarray(getattr(solution, field)), report[field]), field
    assert np.allclose(solution.route_px, report["route_px"], atol=0.06)
    row, col = report["start"]
    assert solution.to_world(*solution.route_px[0]) == pytest.approx(9 * np.array([col + 0.5, 9.5 - row]), abs=0.01)
    solution.save(tmp_path / "module.PNG")
    assert (tmp_path / "module.PNG").read_bytes() == (tmp_path / "command.png").read_bytes() == solution._repr_png_()
    assert command("no such file").returncode == 3


def test_a_reading_is_solved_again_with_its_earlier_options(frame: np.ndarray) -> None:
    reading = mazecv.read(frame, cell_size=180, start=(0, 0), end=np.array([9, 9]))
    first = reading.solve()
    later = reading.solve(start_px=first.route_px[3])
    assert np.array_equal(later.path, first.path[3:]) and later.waypoints[-1].tolist() == [1710, 1710]
    assert reading.solve(world=WORLD).waypoints[0].tolist() == [4.5, 85.5]
    assert np.array_equal(mazecv.solve(frame, like=later).path, later.path)


def test_a_maze_without_a_route_says_why() -> None:
    solution = mazecv.solve(b"S..")
    assert (solution.status, solution.path.shape, solution.commands) == ("no_endpoints", (0, 2), [])
    assert solution.message and solution.message.endswith("Give `start` and `end`.")


def test_a_refusal_has_a_guess_to_mend_and_survives_pickling(frame: np.ndarray) -> None:
    truth = mazecv.solve(frame.copy(), start=(0, 0))
    rows, cols = np.ogrid[: frame.shape[0], : frame.shape[1]]
    frame[np.hypot(cols - 720, rows - 480) < 75] = (120, 150, 205)
    with pytest.raises(mazecv.Unreadable) as caught:
        mazecv.solve(frame)
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert (type(refusal), str(refusal), refusal.kind) == (mazecv.Unreadable, str(caught.value), "covered")
    assert refusal.guess.hidden
    assert np.array_equal(refusal.guess.mended(truth.walls).solve(start=(0, 0)).path, truth.path)


def test_results_of_every_source_are_the_same_after_pickling(frame: np.ndarray, repository: Path) -> None:
    pictures = [repository / "test_images" / name for name in ("bent_book_page.jpg", "drawing_with_arrows.png")]
    sources: list[Path | bytes | np.ndarray] = [frame, b"2;0\n1;3\n", *pictures]
    for source in sources:
        solution = mazecv.solve(source, cell_size=2)
        copy = pickle.loads(pickle.dumps(solution))
        assert (copy.report, copy.export("txt")) == (solution.report, solution.export("txt"))
        assert np.array_equal(copy.draw(view="original"), solution.draw(view="original"))


def test_every_maze_of_a_file_gets_an_answer() -> None:
    answers = list(mazecv.solve_all(b"S.\n#E\n\nS#?\n\nS#E\n"))
    assert [answer.status for answer in answers] == ["solved", "error", "unsolvable"]


def test_mazes_from_arrays() -> None:
    maze = mazecv.generate(16, 16, seed=1, loops=5)
    assert np.array_equal(mazecv.read(mazecv.from_walls(maze).solve().export("maz")), maze)
    assert mazecv.from_tiles([[False, True], [False, False]]).solve(start=(0, 0), end=(1, 1)).turns == 1
    with pytest.raises(mazecv.Error, match="disagree"):
        mazecv.from_walls([[15, 0]])
    with pytest.raises(ValueError, match="whole numbers"):
        mazecv.from_walls([[271, -1]])


def test_the_wheel_needs_only_numpy_and_has_its_types_and_notices() -> None:
    wheel = metadata.distribution("mazecv")
    assert wheel.version == mazecv.__version__ == command("--version").stdout.split()[1].decode()
    assert [requirement[:5] for requirement in wheel.requires or []] == ["numpy"]
    assert "cp310-abi3" in str(wheel.read_text("WHEEL"))
    assert {"py.typed", "_native.pyi", "NOTICES.txt"} <= {file.name for file in wheel.files or []}
