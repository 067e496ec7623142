"""Times reading and typing an xlsx of a million cells and a CSV of 100 MB, beside pandas and DuckDB.

Quern's time is that of a whole `quern sql` process on a `files` source. Each file is also read at a
tenth of its size.

    python bench/sheets/run.py --quern target/release/quern
"""

import argparse
import csv
import datetime
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import xlsxwriter
from peers import DIGEST

HEADER = ["id", "day", "site", "variety", "note", "plants", "rows_sown", "mass", "moisture", "height"]
FULL_ROWS = {"xlsx": 100_000, "csv": 1_320_000}
PEERS = {
    "xlsx": {"pandas with openpyxl": "openpyxl", "pandas with calamine": "calamine"},
    "csv": {"DuckDB, into a table": "TABLE", "DuckDB, streamed": "VIEW"},
}


@dataclass
class Run:
    seconds: float
    megabytes: float
    digest: list[str]


def rows(count: int) -> Iterator[list[object]]:
    chance = random.Random(7)
    for number in range(1, count + 1):
        yield [
            number,
            datetime.date(2015, 1, 1) + datetime.timedelta(chance.randrange(3650)),
            f"site {chance.randrange(40)}",
            f"variety {chance.randrange(300)}",
            chance.choice(["lodged", "even stand", "late, patchy", "bird damage"]),
            chance.randrange(2000),
            chance.randrange(4, 30),
            round(chance.uniform(1, 15000), 2),
            round(chance.uniform(8, 30), 1),
            round(chance.uniform(40, 250), 1),
        ]


def write(file: Path, count: int) -> None:
    if file.suffix == ".csv":
        with file.open("w", newline="") as text:
            csv.writer(text).writerow(HEADER)
            csv.writer(text).writerows(rows(count))
        return
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        for index, row in enumerate(rows(count), 1):
            sheet.write_row(index, 0, row)


def project(folder: Path, kind: str, count: int) -> Path:
    """A project whose one table is `readings`. It is kept from an earlier run in the same folder."""
    root = folder / f"{kind}-{count}"
    if not (root / "config").exists():
        root.mkdir(parents=True, exist_ok=True)
        write(root / f"data.{kind}", count)
        (root / "config").mkdir()
        source = f"sources:\n  readings: {{ kind: files, path: data.{kind}, union: true }}\n"
        (root / "config/tools.yaml").write_text(source)
    return root


def measure(command: list[str]) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - started
    if not output["rows"]:
        sys.exit(f"{command[0]} failed: {output['error']}")
    digest = [str(value) for value in output["rows"][0]]
    return Run(output.get("seconds", seconds), usage.ru_maxrss / 1024, digest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quern", required=True)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=list(FULL_ROWS))
    parser.add_argument("--data", type=Path, help="keeps the generated files here for the next run")
    arguments = parser.parse_args()
    print(
        "| file | reader | median | least to most | peak memory | against Quern |\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for kind in [arguments.only] if arguments.only else FULL_ROWS:
            counts = (FULL_ROWS[kind], FULL_ROWS[kind] // 10)
            full, tenth = (project(arguments.data or Path(scratch), kind, count) for count in counts)
            file, peers = full / f"data.{kind}", str(Path(__file__).with_name("peers.py"))
            commands = {
                name: [arguments.quern, "--project", str(root), "sql", DIGEST, "--json"]
                for name, root in [("Quern", full), ("Quern, a tenth of the rows", tenth)]
            }
            commands |= {name: [sys.executable, peers, peer, str(file)] for name, peer in PEERS[kind].items()}
            rounds = [{name: measure(run) for name, run in commands.items()} for _ in range(arguments.runs)]
            for name in PEERS[kind]:
                if rounds[0][name].digest != rounds[0]["Quern"].digest:
                    sys.exit(f"{name} gave {rounds[0][name].digest}, and Quern {rounds[0]['Quern'].digest}")
            ours = statistics.median(runs["Quern"].seconds for runs in rounds)
            for name in commands:
                seconds = [runs[name].seconds for runs in rounds]
                median, memory = statistics.median(seconds), max(runs[name].megabytes for runs in rounds)
                print(
                    f"| {kind}, {file.stat().st_size / 1e6:.0f} MB | {name} | {median:.2f} s "
                    f"| {min(seconds):.2f} to {max(seconds):.2f} s | {memory:.0f} MB | {median / ours:.2f}× |"
                )


if __name__ == "__main__":
    main()
