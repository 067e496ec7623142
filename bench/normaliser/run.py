#!/usr/bin/env python3
"""Times the `strip-prefix` component, through the host, beside the same Rust function compiled natively.

Both take an Arrow column of distinct keys and give one, on one thread. Each run is a new process.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Run:
    seconds: float
    result_hash: str
    peak_megabytes: float


def build() -> Path:
    cargo = [
        "cargo",
        "build",
        "--release",
        "-p",
        "quern-host",
        "--example",
        "normaliser",
        "--message-format=json",
    ]
    messages = subprocess.run(cargo, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(Path(made) for line in messages.splitlines() if (made := json.loads(line).get("executable")))


def run(program: Path, contender: str, keys: int) -> Run:
    child = subprocess.Popen([program, contender, str(keys)], stdout=subprocess.PIPE, text=True)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{contender} failed")
    seconds, result_hash = child.communicate()[0].split()
    return Run(float(seconds), result_hash, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="an already built `normaliser` example of quern-host")
    parser.add_argument("--keys", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    program = arguments.program or build()

    runs: dict[str, list[Run]] = {"native": [], "plugin": []}
    if len({run(program, contender, arguments.keys).result_hash for contender in runs}) != 1:
        sys.exit("the contenders' results differ")
    for _ in range(arguments.runs):
        for contender, done in runs.items():
            done.append(run(program, contender, arguments.keys))

    medians = {}
    for contender, done in runs.items():
        times = [1000 * each.seconds for each in done]
        medians[contender] = statistics.median(times)
        peak = max(each.peak_megabytes for each in done)
        spread = f"{min(times):.1f} to {max(times):.1f}"
        print(f"{contender}: {medians[contender]:.1f} ms ({spread}), peak {peak:.0f} MB")
    print(f"ratio {medians['plugin'] / medians['native']:.2f}")


if __name__ == "__main__":
    main()
