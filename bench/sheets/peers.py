"""Reads and types one file with a peer, and prints the seconds that took and a digest of the values.

The seconds leave out the start of Python and the import of the library.
"""

import json
import sys
import time
from typing import Any

# Reads every column, so that no reader can skip one.
DIGEST = (
    "SELECT count(id), max(day)::VARCHAR, count(DISTINCT site), count(DISTINCT variety), max(length(note)), "
    "sum(plants), sum(rows_sown), round(avg(mass), 6), round(avg(moisture), 6), round(avg(height), 6) "
    "FROM readings"
)


def with_pandas(engine: str, file: str) -> tuple[float, list[Any]]:
    import pandas

    started = time.perf_counter()
    frame = pandas.read_excel(file, engine=engine)
    digest = [
        int(frame["id"].count()),
        str(frame["day"].max().date()),
        *(int(frame[name].nunique()) for name in ["site", "variety"]),
        int(frame["note"].str.len().max()),
        *(int(frame[name].sum()) for name in ["plants", "rows_sown"]),
        *(round(float(frame[name].mean()), 6) for name in ["mass", "moisture", "height"]),
    ]
    return time.perf_counter() - started, digest


def with_duckdb(file: str, relation: str) -> tuple[float, list[Any]]:
    import duckdb

    started = time.perf_counter()
    connection = duckdb.connect()
    connection.execute(f"CREATE {relation} readings AS FROM read_csv('{file}')")
    digest = list(connection.execute(DIGEST).fetchall()[0])
    return time.perf_counter() - started, digest


if __name__ == "__main__":
    peer, file = sys.argv[1:]
    is_duckdb = peer in ("TABLE", "VIEW")
    seconds, digest = with_duckdb(file, peer) if is_duckdb else with_pandas(peer, file)
    print(json.dumps({"seconds": seconds, "rows": [digest]}))
