"""What users do during a run. Each action knows its right answer."""

import itertools
import math
import statistics
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import requests
import stage

import data

UPLOAD_ROWS = 40
RATINGS = {city: data.ratings_in(city) for city in data.CITIES}
FOUR_STORES = """
SELECT sum(wage), sum(takings), sum(reviews)
FROM shops.shop
JOIN staff.clerk ON clerk.shop = shop.shop_id
JOIN sales.sale ON sale.shop = shop.shop_id
JOIN (SELECT shop_ref, count(*) AS reviews FROM ratings.review GROUP BY 1) ON shop_ref = shop.shop_id
WHERE city = $1"""


class Declined(Exception):
    """Quern said that it could not do it, or could not be reached."""


class Wrong(Exception):
    """Quern said that it had done it, and had not."""


def expect(got: object, wanted: object) -> None:
    if got != wanted:
        raise Wrong(f"{str(got)[:200]} in place of {str(wanted)[:200]}")


class Users:
    """Each action takes its own running number, and is called from one thread."""

    def __init__(self, on: stage.Stage, most_kept: int | None) -> None:
        self.stage = on
        self.most_kept = most_kept
        """Past this many, the oldest upload and correction are deleted."""
        self.uploaded: deque[tuple[str, int]] = deque()
        self.committed: set[str] = set()
        self.corrections: deque[str] = deque()

    def actions(self) -> dict[str, tuple[Callable[[int], None], set[str]]]:
        """Each with the parts that it needs. An export and the model's loop keep results on disk."""
        return {
            "question": (self.question, {"postgres", "mongo"}),
            "join": (self.join, {"postgres", "mongo", "sqlite", "duckdb"}),
            "postgres": (self.export, {"postgres", "state", "disk"}),
            "mongo": (self.count_shops, {"mongo"}),
            "sqlite": (self.sum_wages, {"sqlite"}),
            "tool": (self.call_tool, {"postgres"}),
            "model": (self.ask_model, {"model", "sqlite", "disk"}),
            "upload": (self.upload, {"state"}),
            "correction": (self.correct, {"state"}),
            "reload": (self.reload, set()),
        }

    def send(self, method: str, path: str, **details: Any) -> requests.Response:
        headers = {"Accept": "application/json, text/event-stream"} if path == "/mcp" else {}
        try:
            with requests.Session() as session:
                session.trust_env = False
                # Whatever has stalled, Quern must give up before its client does.
                timeout = 3 * self.stage.options.patience + 30
                reply = session.request(
                    method, self.stage.url + path, headers=headers, timeout=timeout, **details
                )
        except requests.Timeout as cause:
            raise Wrong(f"{path} never replied") from cause
        except requests.RequestException as cause:
            raise Declined(f"no connection: {type(cause).__name__}") from cause
        if not reply.ok:
            error = reply.json().get("error", {})
            raise Declined(f"{reply.status_code} {error.get('code')}: {error.get('message')}")
        return reply

    def answer(self, path: str, dataset: str = "retail", **body: Any) -> Any:
        answer = self.send("POST", path, json={"dataset": dataset, **body}).json()
        if answer["status"] != "answered":
            raise Declined(f"{answer['status']}: {answer.get('error') or answer['answer']}")
        return answer

    def question(self, number: int) -> None:
        city = data.city(number)
        asked = f"What is the average rating of shops in {city}?"
        rows = self.answer("/query", question=asked, mode="deterministic")["rows"]
        if not (len(rows) == 1 and rows[0][0] and math.isclose(rows[0][0], statistics.fmean(RATINGS[city]))):
            raise Wrong(f"{rows} for {city}")

    def join(self, number: int) -> None:
        city = data.city(number)
        shops = [shop for shop in data.SHOPS if data.city(shop) == city]
        wanted = [sum(map(data.wage, shops)), sum(map(data.takings, shops)), len(RATINGS[city])]
        expect(self.answer("/sql", sql=FOUR_STORES, params=[city])["rows"], [wanted])

    def export(self, number: int) -> None:
        trace = self.answer("/sql", sql="SELECT id FROM ratings.review ORDER BY id", max_rows=1)["trace_id"]
        expect(self.send("GET", f"/results/{trace}?format=csv").text.split(), ["id", *map(str, data.REVIEWS)])

    def count_shops(self, number: int) -> None:
        rows = self.answer("/sql", sql="SELECT count(DISTINCT md5(shop_id)) FROM shops.shop")["rows"]
        expect(rows, [[len(data.SHOPS)]])

    def sum_wages(self, number: int) -> None:
        rows = self.answer("/sql", sql="SELECT sum(wage) FROM staff.clerk")["rows"]
        expect(rows, [[sum(map(data.wage, data.SHOPS))]])

    def call_tool(self, number: int) -> None:
        review = data.REVIEWS[number % len(data.REVIEWS)]
        call = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": "review", "arguments": {"id": review}},
        }
        result = self.send("POST", "/mcp", json=call).json()["result"]
        if result.get("isError"):
            raise Declined(result["content"][0]["text"])
        expect(result["structuredContent"]["rows"], [{"id": review, "rating": data.rating(review)}])

    def ask_model(self, number: int) -> None:
        expect(
            self.answer("/query", question="How big is the team?", mode="agent")["rows"], [[len(data.SHOPS)]]
        )

    def upload(self, number: int) -> None:
        reply = self.send("POST", "/uploads", files={"file": (f"trial-{number}.csv", spreadsheet(number))})
        upload = reply.json()["id"]
        self.uploaded.append((upload, number))
        expect(self.send("POST", f"/uploads/{upload}/commit").json()["harmonized_rows"], UPLOAD_ROWS)
        self.committed.add(upload)
        if self.most_kept and len(self.uploaded) > self.most_kept:
            oldest, _ = self.uploaded.popleft()
            self.committed.discard(oldest)
            self.send("DELETE", f"/uploads/{oldest}")

    def correct(self, number: int) -> None:
        correction = {
            "dataset": "retail",
            "question": f"Is branch {number} thriving?",
            "approach": "Compare takings.",
        }
        self.corrections.append(self.send("POST", "/corrections", json=correction).json()["id"])
        if self.most_kept and len(self.corrections) > self.most_kept:
            self.send("DELETE", f"/corrections/{self.corrections.popleft()}")

    def reload(self, number: int) -> None:
        """Every third save has a mistake, and must be rejected."""
        mistake = f"mistake_{number}" if number % 3 == 2 else None
        stage.write_settings(self.stage.project, number, f"{mistake}: 1\n" if mistake else "")
        deadline = time.monotonic() + self.stage.options.patience
        while time.monotonic() < deadline:
            if mistake and mistake in (self.send("GET", "/health").json()["reload_error"] or ""):
                return
            if f"edition {number}." in self.send("GET", "/v1/tools").text:
                return expect(mistake, None)
            time.sleep(0.1)
        raise Declined("the save was not picked up")

    def losses(self) -> list[str]:
        """What Quern acknowledged and no longer has, and uploads of which it has a part."""
        counted = "SELECT upload_session_id, count(*) FROM safe.harmonized_observations_v1 GROUP BY 1"
        rows = dict(self.answer("/sql", "trials", sql=counted, max_rows=100_000)["rows"])
        kept = {each["id"] for each in self.send("GET", "/corrections").json()["corrections"]}
        return list(
            itertools.chain(
                (
                    f"upload {upload} has {count} rows"
                    for upload, count in rows.items()
                    if count != UPLOAD_ROWS
                ),
                (f"the rows of upload {upload} are lost" for upload in self.committed if upload not in rows),
                (
                    f"the file of upload {upload} is lost"
                    for upload, number in self.uploaded
                    if not self.has_file(upload, number)
                ),
                (
                    f"correction {correction} is lost"
                    for correction in self.corrections
                    if correction not in kept
                ),
            )
        )

    def has_file(self, upload: str, number: int) -> bool:
        try:
            return bool(self.send("GET", f"/uploads/{upload}/original").text == spreadsheet(number))
        except Declined:
            return False


def spreadsheet(number: int) -> str:
    rows = (f"2024-07-01,P{number}-{plot},Amber,{5000 + plot}.{number}1\n" for plot in range(UPLOAD_ROWS))
    return "date,plot,variety,yield (kg/ha)\n" + "".join(rows)
