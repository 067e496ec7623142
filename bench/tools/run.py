"""Declared tools beside MCP Toolbox: the same rows, the throughput of one tool, and the time to reload."""

import argparse
import json
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import reload
import same_rows
import stores
import throughput
from contenders import NAMES, Server, serving

TOOLS = (Path(__file__).parent / "tools.yaml").read_text()


def config_of(folder: Path, name: str) -> Path:
    return folder / name / "config" / "tools.yaml"


@contextmanager
def both(quern: Path, folder: Path, tools_yaml: str) -> Iterator[dict[str, Server]]:
    """Each has its own copy of the file, so that one's reload costs the other nothing."""
    with ExitStack() as running:
        for name in NAMES:
            config_of(folder, name).parent.mkdir(parents=True, exist_ok=True)
            config_of(folder, name).write_text(tools_yaml)
        yield {name: running.enter_context(serving(name, quern, config_of(folder, name))) for name in NAMES}


def in_turns(title: str, rounds: int, measure: Callable[[str, int], dict[str, float]]) -> None:
    """Prints each figure's median and range. A first round warms up, and is not counted."""
    results = [{name: measure(name, number) for name in NAMES} for number in range(rounds + 1)][1:]
    print(f"\n| {title} | {' | '.join(NAMES)} |\n|---|---|---|")
    for figure in results[0][NAMES[0]]:
        series = ([result[name][figure] for result in results] for name in NAMES)
        cells = (
            f"{statistics.median(values):.1f} ({min(values):.1f} to {max(values):.1f})" for values in series
        )
        print(f"| {figure} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quern", type=Path, required=True, help="a release build")
    parser.add_argument("--only", choices=["rows", "calls", "reload"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=4, help="of calls in each round")
    options = parser.parse_args()
    quern = options.quern.resolve()
    with tempfile.TemporaryDirectory() as scratch, stores.loaded(folder := Path(scratch)):
        with both(quern, folder, TOOLS) as servers:
            print(json.dumps(same_rows.compare(**servers)))
            if options.only in (None, "calls"):
                title = f"one row, {throughput.CLIENTS} clients"
                in_turns(
                    title, options.rounds, lambda name, _: throughput.measure(servers[name], options.seconds)
                )
        if options.only in (None, "reload"):
            with both(quern, folder, reload.with_thirty_sources(TOOLS)) as servers:
                in_turns(
                    "reload, 30 sources",
                    options.rounds,
                    lambda name, number: reload.measure(servers[name], config_of(folder, name), number),
                )


if __name__ == "__main__":
    main()
