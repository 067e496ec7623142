"""Builds a dbt project from a folder of YAML files and seeds, and has MetricFlow compute each metric."""

import csv
import json
import os
import shutil
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, TypedDict

Cell = str | float | None

# As Quern is asked for each, and the end of MetricFlow's name for it.
GROUPS = {
    "month": "metric_time__month",
    "day": "metric_time__day",
    "region": "country__region",
    "customer country": "customer__customer_country",
}
GROUPINGS = [[], ["month"], ["day"], ["region"], ["customer country"], ["month", "region"]]
PROJECT = {"name": "oracle", "profile": "oracle", "flags": {"send_anonymous_usage_stats": False}}
SPINE = {
    "name": "all_days",
    "time_spine": {"standard_granularity_column": "day"},
    "columns": [{"name": "day", "granularity": "day"}],
}


class Expected(TypedDict):
    question: str
    # None where MetricFlow refuses the query.
    rows: list[list[Cell]] | None


def build(data: Path, project: Path) -> None:
    """Each model selects its seed whole, and the time spine spans the dates in the seeds."""
    models, seeds = project / "models", project / "seeds"
    models.mkdir(parents=True, exist_ok=True)
    seeds.mkdir(exist_ok=True)
    for file in data.glob("*.yml"):
        shutil.copyfile(file, models / file.name)
    days = []
    for seed in data.glob("*_seed.csv"):
        shutil.copyfile(seed, seeds / seed.name)
        model = models / f"{seed.stem.removesuffix('_seed')}.sql"
        model.write_text(f"{{{{ config(materialized='table') }}}} SELECT * FROM {{{{ ref('{seed.stem}') }}}}")
        days += [row["ds"] for row in csv.DictReader(seed.read_text().splitlines()) if "ds" in row]
    series = f"generate_series(DATE '{min(days)}', DATE '{max(days)}', INTERVAL 1 DAY)"
    (models / "all_days.sql").write_text(f"SELECT generate_series::DATE AS day FROM {series}")
    output = {"type": "duckdb", "path": str(project / "shop.duckdb")}
    # JSON is YAML.
    (models / "all_days.yml").write_text(json.dumps({"models": [SPINE]}))
    (project / "dbt_project.yml").write_text(json.dumps(PROJECT))
    (project / "profiles.yml").write_text(json.dumps({"oracle": {"target": "it", "outputs": {"it": output}}}))
    subprocess.run([Path(sys.executable).with_name("dbt"), "--quiet", "build"], cwd=project, check=True)


def cell(value: Any) -> Cell:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return float(value) if isinstance(value, int | float | Decimal) else value


def compute(project: Path) -> list[Expected]:
    from dbt_metricflow.cli.cli_configuration import CLIConfiguration
    from metricflow.engine.metricflow_engine import MetricFlowQueryRequest
    from metricflow_semantics.errors.error_classes import InvalidQueryException

    os.chdir(project)
    configuration = CLIConfiguration()
    configuration.setup(project, project, configure_file_logging=False)
    expected: list[Expected] = []
    for metric in configuration.mf.list_metrics():
        known = sorted((dimension.dunder_name for dimension in metric.dimensions), key=len)
        for grouping in GROUPINGS:
            ends = [GROUPS[group] for group in grouping]
            names = [next((name for name in known if name.endswith(end)), end) for end in ends]
            request = MetricFlowQueryRequest.create(metric_names=[metric.name], group_by_names=names)
            try:
                rows = [
                    [cell(value) for value in row] for row in configuration.mf.query(request).result_df.rows
                ]
            except InvalidQueryException:
                rows = None
            question = f"{metric.name} by {' and '.join(grouping)}" if grouping else metric.name
            expected.append({"question": question, "rows": rows})
    return expected


if __name__ == "__main__":
    data_folder, project_folder, result = map(Path, sys.argv[1:])
    build(data_folder, project_folder)
    result.write_text(json.dumps(compute(project_folder)))
