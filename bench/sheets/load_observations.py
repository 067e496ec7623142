"""Puts ready-made observations into a project's SQLite state as they are, without validating them.

For question sets whose rows come with statuses and flags of their own. ROWS is a JSON list with the
fields of GET /api/harmonized/observations; any further field is a dimension.

    python bench/sheets/load_observations.py ROWS PROJECT --catalog field_trials --quern target/release/quern
"""

import argparse
import json
import sqlite3
import subprocess
import uuid
from pathlib import Path
from typing import Any

Row = dict[str, Any]

COPIED = (
    "observation_date variable value unit normalized_value normalized_unit validation_status "
    "source_sheet source_row_index source_column"
).split()


def insert(state: sqlite3.Connection, table: str, row: Row) -> None:
    places = ", ".join(f":{name}" for name in row)
    state.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({places})", row)


def upload(name: str, catalog: str, observations: int) -> Row:
    preview = {"file_name": name, "format": "xlsx", "block_count": 0}
    return {
        **dict.fromkeys(["created_at", "size_bytes", "sheet_count", "previewed_at"], 0),
        **dict.fromkeys(["id", "file_name", "sha256"], name),
        **dict.fromkeys(["mime_type", "shape", "parser_version"], ""),
        "caller": "local",
        "catalog": catalog,
        "status": "committed",
        "observation_count": observations,
        "mapping": "{}",
        "preview": json.dumps({**preview, "blocks": [], "sheets": [], "warnings": []}),
    }


def observation(row: Row, position: int) -> Row:
    fixed = {*COPIED, "upload_session_id", "quality_flags"}
    dimensions = {name: value for name, value in row.items() if name not in fixed and value is not None}
    return {
        **{name: row[name] for name in COPIED},
        "upload_id": row["upload_session_id"],
        "position": position,
        "observation_year": int(row["observation_date"][:4]) if row["observation_date"] else None,
        "dimensions": json.dumps(dimensions),
        "quality_flags": ",".join(row["quality_flags"]),
        "source_cell": f"A{row['source_row_index']}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    parser.add_argument("project", type=Path)
    parser.add_argument("--catalog", required=True)
    parser.add_argument("--quern", required=True)
    arguments = parser.parse_args()
    # Any command that reads the state makes it first.
    make_state = [arguments.quern, "--project", str(arguments.project), "sheet", "list"]
    subprocess.run(make_state, check=True, capture_output=True)
    rows: list[Row] = json.loads(arguments.rows.read_text())
    names = [row["upload_session_id"] for row in rows]
    with sqlite3.connect(arguments.project / ".quern/state.db") as state:
        for name in sorted(set(names)):
            insert(state, "uploads", upload(name, arguments.catalog, names.count(name)))
        for position, row in enumerate(rows):
            insert(state, "observations", observation(row, position))
        insert(state, "observation_revisions", {"catalog": arguments.catalog, "revision": str(uuid.uuid4())})


if __name__ == "__main__":
    main()
