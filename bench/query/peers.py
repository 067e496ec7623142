"""The join as a skilled user writes it without Quern. Each function runs in a worker process of its own."""

import functools
import io
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import bson
import pandas as pd
import psycopg
import pymongo
from contenders import Rows
from stores import Stores


@functools.cache
def connections(stores: Stores) -> tuple[Any, Any]:
    mongo: pymongo.MongoClient[dict[str, Any]] = pymongo.MongoClient(stores.mongo_url)
    # As Quern sets it for its own aggregates; with the stock 4MB the floor would be far higher.
    postgres = psycopg.connect(stores.postgres_url, autocommit=True, options="-c work_mem=64MB")
    return mongo[stores.database].shop, postgres


def shop_query(city: str | None) -> tuple[dict[str, str], dict[str, int]]:
    return {"city": city} if city else {}, {"_id": 0, "shop_id": 1, "state": 1}


def floor(stores: Stores, city: str | None) -> tuple[float, Rows]:
    """Only the two smallest native queries are timed: their replies are decoded and joined afterwards.

    For one city the second needs the first's keys, whose prefix a person can swap by hand.
    """
    shops, postgres = connections(stores)
    totals = "SELECT shop_ref, sum(rating), count(rating) FROM review {} GROUP BY 1"
    started = time.perf_counter()
    if city:
        batches = list(shops.find_raw_batches(*shop_query(city)))
        keys = [shop["shop_id"].replace("shopid", "shopref") for shop in bson.decode_all(b"".join(batches))]
        cursor = postgres.execute(totals.format("WHERE shop_ref = ANY(%s)"), [keys], binary=True)
    else:
        with ThreadPoolExecutor(1) as beside:
            fetching = beside.submit(lambda: list(shops.find_raw_batches(*shop_query(city))))
            cursor = postgres.execute(totals.format(""), binary=True, prepare=False)
            batches = fetching.result()
    seconds = time.perf_counter() - started

    state_of = {shop["shop_id"].split("_")[1]: shop["state"] for shop in bson.decode_all(b"".join(batches))}
    sums: dict[str, int] = defaultdict(int)
    counts: dict[str, int] = defaultdict(int)
    for key, total, count in cursor:
        state = state_of[key.split("_")[1]]
        sums[state] += total
        counts[state] += count
    return seconds, [[state, sums[state] / counts[state]] for state in sums]


def pandas_merge(stores: Stores, city: str | None) -> tuple[float, Rows]:
    """Fetches only the needed columns, and through COPY, which is far faster than `read_sql`."""
    collection, postgres = connections(stores)
    started = time.perf_counter()
    shops = pd.DataFrame(collection.find(*shop_query(city)))
    text = io.BytesIO()
    with postgres.cursor().copy("COPY review (shop_ref, rating) TO STDOUT (FORMAT csv, HEADER)") as copy:
        text.writelines(copy)
    text.seek(0)
    reviews = pd.read_csv(text, engine="pyarrow")
    shops["key"] = shops["shop_id"].str.removeprefix("shopid_")
    reviews["key"] = reviews["shop_ref"].str.removeprefix("shopref_")
    means = (
        reviews[["key", "rating"]].merge(shops[["key", "state"]], on="key").groupby("state")["rating"].mean()
    )
    return time.perf_counter() - started, [[state, float(mean)] for state, mean in means.items()]


def on_trino(stores: Stores, city: str | None) -> tuple[float, Rows]:
    sql = (
        f"SELECT s.state, avg(r.rating) FROM {stores.database}_postgres.public.review r "
        f"JOIN {stores.database}_mongo.{stores.database}.shop s "
        "ON substr(r.shop_ref, 9) = substr(s.shop_id, 8) "
        + (f"WHERE s.city = '{city}' " if city else "")
        + "GROUP BY 1"
    )
    started = time.perf_counter()
    rows = stores.on_trino(sql)
    return time.perf_counter() - started, rows
