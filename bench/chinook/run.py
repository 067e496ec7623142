"""Runs Chinook, spread over four stores, against its single SQLite file, and then with planted faults.

QUERN_TEST_POSTGRES_URL and QUERN_TEST_MONGO_URL name the servers. Each gets a database `quern_chinook`.
"""

import argparse
import json
import random
import re
import socket
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import faults
import requests
import stores

Ask = Callable[[str, str], dict[str, Any]]


def write_project(chinook: sqlite3.Connection, project: Path, dice: random.Random) -> None:
    sources, links = stores.load(chinook, project), stores.links(chinook)
    dataset = {"sources": list(sources), "links": [link.settings(True) for link in links]}
    settings = {"sources": sources, "datasets": {"chinook": dataset}}
    (project / "config/tools.yaml").write_text(json.dumps(settings, indent=2))

    faults.write_shipments(project / "post.db", dice)
    datasets = {
        "chinook": dataset | {"sources": [*sources, "post"], "columns": faults.SHIPMENT_COLUMNS},
        "no_normalizers": dataset | {"links": [link.settings(False) for link in links]},
        "no_links": dataset | {"links": []},
    }
    settings = {
        "sources": sources | {"post": {"kind": "sqlite", "database": "post.db"}},
        "datasets": datasets,
    }
    (project / "config/faults.yaml").write_text(json.dumps(settings, indent=2))


@contextmanager
def serving(quern: Path, project: Path) -> Iterator[Ask]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command: list[str | Path] = [quern, "--project", project, "--config", project / "config/faults.yaml"]
    server = subprocess.Popen([*command, "serve", "--listen", address], stderr=subprocess.DEVNULL)

    def ask(sql: str, dataset: str) -> dict[str, Any]:
        body = {"sql": sql, "dataset": dataset, "max_rows": 100_000}
        return dict(requests.post(f"http://{address}/sql", json=body, timeout=120).json())

    try:
        while server.poll() is None:
            with suppress(requests.ConnectionError):
                requests.get(f"http://{address}/health", timeout=30)
                break
            time.sleep(0.1)
        yield ask
    finally:
        server.terminate()
        server.wait()


def comparable(rows: list[Any], is_ordered: bool) -> list[str]:
    """Keys lose their prefixes, and money is compared to a hundredth of a cent."""

    def cell(value: Any) -> str:
        text = re.sub(r"^[a-z]+(id|ref)_", "", str(value))
        return f"{float(text):.4f}" if re.fullmatch(r"-?\d+(\.\d+)?", text) else text

    lines = [" | ".join(map(cell, row)) for row in rows]
    return lines if is_ordered else sorted(lines)


def written_queries() -> list[str]:
    text = re.sub(r"^--.*\n", "", Path(__file__).with_name("queries.sql").read_text(), flags=re.MULTILINE)
    return [query.strip() for query in text.split(";") if query.strip()]


def compare_with_sqlite(chinook: sqlite3.Connection, ask: Ask) -> bool:
    queries, same = written_queries(), 0
    for sql in queries:
        answer, is_ordered = ask(sql, "chinook"), "ORDER BY" in sql.splitlines()[-1]
        expected = comparable(chinook.execute(sql).fetchall(), is_ordered)
        if expected and comparable(answer["rows"], is_ordered) == expected:
            same += 1
        else:
            print(f"DIFFERS: {sql}\n  {answer.get('error') or answer['rows'][:3]}\n  {expected[:3]}")
    print(f"{same} of {len(queries)} queries return what the SQLite file returns")
    return same == len(queries)


def plant_faults(cases: list[faults.Case], ask: Ask) -> bool:
    planted, caught, stopped = Counter[str](), Counter[str](), Counter[str]()
    for case in dict.fromkeys(cases):
        answer = ask(case.faulty, case.dataset)
        outcomes = {check["outcome"] for check in answer["checks"] if check["name"] == case.check}
        planted[case.kind] += 1
        if next((it for it in ("fail", "warn") if it in outcomes), None) == case.outcome:
            caught[case.kind] += 1
        else:
            stopped[case.kind] += answer["status"] != "answered"
            print(f"MISSED in {case.dataset}: {case.faulty}\n  {answer.get('error') or outcomes}")
    print("\n| fault | planted | contract's outcome | stopped by an error instead |\n|---|---|---|---|")
    for kind, count in planted.items():
        print(f"| {kind} | {count} | {caught[kind]} | {stopped[kind]} |")
    print(f"| all | {planted.total()} | {caught.total()} | {stopped.total()} |\n")

    correct, found = list(dict.fromkeys([*written_queries(), *(it.correct for it in cases)])), Counter[str]()
    for sql in correct:
        answer = ask(sql, "chinook")
        findings = [check for check in answer["checks"] if check["outcome"] != "pass"]
        if findings or answer["status"] != "answered":
            is_warning = findings and all(check["outcome"] == "warn" for check in findings)
            found["warned" if is_warning else "failed"] += 1
            print(f"FLAGGED: {sql}\n  {answer.get('error') or [check['detail'] for check in findings]}")
    print(f"of {len(correct)} correct queries, {found['failed']} failed and {found['warned']} drew a warning")
    is_quiet = not found["failed"] and found["warned"] <= 0.05 * len(correct)
    return is_quiet and caught.total() >= 0.9 * planted.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chinook", type=Path, help="Chinook_Sqlite.sqlite")
    parser.add_argument("--quern", type=Path, required=True)
    parser.add_argument("--project", type=Path, required=True, help="the folder to write the project to")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=40, help="draws of each kind; repeats count once")
    arguments = parser.parse_args()
    chinook = sqlite3.connect(f"{arguments.chinook.resolve().as_uri()}?mode=ro", uri=True)
    dice, project = random.Random(arguments.seed), arguments.project.resolve()
    write_project(chinook, project, dice)
    with serving(arguments.quern, project) as ask:
        is_same = compare_with_sqlite(chinook, ask)
        cases = list(faults.Planter(chinook, dice).cases(arguments.faults))
        return 0 if (not cases or plant_faults(cases, ask)) and is_same else 1


if __name__ == "__main__":
    sys.exit(main())
