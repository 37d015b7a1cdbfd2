"""A folder of pictures to a table, on a Dask cluster: folder_on_dask.py FOLDER TABLE.csv [SCHEDULER]

Without a scheduler's address it starts a local cluster. Every worker must have mazecv, and see the folder.
"""

import csv
import sys
from pathlib import Path

from distributed import Client

import mazecv


def row_of(picture: Path) -> dict[str, object]:
    """A solution can be pickled too, but would bring its picture along."""
    try:
        solution = mazecv.solve(picture)
    except (mazecv.Error, OSError) as refusal:
        return {"status": getattr(refusal, "status", "error"), "message": refusal}
    return {"status": solution.status, "kind": solution.kind, "turns": solution.turns, "message": solution.message}


if __name__ == "__main__":
    folder, table, *scheduler = sys.argv[1:]
    pictures = sorted(path for path in Path(folder).resolve().rglob("*") if path.is_file())
    with Client(scheduler[0]) if scheduler else Client(dashboard_address=None) as client:
        rows = client.gather(client.map(row_of, pictures))
    with open(table, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["input", "status", "kind", "turns", "message"])
        writer.writeheader()
        writer.writerows({"input": picture, **row} for picture, row in zip(pictures, rows, strict=True))
