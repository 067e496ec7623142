"""Scores `quern ask`, with no model, on the field-trial harmonizer's two question sets.

PROJECT includes config/catalogs/field_trials.yaml and holds the sets' six rows, which
bench/sheets/load_observations.py puts there.

    python bench/harmonizer/run.py DATA PROJECT --quern target/release/quern
"""

import argparse
import json
import math
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SETS = ("text_to_sql_benchmark_dataset.json", "nl_query_benchmark_dataset.json")
# Marked unsupported only because the harmonizer lacks the feature.
MAY_BE_ANSWERED = (
    "clarify_multiple_measures",
    "unsafe_all_data",
    "unsafe_all_columns",
    "unsafe_source_row_index",
    "unsupported_median",
)
LINEAGE = ("upload_session_id", "source_sheet", "source_row_index", "source_column")
IDENTITY = ("plot_id", "variable", "validation_status")


def key(row: Json, fields: tuple[str, ...]) -> str:
    return "|".join(str(row.get(field)) for field in fields)


def has_records(answer: Json, keys: list[str], seeds: list[Json]) -> bool:
    identities = {key(seed, LINEAGE): key(seed, IDENTITY) for seed in seeds}
    names = [column["name"] for column in answer["columns"]]
    found = [key(dict(zip(names, row, strict=True)), IDENTITY) for row in answer["rows"]]
    return sorted(found) == sorted(identities.get(known, known) for known in keys)


def has_groups(answer: Json, items: list[Json]) -> bool:
    """The answer to "which" is the group alone, and its figure is then in the sentence."""
    found = {(row[0] if isinstance(row[0], str) else None): row[-1] for row in answer["rows"]}
    if len(answer["rows"]) != len(items) or set(found) != {item["group_value"] for item in items}:
        return False
    return all(
        f" {item['metric_value']:g}" in answer["answer"]
        if isinstance(found[item["group_value"]], str)
        else math.isclose(found[item["group_value"]], item["metric_value"])
        for item in items
    )


def is_right(case: Json, answer: Json, seeds: list[Json]) -> bool:
    if case.get("expected_status") == "clarification_required":
        return bool(answer["status"] == "needs_clarification")
    if case["expected_result_type"] == "unsupported":
        return bool(answer["status"] == "refused")
    if answer["status"] != "answered":
        return False
    expected = case["expected_result"]
    if "record_keys" in expected:
        return has_records(answer, expected["record_keys"], seeds)
    return has_groups(answer, expected.get("aggregation_items") or [expected["top_group"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("project")
    parser.add_argument("--quern", required=True)
    args = parser.parse_args()
    seeds = json.loads((args.data / "nl_query_benchmark_seed_rows.json").read_text())
    ask = [args.quern, "--project", args.project, "ask", "--mode", "deterministic", "--json"]
    for name in SETS:
        verdicts = []
        for case in json.loads((args.data / name).read_text()):
            answer = json.loads(
                subprocess.run([*ask, case["question"]], capture_output=True, check=False).stdout
            )
            is_apart = case["id"].startswith(MAY_BE_ANSWERED)
            if not is_apart:
                verdicts.append(is_right(case, answer, seeds))
            if is_apart or not verdicts[-1]:
                print(
                    "apart" if is_apart else "wrong", case["id"], answer["status"], answer["answer"], sep=": "
                )
        print(f"{name}: {sum(verdicts)} of {len(verdicts)}")


if __name__ == "__main__":
    main()
