#!/usr/bin/env python3
"""Asks Quern, in words, for each metric of MetricFlow's tutorial, and compares with MetricFlow."""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from oracle import Cell, Expected

# What the dataset's `dbt.path` is, within the dbt project.
FORMS = {"folder": ".", "manifest": "target/manifest.json", "semantic": "target/semantic_manifest.json"}
MONTH = re.compile(r"\d{4}-\d\d")
MIDNIGHT = re.compile(r"[T ]00:00:00Z?$")


def figures(rows: list[list[Cell]]) -> dict[tuple[str, ...], float]:
    """Each group's figure. A group whose figure is null is the same as one that has no row."""

    def key(value: Cell) -> str:
        text = MIDNIGHT.sub("", str(value))
        return f"{text}-01" if MONTH.fullmatch(text) else text

    found = {tuple(sorted(map(key, row[:-1]))): float(row[-1]) for row in rows if row[-1] is not None}
    if len(found) != sum(row[-1] is not None for row in rows):
        raise ValueError("a group has several rows")
    return found


def difference(binary: Path, project: Path, question: str, rows: list[list[Cell]]) -> str | None:
    run = subprocess.run([binary, "ask", question, "--json"], cwd=project, capture_output=True, timeout=300)
    answer = json.loads(run.stdout)
    if answer.get("status") != "answered":
        return (
            f"{answer.get('status')}: {answer.get('options') or answer.get('error') or answer.get('answer')}"
        )
    try:
        ours, theirs = figures(answer["rows"]), figures(rows)
    except ValueError as error:
        return f"{error}: {answer['answer']}"
    for group in sorted(ours.keys() | theirs.keys()):
        if not math.isclose(ours.get(group, math.nan), theirs.get(group, math.nan), abs_tol=1e-9):
            return f"{group}: Quern has {ours.get(group)}, MetricFlow {theirs.get(group)}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the tutorial's YAML files and seeds, in one folder")
    parser.add_argument("binary", type=Path)
    parser.add_argument("--work", type=Path, help="keeps MetricFlow's results here for the next run")
    parser.add_argument("--form", choices=FORMS, default="folder", help="what Quern reads")
    parser.add_argument("--only", default="", help="a regular expression for the questions to ask")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.work or Path(scratch)).resolve()
        dbt, results, project = work / "dbt", work / "metricflow.json", work / "quern"
        if not results.exists():
            # In a process of its own, which holds the database's lock until it ends.
            oracle = Path(__file__).with_name("oracle.py")
            subprocess.run([sys.executable, oracle, arguments.data.resolve(), dbt, results], check=True)
        dataset = {"sources": ["shop"], "dbt": {"path": str(dbt / FORMS[arguments.form]), "source": "shop"}}
        source = {"kind": "duckdb", "database": str(dbt / "shop.duckdb")}
        (project / "config").mkdir(parents=True, exist_ok=True)
        settings = {"sources": {"shop": source}, "datasets": {"tutorial": dataset}}
        (project / "config/tools.yaml").write_text(json.dumps(settings))
        binary = arguments.binary.resolve()
        subprocess.run([binary, "check"], cwd=project, check=True, timeout=300)

        expected: list[Expected] = json.loads(results.read_text())
        asked = failed = 0
        for case in (case for case in expected if re.search(arguments.only, case["question"])):
            if case["rows"] is None:
                print(f"skipped  {case['question']}: MetricFlow refuses it")
                continue
            asked += 1
            if differs := difference(binary, project, case["question"], case["rows"]):
                failed += 1
                print(f"differs  {case['question']}: {differs}", flush=True)
    print(f"{asked - failed} of {asked} equal MetricFlow's")
    sys.exit(failed > 0 or asked == 0)


if __name__ == "__main__":
    main()
