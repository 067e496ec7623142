"""From saving `tools.yaml` to the new tool answering, with 30 sources, while other calls go on."""

import threading
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from contenders import CallFailed, Server, rows

POSTGRES = (
    "host: ${PG_HOST}\nport: ${PG_PORT}\nuser: ${PG_USER}\npassword: '${PG_PASSWORD}'\ndatabase: ${DATABASE}"
)
SOURCES = {"postgres": POSTGRES, "mongodb": "uri: ${MONGO_URI}", "sqlite": "database: ${SQLITE_FILE}"}
PATIENCE = 30


def with_thirty_sources(three_sources: str) -> str:
    more = (
        f"---\nkind: source\nname: {kind}_{number}\ntype: {kind}\n{settings}\n"
        for kind, settings in SOURCES.items()
        for number in range(9)
    )
    return three_sources + "".join(more)


def measure(server: Server, config: Path, round_number: int) -> dict[str, float]:
    tool = f"added_{round_number}"
    addition = f"---\nkind: tool\nname: {tool}\ntype: postgres-sql\nsource: hotels\ndescription: New.\n"
    text = f"{config.read_text()}{addition}statement: SELECT {round_number} AS n\n"
    outcomes: list[bool] = []
    done = threading.Event()

    def keep_calling() -> None:
        connection = server.connect()
        while not done.wait(0.002):
            try:
                outcomes.append(rows(connection, "hotel_by_id", {"id": 7})[0]["id"] == 7)
            except (CallFailed, HTTPException, OSError):
                outcomes.append(False)

    caller = threading.Thread(target=keep_calling, daemon=True)
    caller.start()
    time.sleep(0.3)
    connection, found = server.connect(), None
    saved = time.perf_counter()
    config.write_text(text)
    while found != [{"n": round_number}]:
        if time.perf_counter() - saved > PATIENCE:
            raise SystemExit(f"{tool} did not answer within {PATIENCE} s")
        time.sleep(0.001)
        with suppress(CallFailed):
            found = rows(connection, tool, {})
    took = time.perf_counter() - saved
    time.sleep(0.3)
    done.set()
    caller.join()
    return {
        "ms": took * 1e3,
        "other calls": len(outcomes),
        "failed calls": outcomes.count(False),
        "peak MB": server.peak_megabytes(),
    }
