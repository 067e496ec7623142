"""Seeded pairs of a correct query and the same query with one fault planted in it."""

import random
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from stores import Link, links

LABELS = {
    "Album": ["Title"],
    "Artist": ["Name"],
    "Customer": ["Country", "City", "LastName"],
    "Employee": ["Title", "City", "LastName"],
    "Genre": ["Name"],
    "Invoice": ["BillingCountry", "BillingCity"],
    "MediaType": ["Name"],
    "Playlist": ["Name"],
    "Track": ["Name", "Composer"],
}
MEASURES = {"Invoice": ["Total"], "Track": ["Milliseconds", "Bytes", "UnitPrice"]}
# Chinook has no units and no dates stored as text, so a generated table of shipments adds them.
SHIPMENT_COLUMNS = {
    "post.Shipment.Sent": {"type": "date"},
    "post.Shipment.Net": {"unit": "kg"},
    "post.Shipment.Packing": {"unit": "g"},
}


@dataclass(frozen=True)
class Case:
    kind: str
    correct: str
    faulty: str
    check: str
    outcome: str = "fail"
    # Where the fault lies in the configuration, the dataset that has it.
    dataset: str = "chinook"


def write_shipments(file: Path, dice: random.Random) -> None:
    file.unlink(missing_ok=True)
    with sqlite3.connect(file) as post:
        post.execute(
            "CREATE TABLE Shipment (ShipmentId INTEGER PRIMARY KEY, Carrier TEXT, Sent TEXT,"
            " Net REAL, Packing REAL, Distance REAL, Distance_unit TEXT)"
        )
        for number in range(600):
            carrier, odd_share = dice.choice([("Swift", 0.08), ("Heron", 0.5), ("Wren", 0.3)])
            day = date(2021, 1, 1) + timedelta(dice.randrange(1400))
            form = dice.choice(["%d %B %Y", "%b %d, %Y"]) if dice.random() < odd_share else "%Y-%m-%d"
            sizes = [dice.randint(1, 9), dice.randint(20, 400), dice.randint(5, 900)]
            row = [number, carrier, day.strftime(form), *sizes, dice.choice(["km", "mi"])]
            post.execute("INSERT INTO Shipment VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    post.close()


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


class Planter:
    def __init__(self, chinook: sqlite3.Connection, dice: random.Random) -> None:
        self.chinook, self.dice = chinook, dice
        self.links = [link for link in links(chinook) if link.table != link.target]

    def cases(self, count: int) -> Iterator[Case]:
        for plant in (self.normalizer, self.column, self.fan_out, self.value, self.cast, self.units):
            for _ in range(count):
                yield plant()

    def joining(self, link: Link) -> str:
        """A query along a link, with a place for the key of each side."""
        label = self.dice.choice(LABELS[link.target])
        child, parent = f"{link.table} c", f"{link.target} p"
        return self.dice.choice(
            [
                f"SELECT count(*) FROM {child} JOIN {parent} ON {{c}} = {{p}}",
                f"SELECT count(DISTINCT p.{label}) FROM {child}, {parent} WHERE {{p}} = {{c}}",
                f"SELECT count({{c}}) FROM {parent} LEFT JOIN {child} ON {{c}} = {{p}}",
                f"SELECT count(*) FROM {parent} WHERE {{p}} NOT IN (SELECT {{c}} FROM {child})",
                f"SELECT count(*) FROM {parent} WHERE EXISTS (FROM {child} WHERE {{c}} = {{p}})",
                f"WITH used AS (SELECT {{c}} AS k, count(*) AS n FROM {child} GROUP BY 1)"
                f" SELECT max(n) FROM used JOIN {parent} ON k = {{p}}",
            ]
        )

    def normalizer(self) -> Case:
        link = self.dice.choice([link for link in self.links if link.crosses_stores])
        query, child, parent = self.joining(link), f"c.{link.column}", f"p.{link.key}"
        correct = query.format(c=child, p=parent)
        dataset = self.dice.choice(["chinook", "no_normalizers", "no_links"])
        faulty = query.format(c=f"raw({child})", p=parent) if dataset == "chinook" else correct
        return Case("dropped normaliser", correct, faulty, "join_match", dataset=dataset)

    def column(self) -> Case:
        """Another key or number of either table takes the place of the right one."""
        while True:
            link = self.dice.choice(self.links)
            keys = {"c": f"c.{link.column}", "p": f"p.{link.key}"}
            side, table = self.dice.choice([("c", link.table), ("p", link.target)])
            columns = self.chinook.execute(f"PRAGMA table_info({table})").fetchall()
            others = [f"{side}.{it[1]}" for it in columns if it[2] == "INTEGER" or it[1] == "Name"]
            if others := [other for other in others if other != keys[side]]:
                query, wrong = self.joining(link), keys | {side: self.dice.choice(others)}
                return Case("wrong join column", query.format(**keys), query.format(**wrong), "join_match")

    def fan_out(self) -> Case:
        link = self.dice.choice([link for link in self.links if link.target in MEASURES])
        total = f"{self.dice.choice(['sum', 'avg'])}(p.{self.dice.choice(MEASURES[link.target])})"
        parent, child, on = f"{link.target} p", f"{link.table} c", f"c.{link.column} = p.{link.key}"
        counted = f"(SELECT {link.column}, count(*) FROM {link.table} GROUP BY 1) c"
        correct = self.dice.choice([f"WHERE EXISTS (FROM {child} WHERE {on})", f"JOIN {counted} ON {on}"])
        faulty = self.dice.choice(
            [
                f"SELECT {total} FROM {parent} JOIN {child} ON {on}",
                f"SELECT p.{link.key} IS NULL, {total} FROM {parent} LEFT JOIN {child} ON {on} GROUP BY 1",
                f"WITH wide AS (SELECT p.* FROM {child} JOIN {parent} ON {on}) SELECT {total} FROM wide p",
            ]
        )
        return Case("fan-out", f"SELECT {total} FROM {parent} {correct}", faulty, "fan_out")

    def value(self) -> Case:
        link = self.dice.choice(self.links)
        label = self.dice.choice(LABELS[link.target])
        stored = sorted(
            {row[0] for row in self.chinook.execute(f"SELECT {label} FROM {link.target}")} - {None}
        )
        value = wrong = self.dice.choice(stored)
        while wrong in stored:
            at = self.dice.randrange(len(value))
            wrong = self.dice.choice(
                [value.lower(), value.upper(), value[:at] + value[at + 1 :], value + "e"]
            )
        tables = f"{link.table} c JOIN {link.target} p ON c.{link.column} = p.{link.key}"
        query = self.dice.choice(
            [
                f"SELECT count(*) FROM {link.target} WHERE {label} = ?",
                f"SELECT count(*) FROM {tables} WHERE p.{label} IN (?)",
                f"SELECT sum(CASE WHEN p.{label} = ? THEN 1 ELSE 0 END) FROM {tables}",
                f"WITH t AS (SELECT {label} AS it FROM {link.target}) SELECT count(*) FROM t WHERE it <> ?",
            ]
        )
        correct, faulty = (query.replace("?", quoted(text)) for text in (value, wrong))
        return Case("misspelt or wrong-case value", correct, faulty, "unknown_value")

    def cast(self) -> Case:
        carrier = self.dice.choice(["Swift", "Heron", "Wren"])
        query = self.dice.choice(
            [
                "SELECT min(?) FROM Shipment WHERE Carrier = {}",
                "SELECT count(*) FROM Shipment WHERE year(?) = 2022 AND Carrier = {}",
                "WITH t AS (SELECT ? AS day FROM Shipment WHERE Carrier = {}) SELECT count(day) FROM t",
            ]
        ).format(quoted(carrier))
        lossy = self.dice.choice(
            ["TRY_CAST(raw(Sent) AS DATE)", "try_strptime(raw(Sent), '%Y-%m-%d')", "TRY(raw(Sent)::DATE)"]
        )
        correct, faulty = query.replace("?", "Sent"), query.replace("?", lossy)
        outcome = "warn" if carrier == "Swift" else "fail"
        return Case("date cast that loses rows", correct, faulty, "failed_casts", outcome)

    def units(self) -> Case:
        packing, distance = "convert_unit(Packing, 'g', 'kg')", "convert_unit(Distance, Distance_unit, 'km')"
        query, right, wrong = self.dice.choice(
            [
                ("SELECT #(Net + ?) FROM Shipment", packing, "Packing"),
                ("SELECT #(Net) - #(?) FROM Shipment", packing, "Packing"),
                ("SELECT count(*) FROM Shipment WHERE ? < Net", packing, "Packing"),
                (
                    "SELECT #(w) FROM (SELECT Net AS w FROM Shipment UNION ALL SELECT ? FROM Shipment)",
                    packing,
                    "Packing",
                ),
                ("SELECT Carrier, #(?) FROM Shipment GROUP BY 1", distance, "Distance"),
                ("WITH t AS (SELECT ? AS far FROM Shipment) SELECT #(far) FROM t", distance, "Distance"),
            ]
        )
        query = query.replace("#", self.dice.choice(["sum", "avg", "max"]))
        return Case("mixed units", query.replace("?", right), query.replace("?", wrong), "unit_mismatch")
