"""Ways to run one round of a workload, and the table that compares them."""

import http.client
import json
import math
import multiprocessing
import os
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Rows = list[Any]


@dataclass
class Round:
    seconds: float
    rows: Rows
    peak_megabytes: float | None


Contender = Callable[[], Round]


def peak_of(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def command(arguments: Sequence[str | Path], read: Callable[[str], Rows]) -> Contender:
    """A whole process, from its start to its exit. `read` finds the result, outside the timing."""

    def run() -> Round:
        with tempfile.NamedTemporaryFile("r") as report:
            # A child of this large process would inherit its peak memory, and one of `time` does not.
            measured = ["time", "--format=%M", f"--output={report.name}", *arguments]
            started = time.perf_counter()
            done = subprocess.run(measured, capture_output=True, text=True, check=False)
            seconds = time.perf_counter() - started
            if done.returncode:
                raise SystemExit(f"{arguments[0]} failed: {done.stderr}{done.stdout}")
            return Round(seconds, read(done.stdout), int(report.read()) * 1024 / 1e6)

    return run


@contextmanager
def worker(function: Callable[..., tuple[float, Rows]], *arguments: Any) -> Iterator[Contender]:
    """A warm Python process, with its imports done and its connections open."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pid = pool.submit(os.getpid).result()
        yield lambda: Round(*pool.submit(function, *arguments).result(), peak_of(pid))


@contextmanager
def server(quern: Sequence[str | Path], dataset: str, sql: str) -> Iterator[Contender]:
    """`POST /sql` on a warm `quern serve`, with its checks on. Quern has no cache of results."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = subprocess.Popen([*quern, "serve", "--listen", f"127.0.0.1:{port}"], stderr=subprocess.DEVNULL)

    def run() -> Round:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        body = json.dumps({"dataset": dataset, "sql": sql})
        started = time.perf_counter()
        connection.request("POST", "/sql", body, {"Content-Type": "application/json"})
        answer = json.load(connection.getresponse())
        seconds = time.perf_counter() - started
        if answer["status"] != "answered":
            raise SystemExit(f"Quern failed: {answer['error']}")
        return Round(seconds, answer["rows"], peak_of(process.pid))

    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield run
    finally:
        process.terminate()
        process.wait()


def same_rows(left: Rows, right: Rows) -> bool:
    def same(a: Any, b: Any) -> bool:
        is_fraction = isinstance(a, float) or isinstance(b, float)
        return math.isclose(float(a), float(b), rel_tol=1e-9) if is_fraction else str(a) == str(b)

    pairs = zip(*(sorted(rows, key=lambda row: str(row[0])) for rows in (left, right)), strict=False)
    return len(left) == len(right) > 0 and all(len(a) == len(b) and all(map(same, a, b)) for a, b in pairs)


def compare(title: str, contenders: dict[str, Contender], rounds: int) -> float:
    """Checks that all agree, then times them in turns. Returns the median of the first, which is Quern."""
    first = next(iter(contenders))
    results = {name: run().rows for name, run in contenders.items()}
    for name, rows in results.items():
        if not same_rows(results[first], rows):
            raise SystemExit(f"{title}: {name} gives {rows[:3]}, and {first} gives {results[first][:3]}")
    turns = [{name: run() for name, run in contenders.items()} for _ in range(rounds)]
    times = {name: [turn[name].seconds * 1000 for turn in turns] for name in contenders}
    base = statistics.median(times[first])
    print(f"\n| {title} | median, ms | range, ms | Quern's time over this | peak MB |\n|---|---|---|---|---|")
    for name, series in times.items():
        median, peak = statistics.median(series), max(turn[name].peak_megabytes or 0 for turn in turns)
        spread = f"{min(series):.0f} to {max(series):.0f}"
        print(f"| {name} | {median:.0f} | {spread} | {base / median:.2f} | {peak:.0f} |", flush=True)
    return base
