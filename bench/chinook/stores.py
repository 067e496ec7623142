"""Spreads Chinook over four stores, with different prefixes on the two sides of each cross-store link."""

import json
import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import duckdb
import psycopg
import pymongo

DATABASE = "quern_chinook"
STORE_OF = {
    "Invoice": "billing",
    "InvoiceLine": "billing",
    "Track": "music",
    "Album": "music",
    "Customer": "people",
    "Artist": "people",
    "Genre": "people",
    "Employee": "office",
    "MediaType": "office",
    "Playlist": "office",
    "PlaylistTrack": "office",
}
TYPES = {"INTEGER": "BIGINT", "NUMERIC": "DECIMAL(10,2)", "DATETIME": "TIMESTAMP", "NVARCHAR": "TEXT"}


@dataclass(frozen=True)
class Link:
    table: str
    column: str
    target: str
    key: str

    @property
    def crosses_stores(self) -> bool:
        return STORE_OF[self.table] != STORE_OF[self.target]

    def settings(self, normalize: bool) -> dict[str, str]:
        ends = {
            "from": f"{STORE_OF[self.table]}.{self.table}.{self.column}",
            "to": f"{STORE_OF[self.target]}.{self.target}.{self.key}",
        }
        # Another store refers to an employee's key, so it has a prefix even where its own table does.
        has_prefix = self.crosses_stores or self.target == "Employee"
        return ends | {"normalize": "strip-prefix"} if normalize and has_prefix else ends


def links(chinook: sqlite3.Connection) -> list[Link]:
    return [
        Link(table, key[3], key[2], key[4])
        for table in STORE_OF
        for key in chinook.execute(f"PRAGMA foreign_key_list({table})")
    ]


def prefixed(chinook: sqlite3.Connection, table: str) -> tuple[str, list[str], list[list[Any]]]:
    """A table's CREATE statement, its columns and its rows."""
    prefixes = {}
    for link in links(chinook):
        if link.crosses_stores:
            prefixes[link.table, link.column] = f"{link.target.lower()}ref_"
            prefixes[link.target, link.key] = f"{link.target.lower()}id_"
    info = chinook.execute(f"PRAGMA table_info({table})").fetchall()
    names = [column[1] for column in info]
    types = ["TEXT" if (table, it[1]) in prefixes else TYPES[it[2].split("(")[0]] for it in info]
    key = ", ".join(f'"{column[1]}"' for column in info if column[5])
    declared = ", ".join(f'"{name}" {kind}' for name, kind in zip(names, types, strict=True))
    rows = [
        [
            f"{prefixes[table, name]}{value}" if value is not None and (table, name) in prefixes else value
            for name, value in zip(names, row, strict=True)
        ]
        for row in chinook.execute(f"SELECT * FROM {table}")
    ]
    return f'CREATE TABLE "{table}" ({declared}, PRIMARY KEY ({key}))', names, rows


def load(chinook: sqlite3.Connection, project: Path) -> dict[str, Any]:
    """Fills the stores, and gives the `sources` of a project over them."""
    server, mongo_url = os.environ["QUERN_TEST_POSTGRES_URL"], os.environ["QUERN_TEST_MONGO_URL"]
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"DROP DATABASE IF EXISTS {DATABASE} WITH (FORCE)")
        admin.execute(f"CREATE DATABASE {DATABASE}")
    postgres_url = urlsplit(server)._replace(path=f"/{DATABASE}").geturl()
    mongo: Any = pymongo.MongoClient(mongo_url)
    mongo.drop_database(DATABASE)
    (project / "config").mkdir(parents=True, exist_ok=True)
    for old in ("people.db", "office.duckdb"):
        (project / old).unlink(missing_ok=True)
    postgres, lite = psycopg.connect(postgres_url), sqlite3.connect(project / "people.db")
    duck = duckdb.connect(str(project / "office.duckdb"))
    for table, store in STORE_OF.items():
        create, names, rows = prefixed(chinook, table)
        if store == "music":
            documents = [{k: v for k, v in zip(names, row, strict=True) if v is not None} for row in rows]
            mongo[DATABASE][table].insert_many(documents)
        elif store == "billing":
            postgres.execute(create)
            with postgres.cursor().copy(f'COPY "{table}" FROM STDIN') as copy:
                for row in rows:
                    copy.write_row(row)
        elif store == "people":
            lite.execute(create)
            lite.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})", rows)
        else:
            duck.execute(create)
            cells = ", ".join(f"row ->> {at}" for at in range(len(names)))
            as_rows = "SELECT unnest(CAST(? AS JSON)::JSON[]) AS row"
            duck.execute(f"INSERT INTO {table} SELECT {cells} FROM ({as_rows})", [json.dumps(rows)])
    postgres.execute("ANALYZE")
    for connection in (postgres, lite, duck):
        connection.commit()
        connection.close()
    return {
        "billing": {"kind": "postgres", "url": postgres_url},
        "music": {"kind": "mongodb", "uri": mongo_url, "database": DATABASE},
        "people": {"kind": "sqlite", "database": "people.db"},
        "office": {"kind": "duckdb", "database": "office.duckdb"},
    }
