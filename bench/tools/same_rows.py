"""Calls every tool of `tools.yaml` on both servers, and compares what comes back."""

from typing import Any

from contenders import CallFailed, Server, rows

CALLS: list[tuple[str, dict[str, Any]]] = [
    ("hotel_by_id", {"id": 7}),
    ("hotel_by_id", {"id": 10}),
    ("hotel_by_id", {"id": 0}),
    ("search_hotels", {"text": "d'or 12"}),
    ("search_hotels", {"text": "Hôtel", "open": False, "rating": 5.5, "most": 100}),
    ("hotels_among", {"ids": [3, 1, 99999]}),
    ("first_rows", {"columns": ["name", "details"], "table": "public.hotel", "direction": "DESC"}),
    (
        "hotel_sql",
        {"sql": "SELECT city, count(*) AS hotels, avg(rating) AS rating FROM hotel GROUP BY 1 ORDER BY 1"},
    ),
    ("guests_from", {"city": "Zürich"}),
    ("guests_from", {"city": "Geneva"}),
    ("guest_by_id", {"id": 9}),
    ("spending_by_city", {"least": 100.5}),
    ("rooms_of", {"hotel": 3, "price": 120}),
    (
        "room_sql",
        {"sql": "SELECT kind, count(*) AS rooms, max(price) AS price FROM room GROUP BY 1 ORDER BY 1"},
    ),
]
REFUSED: list[tuple[str, dict[str, Any]]] = [
    ("hotel_by_id", {}),
    ("hotel_by_id", {"id": "seven"}),
    ("search_hotels", {"text": "a", "most": 101}),
    ("first_rows", {"columns": ["name"], "table": "hotel", "direction": "sideways"}),
]


def compare(quern: Server, toolbox: Server) -> dict[str, int]:
    ours, theirs = quern.connect(), toolbox.connect()
    row_count = 0
    for tool, arguments in CALLS:
        found, expected = rows(ours, tool, arguments), rows(theirs, tool, arguments)
        if found != expected:
            raise SystemExit(f"{tool} {arguments} differs:\n  quern:   {found}\n  toolbox: {expected}")
        row_count += len(found)
    for tool, arguments in REFUSED:
        for connection in [ours, theirs]:
            try:
                found = rows(connection, tool, arguments)
            except CallFailed:
                continue
            raise SystemExit(f"{tool} {arguments} should be refused, and gave {found}")
    return {"calls with equal rows": len(CALLS), "rows": row_count, "calls refused by both": len(REFUSED)}
