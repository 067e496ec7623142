"""Scores table detection against a folder of labelled spreadsheets.

The folder's manifest.json lists each file's blocks, with their header rows, data range and spot cells.

    python bench/sheets/detection.py FOLDER --quern target/release/quern
"""

import argparse
import json
import math
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def preview(quern: Path, file: Path) -> Json:
    with tempfile.TemporaryDirectory() as no_project:
        command = [str(quern), "sheet", "preview", str(file), "--json", "--cells"]
        done = subprocess.run(command, cwd=no_project, capture_output=True, text=True, check=False)
    found: Json = json.loads(done.stdout)
    return found


def corners(cells: str) -> tuple[str, int, str, int]:
    left, top, right, bottom = re.findall(r"[A-Z]+|\d+", cells)
    return left, int(top), right, int(bottom)


def has_range(block: Json, label: Json) -> bool:
    """The same range, or one that differs only by rows that were marked as totals."""
    if block["data_range"] is None:
        return False
    left, top, right, bottom = corners(block["data_range"])
    want_left, want_top, want_right, want_bottom = corners(label["data_range"])
    differing = set(range(top, bottom + 1)) ^ set(range(want_top, want_bottom + 1))
    return (left, right) == (want_left, want_right) and differing <= set(block["summary_rows"])


def has_value(cell: Json | None, spot: Json) -> bool:
    if cell is None or cell["type"] != spot["type"]:
        return False
    if spot["type"] == "number":
        return math.isclose(cell["value"], spot["value"], rel_tol=1e-12)
    return bool(cell["value"] == spot["value"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quern", type=Path, required=True)
    arguments = parser.parse_args()
    blocks = right_blocks = spots = right_spots = 0
    for entry in json.loads((arguments.folder / "manifest.json").read_text())["files"]:
        found = preview(arguments.quern.resolve(), (arguments.folder / entry["file"]).resolve())
        for label in entry["blocks"]:
            blocks += 1
            on_sheet = [block for block in found.get("blocks", []) if block["sheet"] == label["sheet"]]
            same = [b for b in on_sheet if b["header_rows"] == label["header_rows"] and has_range(b, label)]
            place = f"{entry['file']} {label['sheet'] or ''}"
            if not same:
                got = found.get("error") or [(b["header_rows"], b["data_range"]) for b in on_sheet]
                print(f"{place}: wanted {label['header_rows']} {label['data_range']}, got {got}")
                continue
            right_blocks += 1
            for spot in label["spot_cells"]:
                cell = same[0]["cells"].get(spot["cell"])
                spots += 1
                right_spots += has_value(cell, spot)
                if not has_value(cell, spot):
                    print(f"{place}: wanted {spot}, got {cell}")
    print(f"blocks: {right_blocks} of {blocks}; spot cells in those: {right_spots} of {spots}")


if __name__ == "__main__":
    main()
