"""The examples run as they stand."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import mazecv


def run(example: str, *arguments: Path) -> str:
    script = Path(__file__).parents[1] / "examples" / example
    return subprocess.run([sys.executable, script, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_arm_goes_from_before_one_opening_to_before_the_other(photo: Path) -> None:
    lines = run("webcam_to_arm.py", photo).splitlines()
    assert {lines[0], lines[-1]} == {"G1 X301.0 Y99.0", "G1 X139.0 Y-99.0"}
    assert len(lines) == mazecv.solve(photo).turns + 2


def test_a_local_cluster_fills_the_table(photo: Path, tmp_path: Path) -> None:
    (tmp_path / "in").mkdir()
    shutil.copy(photo, tmp_path / "in")
    (tmp_path / "in/torn.jpg").write_bytes(photo.read_bytes()[:900])
    run("folder_on_dask.py", tmp_path / "in", tmp_path / "table.csv")
    rows = csv.DictReader((tmp_path / "table.csv").read_text().splitlines())
    assert [(Path(row["input"]).name, row["status"]) for row in rows] == [
        ("photo.jpg", "solved"),
        ("torn.jpg", "error"),
    ]
