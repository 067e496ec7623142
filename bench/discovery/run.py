"""Measures link discovery on data whose links are known, and a query on a source of 3,000 tables."""

import argparse
import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from schemas import Link, Servers, foreign_keys, spread_with_prefixes, without_constraints

WIDE_TABLES = 3000
DAB_LINKS: dict[str, set[Link]] = {
    "yelp": {
        ("checkin.business_id", "business.business_id"),
        ("review.business_ref", "business.business_id"),
        ("review.user_id", "user.user_id"),
        ("tip.business_ref", "business.business_id"),
        ("tip.user_id", "user.user_id"),
    },
    "bookreview": {("review.purchase_id", "books_info.book_id")},
}


@dataclass
class Project:
    quern: Path
    folder: Path

    def run(self, *arguments: str | Path) -> Any:
        command = [self.quern, "--project", self.folder, "--json", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"quern {arguments[0]} failed: {done.stdout}{done.stderr}")
        return json.loads(done.stdout)

    def under(self, name: str) -> "Project":
        return Project(self.quern, self.folder / name)


@dataclass
class Score:
    name: str
    known: set[Link]
    found: set[Link]

    @classmethod
    def of(cls, name: str, known: set[Link], project: Project, sources: list[str]) -> "Score":
        """Gives Quern the sources and nothing else."""
        for source in sources:
            project.run("add", source)
        profile = project.run("profile")
        if profile["links"] or profile["skipped"]:
            sys.exit(f"{name}: links were known, or tables skipped: {profile['skipped']}")
        found = {(column(link["from"]), column(link["to"])) for link in profile["proposals"]}
        return cls(name, known, found)


def column(names: list[str]) -> str:
    return ",".join(name.split(".", 1)[1].lower() for name in names)


def report(title: str, scores: list[Score]) -> None:
    right = sum(len(score.known & score.found) for score in scores)
    found = sum(len(score.found) for score in scores)
    known = sum(len(score.known) for score in scores)
    print(f"{title}: {right} of {known} links found, {found - right} others proposed", end="; ")
    print(f"precision {right / max(found, 1):.1%}, recall {right / known:.1%}")
    for score in scores:
        for label, links in ("missed", score.known - score.found), ("other", score.found - score.known):
            for referring, referred in sorted(links):
                print(f"  {label}: {score.name}: {referring} -> {referred}")


def stripped(project: Project, files: list[Path], keep_primary_keys: bool) -> Iterator[Score]:
    for file in files:
        own = project.under(f"{file.stem}-{keep_primary_keys}")
        own.folder.mkdir()
        without_constraints(file, own.folder / "bare.sqlite", keep_primary_keys)
        yield Score.of(file.stem, foreign_keys(file), own, [str(own.folder / "bare.sqlite")])


def dab(project: Project, data: Path, servers: Servers) -> Iterator[Score]:
    # `quern eval` loads the dumps into the servers.
    flags = ["--postgres", servers.postgres, "--mongo", servers.mongo]
    project.under("load").run("eval", data, "--trials", "1", "--mode", "deterministic", *flags)
    sources = {
        "yelp": [
            servers.mongo_url("quern_eval_yelp_businessinfo_database"),
            str(data / "query_yelp/query_dataset/yelp_user.db"),
        ],
        "bookreview": [
            servers.postgres_url("quern_eval_bookreview_books_database"),
            str(data / "query_bookreview/query_dataset/review_query.db"),
        ],
    }
    for name, known in DAB_LINKS.items():
        yield Score.of(name, known, project.under(name), sources[name])


def wide(project: Project, servers: Servers) -> None:
    """Times one-table requests beside a source that has only that table."""
    for count in 1, WIDE_TABLES:
        names = ["invoices"] + [f"ledger_{number}" for number in range(1, count)]
        statements = [
            f"CREATE TABLE {name} (id integer PRIMARY KEY, amount integer);"
            f"INSERT INTO {name} VALUES (1, 10), (2, 32);"
            for name in names
        ]
        file = project.folder / f"wide{count}.sqlite"
        with closing(sqlite3.connect(file)) as database:
            database.executescript(f"BEGIN; {''.join(statements)} COMMIT;")
        with servers.scratch_postgres() as (url, connection):
            for statement in statements:
                connection.execute(statement.encode())
            for kind, source in ("SQLite", str(file)), ("PostgreSQL", url):
                own = project.under(f"wide-{kind}-{count}")
                own.run("add", source)
                sql = median_ms(own, "sql", "SELECT sum(amount) FROM invoices")
                ask = median_ms(own, "ask", "What is the total amount of invoices?", "--mode=deterministic")
                profiles = len(list(own.folder.glob(".quern/cache/catalog-*/*")))
                print(f"{kind}, {count} tables: sql {sql:.0f} ms, ask {ask:.0f} ms, {profiles} profiled")


def median_ms(project: Project, *arguments: str) -> float:
    times = []
    for _ in range(7):
        began = time.perf_counter()
        rows = project.run(*arguments)["rows"]
        times.append((time.perf_counter() - began) * 1000)
        if float(rows[0][0]) != 42:
            sys.exit(f"{arguments} gave {rows}")
    return statistics.median(times)


def main() -> None:
    parts = ["spider", "chinook", "dab", "wide"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quern", type=Path, required=True)
    parser.add_argument("--data", type=Path, required=True, help="holds spider/, chinook/ and dab/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--exclude", nargs="+", default=[], help="Spider databases to leave unread")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    with tempfile.TemporaryDirectory() as folder:
        project = Project(arguments.quern.resolve(), Path(folder))
        if "spider" in arguments.only:
            files = [
                file for file in sorted(data.glob("spider/*.sqlite")) if file.stem not in arguments.exclude
            ]
            report("Spider without foreign keys", list(stripped(project, files, True)))
            report("Spider without any keys", list(stripped(project, files, False)))
        if "chinook" in arguments.only:
            file, own = data / "chinook/Chinook_Sqlite.sqlite", project.under("chinook")
            with spread_with_prefixes(file, own.folder, Servers.from_environment()) as sources:
                report("Chinook over four stores", [Score.of("chinook", foreign_keys(file), own, sources)])
        if "dab" in arguments.only:
            for score in dab(project, data / "dab", Servers.from_environment()):
                report(score.name, [score])
        if "wide" in arguments.only:
            wide(project, Servers.from_environment())


if __name__ == "__main__":
    main()
