"""Fails when the top-level modules of a crate under engine/ import each other in a circle.

Rust allows such circles, and each one keeps a folder from being read or changed on its own.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

Imports = dict[str, dict[str, Path]]

TESTS_OR_COMMENT = re.compile(r"^#\[cfg\(test\)\]\nmod \w+ \{\n.*?^\}\n|^\s*//[^\n]*", re.M | re.S)
REEXPORT = re.compile(r"^(?:pub(?:\(crate\))? )?use (?:self::|crate::)?(\w+)::([^;]+);", re.M)


def first_names(text: str) -> Iterator[str]:
    """`a` for `a::b`; `a` and `c` for `{a::{b}, c}`."""
    if not text.startswith("{"):
        yield from re.findall(r"^\w+", text)
        return
    depth = 0
    for match in re.finditer(r"[{},]\s*(\w*)", text):
        depth += {"{": 1, "}": -1, ",": 0}[match[0][0]]
        if depth == 0:
            return
        if depth == 1 and match[1]:
            yield match[1]


def imports_of(source: Path) -> Imports:
    """For each top-level module, the others that it uses, with a file that does."""
    root = next(file for file in (source / "lib.rs", source / "main.rs") if file.exists())
    home = {path.stem: path.stem for path in source.iterdir() if path != root}
    for module, names in REEXPORT.findall(root.read_text()):
        if module in home:
            home = dict.fromkeys(re.findall(r"\w+", names), module) | home
    imports: Imports = {}
    for file in sorted(source.rglob("*.rs")):
        parts = file.relative_to(source).with_suffix("").parts
        if file == root or "tests" in parts:
            continue
        text = TESTS_OR_COMMENT.sub("", file.read_text())
        to_root = "super::" * (len(parts) - (parts[-1] == "mod"))
        for match in re.finditer(rf"\b(?:crate::|{to_root})", text):
            for name in first_names(text[match.end() :]):
                if home.get(name, parts[0]) != parts[0]:
                    imports.setdefault(parts[0], {}).setdefault(home[name], file)
    return imports


def circle_through(start: str, imports: Imports) -> list[str]:
    """The shortest, or none."""
    paths, seen = [[start]], set()
    for path in paths:
        for module in imports.get(path[-1], {}):
            if module == start:
                return path
            if module not in seen:
                seen.add(module)
                paths.append([*path, module])
    return []


def main() -> int:
    found = set()
    for source in sorted(Path("engine").glob("*/src")):
        imports = imports_of(source)
        for module in imports:
            circle = circle_through(module, imports)
            if circle and (source, frozenset(circle)) not in found:
                found.add((source, frozenset(circle)))
                steps = zip(circle, [*circle[1:], module], strict=True)
                print("circle:", ", ".join(f"{imports[user][used]} uses {used}" for user, used in steps))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
