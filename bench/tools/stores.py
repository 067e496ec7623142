"""Scratch databases on the test servers, with the generated rows that the workloads read."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import psycopg
import pymongo

HERE = Path(__file__).parent
HOTELS = 10_000


def address(variable: str) -> str:
    if variable not in os.environ:
        raise SystemExit(f'{variable} is not set; run: eval "$(scripts/servers start)"')
    return os.environ[variable]


@contextmanager
def loaded(folder: Path) -> Iterator[None]:
    """Also sets the variables that the YAML files read."""
    name = f"quern_bench_{uuid.uuid4().hex[:12]}"
    postgres_url, mongo_url = address("QUERN_TEST_POSTGRES_URL"), address("QUERN_TEST_MONGO_URL")
    postgres = urlsplit(postgres_url)
    os.environ.update(
        PG_HOST=postgres.hostname or "",
        PG_PORT=str(postgres.port or 5432),
        PG_USER=unquote(postgres.username or ""),
        PG_PASSWORD=unquote(postgres.password or ""),
        MONGO_URI=mongo_url,
        DATABASE=name,
        SQLITE_FILE=str(folder / "rooms.db"),
    )
    with closing(sqlite3.connect(folder / "rooms.db")) as rooms:
        rooms.executescript((HERE / "rooms.sql").read_text())
    mongo: pymongo.MongoClient[dict[str, Any]] = pymongo.MongoClient(mongo_url)
    with psycopg.connect(postgres_url, autocommit=True) as admin, mongo:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            with psycopg.connect(postgres_url, dbname=name) as hotels:
                hotels.execute((HERE / "hotels.sql").read_text().replace(":hotels", str(HOTELS)))
            mongo[name].guest.insert_many(guest(number) for number in range(1, 61))
            yield
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
            mongo.drop_database(name)


def guest(number: int) -> dict[str, Any]:
    document = {
        "_id": number,
        "name": f"Guest {number}",
        "home": {"city": ["Basel", "Bern", "Zürich"][number % 3]},
        "nights": [number % 4, number % 7],
        "spent": number * 12.5,
    }
    return document | {"is_member": True} if number % 2 else document
