"""Prints NOTICES.txt: the licences and notices of every crate that is compiled into the module, on any platform.

Each text stands once, under the files that have it. Fonts, colour profiles and C sources inside a crate are included.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_COMPILED = {"tests", "test", "examples", "benches", "doc", "docs", ".github"}


def cargo(arguments: str) -> str:
    command = ["cargo", *arguments.split(), "--locked"]
    return subprocess.run(command, cwd=Path(__file__).parent, check=True, stdout=subprocess.PIPE, text=True).stdout


def notices_of(folder: Path) -> list[Path]:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and NOTICE.search(path.name))
    return sorted(path for path in found if NOT_COMPILED.isdisjoint(path.parts) and path.suffix not in (".rs", ".toml"))


def main() -> None:
    tree = cargo("tree --package mazecv-python --edges normal,no-proc-macro --target all --prefix none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata --format-version 1"))["packages"]
    crates = [it for it in packages if it["source"] and (it["name"], "v" + it["version"]) in linked]
    lines, texts = set(), defaultdict(list)
    for crate in sorted(crates, key=lambda it: it["id"].split("#")[1]):
        folder = Path(crate["manifest_path"]).parent
        notices = notices_of(folder)
        authors = "" if notices or not crate["authors"] else ", by " + ", ".join(crate["authors"])
        lines.add(f"{crate['name']}: {crate['license']}{authors}")
        for notice in notices:
            text = (folder / notice).read_text(encoding="utf-8", errors="replace")
            texts[" ".join(text.split())].append((f"{crate['name']}/{notice.as_posix()}", text.strip()))
    parts = ["mazecv's Python module contains these Rust crates.\n\n" + "\n".join(sorted(lines))]
    parts += ["\n".join(sorted({name for name, _ in files})) + "\n\n" + files[0][1] for files in texts.values()]
    sys.stdout.buffer.write((f"\n\n{'=' * 100}\n".join(parts) + "\n").encode())


if __name__ == "__main__":
    main()
