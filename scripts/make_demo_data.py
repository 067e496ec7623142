#!/usr/bin/env python3
"""Write the demo's two databases into data/. Every shop, sale and review in them is invented.

Needs: pip install duckdb
"""

import random
import sqlite3
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb

DATA = Path(__file__).resolve().parent.parent / "data"

# Name, category, street, city, county, whether it is open, and the rating that it tends to get.
SHOPS = [
    ("Millstone Bakery", "bakery", "Kirkgate", "Leeds", "West Yorkshire", True, 4.6),
    ("Canal Side Coffee", "cafe", "Dock Street", "Leeds", "West Yorkshire", True, 4.1),
    ("Second Chapter", "bookshop", "Otley Road", "Leeds", "West Yorkshire", True, 4.4),
    ("Corner Larder", "grocer", "Town Street", "Leeds", "West Yorkshire", False, 2.9),
    ("Crust and Crumb", "bakery", "North Parade", "Bradford", "West Yorkshire", True, 3.8),
    ("Wool Exchange Tea Room", "cafe", "Market Street", "Bradford", "West Yorkshire", True, 3.5),
    ("Minster Loaf", "bakery", "Gillygate", "York", "North Yorkshire", True, 4.7),
    ("The Narrow Shelf", "bookshop", "Fossgate", "York", "North Yorkshire", True, 4.5),
    ("Two Rivers Roastery", "cafe", "Walmgate", "York", "North Yorkshire", True, 4.0),
    ("Spa Town Provisions", "grocer", "Cold Bath Road", "Harrogate", "North Yorkshire", True, 3.9),
    ("Steel Kettle", "cafe", "Division Street", "Sheffield", "South Yorkshire", True, 3.6),
    ("Seven Hills Greens", "grocer", "Sharrow Vale Road", "Sheffield", "South Yorkshire", True, 4.2),
    ("Margin Notes", "bookshop", "Abbeydale Road", "Sheffield", "South Yorkshire", False, 3.2),
    ("Glassworks Deli", "grocer", "Church Street", "Saint Helens", "Merseyside", True, 3.7),
    ("Morning Batch", "bakery", "Duke Street", "St. Helens", "Merseyside", True, 4.3),
    ("Ferry Lane Books", "bookshop", "Bold Street", "Liverpool", "Merseyside", True, 0.0),
]
# Name, price in pence, and weight in grams.
PRODUCTS = {
    "bakery": [("Sourdough loaf", 420, 800), ("Rye loaf", 380, 600), ("Cinnamon bun", 290, 120)],
    "cafe": [("Espresso beans", 950, 250), ("Loose leaf tea", 560, 125), ("Flapjack", 240, 90)],
    "bookshop": [("Walking guide", 1299, 340), ("Pocket atlas", 899, 210), ("Notebook", 650, 180)],
    "grocer": [("Farmhouse cheese", 740, 400), ("Heather honey", 680, 340), ("Bag of apples", 250, 1000)],
}
COMMENTS = {
    1: ["Closed an hour before the sign said.", "Rude service and a long wait."],
    2: ["Too expensive for what you get.", "Half the shelves were empty."],
    3: ["Fine, but the queue was slow.", "Decent, though hard to park near."],
    4: ["Good choice and fair prices.", "Friendly staff, a little cramped."],
    5: ["Worth crossing town for.", "Friendly staff and never a wait."],
}
# Name, job, and the place in this list, from 1, of the manager.
STAFF = [
    ("Ida Thornber", "director", None),
    ("Owen Sugden", "area lead", 1),
    ("Priya Haworth", "area lead", 1),
    ("Col Ackroyd", "baker", 2),
    ("Nell Firth", "barista", 2),
    ("Sam Illingworth", "bookseller", 3),
]
STOCKTAKES = ["2024-03-31", "2024-06-30", "2024-09-30", "2024-12-31"]
# Three tills, each with its own way of writing a date.
DATE_FORMATS = ["%Y-%m-%d", "%d %B %Y", "%b %d, %Y"]


def some_day(rng: random.Random) -> date:
    return date(2022, 1, 1) + timedelta(days=rng.randrange(3 * 365))


def write_shops(path: Path) -> list[tuple[int, int, int]]:
    """Return each product's id, shop number and price in pence."""
    products: list[tuple[int, int, int]] = []
    db = sqlite3.connect(path)
    db.executescript("""
        CREATE TABLE shop (
            shop_id TEXT PRIMARY KEY, name TEXT NOT NULL, category TEXT NOT NULL,
            description TEXT NOT NULL, is_open INTEGER NOT NULL);
        CREATE TABLE product (
            product_id INTEGER PRIMARY KEY, shop_id TEXT NOT NULL REFERENCES shop (shop_id),
            name TEXT NOT NULL, price REAL NOT NULL, weight INTEGER NOT NULL);
        CREATE TABLE staff (
            staff_id INTEGER PRIMARY KEY, name TEXT NOT NULL, job TEXT NOT NULL,
            manager_id INTEGER REFERENCES staff (staff_id));
        CREATE TABLE stocktake (
            product_id INTEGER NOT NULL REFERENCES product (product_id), taken_on DATE NOT NULL,
            on_hand INTEGER NOT NULL, PRIMARY KEY (product_id, taken_on));
    """)
    for number, (name, category, street, city, county, is_open, _) in enumerate(SHOPS, 1):
        key = f"shopid_{number}"
        description = f"An independent {category} on {street} in {city}, {county}."
        db.execute("INSERT INTO shop VALUES (?, ?, ?, ?, ?)", (key, name, category, description, is_open))
        for product, usual_price, grams in PRODUCTS[category]:
            product_id, pence = 101 + len(products), usual_price + 10 * (number % 5)
            db.execute(
                "INSERT INTO product VALUES (?, ?, ?, ?, ?)", (product_id, key, product, pence / 100, grams)
            )
            products.append((product_id, number, pence))
    db.executemany("INSERT INTO staff (name, job, manager_id) VALUES (?, ?, ?)", STAFF)
    counts = [
        (key, day, key * (7 + turn) % 23) for key, *_ in products for turn, day in enumerate(STOCKTAKES)
    ]
    db.executemany("INSERT INTO stocktake VALUES (?, ?, ?)", counts)
    db.commit()
    db.close()
    return products


def write_ratings(path: Path, products: list[tuple[int, int, int]], rng: random.Random) -> None:
    reviews: list[tuple[int, str, int, str, str]] = []
    for number, (*_, usual) in enumerate(SHOPS, 1):
        for _ in range(rng.randrange(8, 24) if usual else 0):
            rating = min(5, max(1, round(rng.gauss(usual, 0.8))))
            posted = some_day(rng).strftime(rng.choice(DATE_FORMATS))
            reviews.append(
                (len(reviews) + 1, f"shopref_{number}", rating, posted, rng.choice(COMMENTS[rating]))
            )
    sales = [
        (5001 + index, f"SKU-{product}", rng.randint(1, 6), Decimal(pence) / 100, some_day(rng))
        for index, (product, _, pence) in enumerate(rng.choices(products, k=300))
    ]
    db = duckdb.connect()
    # Small blocks keep the file small.
    quoted = str(path).replace("'", "''")
    db.execute(f"ATTACH '{quoted}' AS ratings (BLOCK_SIZE 16384); USE ratings")
    db.execute("""
        CREATE TABLE review (
            review_id INTEGER PRIMARY KEY, shop_ref VARCHAR, rating INTEGER, posted VARCHAR, comment VARCHAR);
        CREATE TABLE sale (
            sale_id INTEGER PRIMARY KEY, sku VARCHAR, quantity INTEGER,
            unit_price DECIMAL(8, 2), sold_on DATE);
    """)
    db.executemany("INSERT INTO review VALUES (?, ?, ?, ?, ?)", reviews)
    db.executemany("INSERT INTO sale VALUES (?, ?, ?, ?, ?)", sales)
    db.close()


def main() -> None:
    shops, ratings = DATA / "shops.db", DATA / "ratings.duckdb"
    shops.unlink(missing_ok=True)
    ratings.unlink(missing_ok=True)
    write_ratings(ratings, write_shops(shops), random.Random(7))


if __name__ == "__main__":
    main()
