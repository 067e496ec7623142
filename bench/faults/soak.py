"""Watches Quern's memory, connections, descriptors and threads under a steady load."""

import statistics
import time

import psutil
from stage import Stage

SAMPLES = 240
# How far the last quarter's median may lie above the second's: as a share, and by an amount.
GROWTH = 0.1
SLACK = {"memory, MB": 5, "store connections": 2, "descriptors": 4, "threads": 4}


def sample(on: Stage) -> dict[str, float]:
    quern = psutil.Process(on.quern.child.pid)
    to_stores = [each for each in quern.net_connections() if each.raddr and each.raddr.port in on.store_ports]
    figures = [quern.memory_info().rss / 1e6, len(to_stores), quern.num_fds(), quern.num_threads()]
    return dict(zip(SLACK, figures, strict=True))


def run(on: Stage, minutes: float) -> list[str]:
    """Returns what grew. The first quarter is for pools and caches to fill."""
    samples = []
    for _ in range(SAMPLES):
        time.sleep(60 * minutes / SAMPLES)
        samples.append(sample(on))
    problems = []
    print(f"{'median by quarter':<20}{1:>7}{2:>7}{3:>7}{4:>7}{'peak':>7}")
    for name, slack in SLACK.items():
        values = [each[name] for each in samples]
        quarters = [
            statistics.median(values[start : start + SAMPLES // 4])
            for start in range(0, SAMPLES, SAMPLES // 4)
        ]
        print(f"{name:<20}" + "".join(f"{value:>7.0f}" for value in [*quarters, max(values)]))
        if quarters[3] > quarters[1] * (1 + GROWTH) + slack:
            problems.append(f"{name} grew from {quarters[1]:.0f} to {quarters[3]:.0f}")
    return problems
