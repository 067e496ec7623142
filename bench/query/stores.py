"""The generated join data: shops in MongoDB and their reviews in PostgreSQL."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import psycopg
import pymongo
import trino

REVIEWS_FOR_EACH_SHOP = 25
SHOPS_IN_A_CITY = 100
STATES = 50


def address(variable: str) -> str:
    if variable not in os.environ:
        raise SystemExit(f'{variable} is not set; run: eval "$(scripts/servers start)"')
    return os.environ[variable]


@dataclass(frozen=True)
class Stores:
    shops: int
    trino_url: str | None

    @property
    def database(self) -> str:
        return f"quern_bench_{self.shops}"

    @property
    def postgres_url(self) -> str:
        return urlsplit(address("QUERN_TEST_POSTGRES_URL"))._replace(path=self.database).geturl()

    @property
    def mongo_url(self) -> str:
        return address("QUERN_TEST_MONGO_URL")

    def on_trino(self, sql: str) -> list[Any]:
        connect: Any = trino.dbapi.connect
        cursor = connect(self.trino_url, user="bench").cursor()
        return list(cursor.execute(sql).fetchall())


@contextmanager
def loaded(stores: Stores, keep: bool) -> Iterator[Stores]:
    """Data that an earlier run kept is used again."""
    mongo: pymongo.MongoClient[dict[str, Any]] = pymongo.MongoClient(stores.mongo_url)
    with psycopg.connect(address("QUERN_TEST_POSTGRES_URL"), autocommit=True) as admin, mongo:

        def drop() -> None:
            admin.execute(f"DROP DATABASE IF EXISTS {stores.database} WITH (FORCE)")
            mongo.drop_database(stores.database)

        # The shops are written last, so their number shows that the load was finished.
        if mongo[stores.database].shop.count_documents({}) != stores.shops:
            drop()
            admin.execute(f"CREATE DATABASE {stores.database}")
            write_reviews(stores)
            mongo[stores.database].shop.insert_many(
                shop(number, stores) for number in range(1, stores.shops + 1)
            )
        try:
            if stores.trino_url:
                create_catalogs(stores)
            yield stores
        finally:
            if not keep:
                drop()


def shop(number: int, stores: Stores) -> dict[str, str]:
    city = number % (stores.shops // SHOPS_IN_A_CITY)
    return {
        "shop_id": f"shopid_{number}",
        "name": f"Shop {number}",
        "city": f"City {city}",
        "state": f"S{city % STATES:02}",
    }


def write_reviews(stores: Stores) -> None:
    script = (Path(__file__).parent / "reviews.sql").read_text()
    script = script.replace(":shops", str(stores.shops))
    with psycopg.connect(stores.postgres_url, autocommit=True) as postgres:
        postgres.execute(script.replace(":reviews", str(stores.shops * REVIEWS_FOR_EACH_SHOP)))
        postgres.execute("VACUUM ANALYZE review")


def create_catalogs(stores: Stores) -> None:
    url = urlsplit(stores.postgres_url)
    stores.on_trino(
        f"CREATE CATALOG IF NOT EXISTS {stores.database}_postgres USING postgresql WITH ("
        f"\"connection-url\" = 'jdbc:postgresql://{url.hostname}:{url.port or 5432}/{stores.database}', "
        f"\"connection-user\" = '{unquote(url.username or '')}', "
        f"\"connection-password\" = '{unquote(url.password or '')}')"
    )
    stores.on_trino(
        f"CREATE CATALOG IF NOT EXISTS {stores.database}_mongo USING mongodb WITH ("
        f"\"mongodb.connection-url\" = '{stores.mongo_url}')"
    )
