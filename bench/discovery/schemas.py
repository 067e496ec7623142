"""Copies of a SQLite database from which its links have been taken out."""

import os
import sqlite3
import sys
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import duckdb
import psycopg
import pymongo

# From `table.column` to `table.column`, in lower case.
Link = tuple[str, str]


@dataclass
class Servers:
    postgres: str
    mongo: str

    @classmethod
    def from_environment(cls) -> "Servers":
        try:
            return cls(os.environ["QUERN_TEST_POSTGRES_URL"], os.environ["QUERN_TEST_MONGO_URL"])
        except KeyError as unset:
            sys.exit(f"{unset} is not set; scripts/servers starts the servers")

    def postgres_url(self, database: str) -> str:
        return urlsplit(self.postgres)._replace(path=f"/{database}").geturl()

    def mongo_url(self, database: str) -> str:
        return urlsplit(self.mongo)._replace(path=f"/{database}").geturl()

    @contextmanager
    def scratch_postgres(self) -> Iterator[tuple[str, psycopg.Connection[Any]]]:
        name = f"discovery_{uuid.uuid4().hex}"
        with psycopg.connect(self.postgres, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}".encode())
            try:
                url = self.postgres_url(name)
                with psycopg.connect(url, autocommit=True, options="-c synchronous_commit=off") as connection:
                    yield url, connection
            finally:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())


@dataclass
class Table:
    name: str
    types: dict[str, str]
    primary_key: list[str]
    rows: list[list[Any]]

    def create(self, with_key: bool) -> str:
        parts = [f'"{name}" {kind}' for name, kind in self.types.items()]
        if with_key and self.primary_key:
            parts.append('PRIMARY KEY ("' + '", "'.join(self.primary_key) + '")')
        return f'CREATE TABLE "{self.name}" ({", ".join(parts)})'

    def insert(self, placeholder: str) -> str:
        return f'INSERT INTO "{self.name}" VALUES ({", ".join([placeholder] * len(self.types))})'


def read_only(file: Path) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)
    database.text_factory = lambda text: text.decode(errors="replace")
    return closing(database)


def tables(file: Path) -> Iterator[Table]:
    with read_only(file) as database:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY 1"
        for (name,) in database.execute(listing).fetchall():
            columns = database.execute("SELECT name, type, pk FROM pragma_table_info(?)", [name]).fetchall()
            key = [column for column, _, place in sorted(columns, key=lambda it: it[2]) if place]
            rows = [list(row) for row in database.execute(f'SELECT * FROM "{name}"')]
            yield Table(name, {column: kind for column, kind, _ in columns}, key, rows)


def foreign_keys(file: Path) -> set[Link]:
    query = """SELECT lower(owner.name || '.' || link."from"), lower(link."table" || '.' || link."to")
               FROM sqlite_master AS owner, pragma_foreign_key_list(owner.name) AS link"""
    with read_only(file) as database:
        return set(database.execute(query))


def write_sqlite(file: Path, contents: list[Table], with_keys: bool) -> None:
    with closing(sqlite3.connect(file)) as database, database:
        for table in contents:
            database.execute(table.create(with_keys))
            database.executemany(table.insert("?"), table.rows)


def without_constraints(file: Path, copy: Path, keep_primary_keys: bool) -> None:
    write_sqlite(copy, list(tables(file)), keep_primary_keys)


@contextmanager
def spread_with_prefixes(file: Path, folder: Path, servers: Servers) -> Iterator[list[str]]:
    """Deals the tables out to four stores, with no constraints, and gives the stores' locations.

    Each key column gets a prefix of its own that says nothing of what it refers to.
    """
    keys = sorted({end for link in foreign_keys(file) for end in link})
    contents = list(tables(file))
    for table in contents:
        for at, (name, kind) in enumerate(table.types.items()):
            full_name = f"{table.name}.{name}".lower()
            plain = "bigint" if "INT" in kind else "float8" if "NUMERIC" in kind else "text"
            table.types[name] = "text" if full_name in keys else plain
            for row in table.rows if full_name in keys else []:
                row[at] = row[at] and f"z{chr(ord('a') + keys.index(full_name))}_{row[at]}"

    folder.mkdir()
    write_sqlite(folder / "first.sqlite", contents[0::4], with_keys=False)
    with duckdb.connect(folder / "second.duckdb") as duck:
        for table in contents[1::4]:
            duck.execute(table.create(with_key=False))
            columns = [list(values) for values in zip(*table.rows, strict=True)]
            duck.execute(
                f'INSERT INTO "{table.name}" SELECT {", ".join(["unnest(?)"] * len(columns))}', columns
            )
    mongo: pymongo.MongoClient[dict[str, Any]] = pymongo.MongoClient(servers.mongo)
    database = mongo[f"discovery_{uuid.uuid4().hex}"]
    with servers.scratch_postgres() as (url, postgres), mongo:
        for table in contents[2::4]:
            postgres.execute(table.create(with_key=False).encode())
            postgres.cursor().executemany(table.insert("%s").encode(), table.rows)
        try:
            for table in contents[3::4]:
                database[table.name].insert_many(
                    dict(zip(table.types, row, strict=True)) for row in table.rows
                )
            files = [str(folder / "first.sqlite"), str(folder / "second.duckdb")]
            yield [*files, url, servers.mongo_url(database.name)]
        finally:
            mongo.drop_database(database.name)
