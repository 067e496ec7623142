"""Schemathesis hooks that put names and ids that exist into most requests, since it cannot guess them."""

import os
import random
from typing import Any

import requests
import schemathesis

URL = os.environ["QUERN_URL"]
TRIAL = b"plot,variety,date,yield (t/ha)\nP1,Alba,2026-05-01,10\nP2,Brio,2026-05-02,\nP3,Brio,2026-05-03,80\n"
SHARE_OF_KNOWN_VALUES = 0.8

upload = requests.post(f"{URL}/uploads", files={"file": ("trial.csv", TRIAL)}).json()["id"]
requests.post(f"{URL}/uploads/{upload}/commit").raise_for_status()
trace = requests.post(f"{URL}/sql", json={"sql": "FROM ratings.review", "dataset": "retail"}).json()[
    "trace_id"
]
lesson = {"trace_id": trace, "question": "Which reviews?", "approach": "All of them."}
correction = requests.post(f"{URL}/corrections", json=lesson).json()["id"]

BY_ROUTE = {"uploads": upload, "traces": trace, "corrections": correction, "datasets": "retail"}
BY_NAME = {
    "dataset": ["retail"],
    "catalog": ["field_trials"],
    "table": ["ratings.review", "shops.shop"],
    "trace_id": [trace],
    "upload_session_id": [upload],
    "cursor": ["3"],
    "format": ["json", "csv", "jsonl", "parquet"],
    "group_by": ["variety"],
    "variable": ["yield"],
    "block_id": ["S1_B1"],
    "column": ["variety"],
    "query": ["yield"],
    "name": ["test_simple_text", "test_error_handling", "test_tool_with_progress", "sql"],
    "tool_name": ["describe_schema", "explain_metadata", "query_tool", "metadata_tool", "retrieval_tool"],
    "sql": ["SELECT * FROM shops.shop", "SELECT $1 AS given", "SELECT sum(rating) FROM ratings.review"],
    "question": [
        "Average yield by variety",
        "Show yield records",
        "Average rating by city",
        "Average by variety",
    ],
}
chance = random.Random(1)


def fill(values: Any, known: dict[str, list[str]]) -> None:
    for name, value in values.items() if isinstance(values, dict) else []:
        if isinstance(value, str) and name in known and chance.random() < SHARE_OF_KNOWN_VALUES:
            values[name] = chance.choice(known[name])
        for inner in value if isinstance(value, list) else [value]:
            fill(inner, known)


@schemathesis.hook
def before_call(
    context: schemathesis.HookContext, case: schemathesis.Case[Any], kwargs: dict[str, Any]
) -> None:
    route = case.path.split("/")[1]
    # The one upload must outlive the run.
    if route == "uploads" and case.method == "DELETE":
        return
    own = {name: [BY_ROUTE[route]] for name in ["id", "name"] if route in BY_ROUTE}
    for values in [case.path_parameters, case.query, case.body]:
        fill(values, BY_NAME | own)
    if route in ("sql", "query") and isinstance(case.body, dict) and case.body.get("dataset") is None:
        case.body["dataset"] = "retail"
