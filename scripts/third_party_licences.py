"""Prints the licence of everything that the binary carries: its crates, DuckDB and the browser libraries."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

NOTICE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE")


def output_of(command: str) -> str:
    return subprocess.run(command.split(), check=True, stdout=subprocess.PIPE, text=True).stdout


def crate_notices() -> Iterator[tuple[str, str]]:
    linked = output_of("cargo tree --locked --package quern --edges normal --prefix none --format {p}")
    names = {" ".join(line.split()[:2]) for line in linked.splitlines()}
    metadata = json.loads(
        output_of("cargo metadata --locked --format-version 1 --filter-platform host-tuple")
    )
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name not in names or package["source"] is None:
            continue
        folder = Path(package["manifest_path"]).parent
        files = [
            it for it in sorted(folder.iterdir()) if it.is_file() and it.name.upper().startswith(NOTICE_NAMES)
        ]
        yield from ((name, file.read_text(errors="replace")) for file in files)
        if not files:
            yield name, f"Licensed under {package['license']}. The package holds no licence file."


def main(duckdb_licence: Path, libraries: Path) -> None:
    notices = [("DuckDB", duckdb_licence.read_text()), *crate_notices()]
    for file in sorted([*libraries.rglob("*.LICENSE.txt"), *libraries.rglob("NOTICE")]):
        notices.append((str(file.relative_to(libraries)).removesuffix(".LICENSE.txt"), file.read_text()))
    users_of: defaultdict[str, list[str]] = defaultdict(list)
    for name, text in notices:
        users_of[text.strip()].append(name)
    for text, users in users_of.items():
        print("=" * 80, ", ".join(users), "", text, "", sep="\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
