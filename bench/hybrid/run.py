"""Measures what a model adds in hybrid mode, on the questions that the planner leaves.

QUERN_MODEL_URL and QUERN_MODEL name the model. A stopped run goes on from the log in --work.
"""

import argparse
import json
import math
import random
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

SPIDER_QUESTIONS = 40
HARMONIZER_SETS = ["nl_query_benchmark_dataset.json", "text_to_sql_benchmark_dataset.json"]
CONFIDENT = 0.8

Json = dict[str, Any]


@dataclass
class Bench:
    quern: Path
    work: Path

    def run(self, project: Path, *arguments: str | Path) -> Any:
        command = [self.quern, "--project", project, "--json", *arguments]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout)

    def once(self, name: str, measure: Callable[[], Any]) -> Any:
        file = self.work / "log" / f"{name}.json"
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(measure(), indent=1))
        return json.loads(file.read_text())

    def evaluate(self, suite: Path, *arguments: str) -> list[Json]:
        results: list[Json] = self.run(self.work, "eval", suite, *arguments)["results"]
        return results


def spider(bench: Bench, suite: Path) -> list[Json]:
    planned = bench.once("spider-planner", partial(bench.evaluate, suite, "--mode", "deterministic"))
    left = sorted(trial["id"] for trial in planned if trial["reason"] == "not_understood")
    chosen = sorted(random.Random(6).sample(left, min(SPIDER_QUESTIONS, len(left))))
    print(f"Spider: the planner left {len(left)} of {len(planned)}")
    hybrid = partial(bench.evaluate, suite, "--mode", "hybrid", "--only")
    return [bench.once(f"spider-{case}", partial(hybrid, case))[0] for case in chosen]


def holds(row: list[Any], wanted: Any) -> bool:
    if isinstance(wanted, int | float):
        return any(isinstance(cell, int | float) and math.isclose(cell, wanted) for cell in row)
    return wanted is None or wanted in row


def is_right(case: Json, rows: list[list[Any]]) -> bool:
    """Records are compared by their number; a question that the set marks unsupported has no right answer."""
    expected = case["expected_result"]
    if not (case.get("expected_supported") or case.get("expected_status") == "supported"):
        return False
    if "top_group" in expected:
        return len(rows) == 1 and holds(rows[0], expected["top_group"]["group_value"])
    items = expected.get("aggregation_items", [])
    return len(rows) == expected["count"] and all(
        any(holds(row, item["group_value"]) and holds(row, item["metric_value"]) for row in rows)
        for item in items
    )


def ask(bench: Bench, project: Path, case: Json) -> Json:
    answer = bench.run(project, "ask", "--mode", "hybrid", case["question"])
    right = "right" if is_right(case, answer["rows"]) else "wrong"
    return {
        "question": case["question"],
        "verdict": {"answered": right, "failed": "failed"}.get(answer["status"], "abstained"),
        "detail": answer["answer"],
        "confidence": answer["confidence"],
        "model_calls": sum(step["kind"] == "model" for step in answer["trace"]["steps"]),
    }


def harmonizer(bench: Bench, sets: Path, project: Path) -> list[Json]:
    cases = [case for name in HARMONIZER_SETS for case in json.loads((sets / name).read_text())]
    trials = [
        bench.once(f"harmonizer-{at}", partial(ask, bench, project, case)) for at, case in enumerate(cases)
    ]
    asked = [trial for trial in trials if trial["model_calls"]]
    print(f"harmonizer: {len(asked)} of {len(cases)} reached the model")
    return asked


def report(trials: list[Json]) -> None:
    verdicts = Counter(trial["verdict"] for trial in trials)
    wrong = [trial for trial in trials if trial["verdict"] == "wrong"]
    confident = sum(trial["confidence"] >= CONFIDENT for trial in wrong)
    calls = sum(trial["model_calls"] for trial in trials)
    print(
        f"  {len(trials)} questions, {calls} model calls: {dict(verdicts)}; {confident} wrong and confident"
    )
    for trial in wrong:
        print(f"  wrong: {trial['question']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quern", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the log")
    parser.add_argument("--spider", type=Path, help="Spider's folder")
    parser.add_argument(
        "--harmonizer",
        type=Path,
        nargs=2,
        metavar=("SETS", "PROJECT"),
        help="the sets' folder, and a project with their six rows (bench/sheets/load_observations.py)",
    )
    arguments = parser.parse_args()
    bench = Bench(arguments.quern.resolve(), arguments.work.resolve())
    bench.work.mkdir(parents=True, exist_ok=True)
    if arguments.harmonizer:
        report(harmonizer(bench, *arguments.harmonizer))
    if arguments.spider:
        report(spider(bench, arguments.spider.resolve()))


if __name__ == "__main__":
    main()
