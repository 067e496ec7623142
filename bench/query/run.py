"""Cross-store queries beside their peers: two joins, an export, a one-store aggregate and the cold start."""

import argparse
import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import peers
from contenders import Contender, Rows, command, compare, peak_of, same_rows, server, worker
from stores import REVIEWS_FOR_EACH_SHOP, Stores, loaded

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
WORKLOADS = ["states", "city", "export", "aggregate", "cold"]
JOIN = (
    "SELECT s.state, avg(r.rating) FROM reviews.review r "
    "JOIN shops.shop s ON r.shop_ref = s.shop_id {} GROUP BY 1"
)
AGGREGATE = "SELECT rating, count(*), sum(id), min(shop_ref{}), max(id) FROM review GROUP BY 1"


@dataclass
class Bench:
    binary: Path
    project: Path
    stores: Stores
    rounds: int

    @property
    def quern(self) -> list[str | Path]:
        return [self.binary, "--project", self.project]

    def sql(self, sql: str) -> Contender:
        return command(
            [*self.quern, "sql", "--dataset=local", "--json", sql], lambda out: json.loads(out)["rows"]
        )

    def psql(self, *arguments: str) -> list[str | Path]:
        installed = Path(os.environ.get("QUERN_CACHE", REPOSITORY / ".cache")) / "servers/bin/psql"
        return [installed if installed.exists() else "psql", "-X", self.stores.postgres_url, *arguments]

    def join(self, title: str, city: str | None) -> float:
        sql = JOIN.format(f"WHERE s.city = '{city}'" if city else "")
        with ExitStack() as running:
            contenders = {
                "Quern, warm": running.enter_context(server(self.quern, "local", sql)),
                "Quern, a new process": self.sql(sql),
                "the floor": running.enter_context(worker(peers.floor, self.stores, city)),
                "pandas": running.enter_context(worker(peers.pandas_merge, self.stores, city)),
            }
            if self.stores.trino_url:
                direct = running.enter_context(worker(peers.on_trino, self.stores, city))
                pid = os.environ.get("QUERN_TEST_TRINO_PID")
                contenders["Trino, warm"] = lambda: replace(
                    direct(), peak_megabytes=peak_of(int(pid)) if pid else None
                )
                routed = running.enter_context(server(self.quern, "on_trino", sql))()
                if not same_rows(routed.rows, contenders["Quern, warm"]().rows):
                    raise SystemExit(f"{title}: Quern gives other rows on Trino")
                print(f"\n{title}: the same rows through Trino, in {routed.seconds:.1f} s with checks")
            return compare(title, contenders, self.rounds)

    def states(self, size: str) -> float:
        return self.join(f"Average by state, {size}", None)

    def city(self, size: str) -> float:
        return self.join(f"The 100 shops of one city, {size}", "City 7")

    def export(self, size: str) -> float:
        file = self.project / "reviews.parquet"
        digest = "SELECT count(*), sum(id * rating), sum(length(shop_ref)), max(posted)::text FROM {}"
        stored = csv_rows(
            subprocess.check_output(self.psql("--csv", "-tc", digest.format("review")), text=True)
        )
        export = [
            *self.quern,
            "sql",
            "--dataset=local",
            "--format=parquet",
            f"--output={file}",
            "FROM review",
        ]
        copy = self.psql("-o", os.devnull, "-c", "COPY review TO STDOUT (FORMAT binary)")
        contenders = {
            "Quern": command(export, lambda _: duckdb.execute(digest.format(f"'{file}'")).fetchall()),
            "COPY to nowhere": command(copy, lambda _: stored),
        }
        return compare(f"Export to Parquet, {size}", contenders, self.rounds)

    def aggregate(self, size: str) -> float:
        psql = command(self.psql("--csv", "-tc", AGGREGATE.format(' COLLATE "C"')), csv_rows)
        contenders = {"Quern": self.sql(AGGREGATE.format("")), "psql": psql}
        return compare(f"An aggregate inside PostgreSQL, {size}", contenders, self.rounds)

    def cold(self, _: str) -> float:
        script = "import duckdb; print(duckdb.sql('select 1').fetchall()[0][0])"
        contenders = {
            "Quern": self.sql("SELECT id FROM staff.person WHERE name = 'Person 1'"),
            "Python and duckdb": command([sys.executable, "-c", script], csv_rows),
        }
        return compare("Cold start on a SQLite file", contenders, self.rounds * 4)


def csv_rows(text: str) -> Rows:
    return list(csv.reader(text.splitlines()))


@contextmanager
def project_over(stores: Stores) -> Iterator[Path]:
    os.environ.update(
        MONGO_URL=stores.mongo_url,
        POSTGRES_URL=stores.postgres_url,
        DATABASE=stores.database,
        TRINO_URL=stores.trino_url or "",
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "config").mkdir()
        shutil.copy(HERE / "tools.yaml", folder / "config")
        with closing(sqlite3.connect(folder / "staff.db")) as staff, staff:
            staff.execute("CREATE TABLE person (id INTEGER PRIMARY KEY, name TEXT)")
            staff.executemany(
                "INSERT INTO person VALUES (?, ?)", ((n, f"Person {n}") for n in range(1, 1001))
            )
        yield folder


@contextmanager
def trino_running(is_wanted: bool) -> Iterator[str | None]:
    if not is_wanted or "QUERN_TEST_TRINO_URL" in os.environ:
        yield os.environ["QUERN_TEST_TRINO_URL"] if is_wanted else None
        return
    script = REPOSITORY / "scripts/trino"
    exports = subprocess.check_output([script, "start"], text=True).split()[1:]
    os.environ.update(export.partition("=")[::2] for export in exports)
    try:
        yield os.environ["QUERN_TEST_TRINO_URL"]
    finally:
        subprocess.run([script, "stop"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quern", type=Path, required=True, help="a release build")
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=WORKLOADS)
    parser.add_argument("--shops", nargs="+", type=int, default=[20_000, 200_000], help="each has 25 reviews")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--without-trino", action="store_true")
    parser.add_argument("--keep-data", action="store_true", help="leave the databases for the next run")
    options = parser.parse_args()
    medians: dict[str, list[float]] = {}
    with trino_running(
        not options.without_trino and bool({"states", "city"} & set(options.only))
    ) as trino_url:
        for shops in options.shops:
            with (
                loaded(Stores(shops, trino_url), options.keep_data) as stores,
                project_over(stores) as project,
            ):
                bench = Bench(options.quern.resolve(), project, stores, options.rounds)
                for name in options.only:
                    if name != "cold" or name not in medians:
                        median = getattr(bench, name)(f"{shops * REVIEWS_FOR_EACH_SHOP:,} reviews")
                        medians.setdefault(name, []).append(median)
    for name, (smallest, *larger) in medians.items():
        if larger:
            growth = options.shops[-1] / options.shops[0]
            print(f"{name}: {growth:g} times the data takes Quern {larger[-1] / smallest:.1f} times as long")


if __name__ == "__main__":
    main()
