"""The rows of the four stores, made from rules so that every right answer can be worked out."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb
import psycopg
import pymongo

SHOPS = range(1, 2001)
REVIEWS = range(1, 20_001)
CITIES = ["Leeds", "York", "Hull", "Ripon", "Derby", "Bath", "Ely"]


def city(shop: int) -> str:
    return CITIES[shop % len(CITIES)]


def reviewed_shop(review: int) -> int:
    return SHOPS[review * 7 % len(SHOPS)]


def rating(review: int) -> int:
    return 1 + review * review % 11 % 5


def ratings_in(wanted: str) -> list[int]:
    return [rating(review) for review in REVIEWS if city(reviewed_shop(review)) == wanted]


def wage(shop: int) -> int:
    return 100 + shop % 13


def takings(shop: int) -> int:
    return shop * 3


def load(postgres_url: str, mongo_url: str, folder: Path) -> None:
    with psycopg.connect(postgres_url) as ratings:
        ratings.execute("CREATE TABLE review (id integer PRIMARY KEY, shop_ref text, rating integer)")
        with ratings.cursor().copy("COPY review FROM STDIN") as copy:
            for review in REVIEWS:
                copy.write_row((review, f"shopref_{reviewed_shop(review)}", rating(review)))
    client: pymongo.MongoClient[dict[str, Any]] = pymongo.MongoClient(mongo_url, journal=True)
    with client:
        client.faults.shop.insert_many({"shop_id": f"shopid_{shop}", "city": city(shop)} for shop in SHOPS)
    folder.mkdir()
    with closing(sqlite3.connect(folder / "staff.db")) as staff, staff:
        staff.execute("CREATE TABLE clerk (shop TEXT, wage INTEGER)")
        staff.executemany("INSERT INTO clerk VALUES (?, ?)", [(f"S{shop}", wage(shop)) for shop in SHOPS])
    with duckdb.connect(folder / "sales.duckdb") as sales:
        columns = [[f"store-{shop}" for shop in SHOPS], [takings(shop) for shop in SHOPS]]
        sales.execute("CREATE TABLE sale AS SELECT unnest(?) AS shop, unnest(?) AS takings", columns)
