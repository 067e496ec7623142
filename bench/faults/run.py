#!/usr/bin/env python3
"""Runs Quern under load on stores of its own, through faults or for a long soak. It needs Linux."""

import argparse
import sys
from collections import Counter
from pathlib import Path

import faults
import load
import soak
import stage
from clients import Users

LONGEST_WARM_UP = 180
KEPT_IN_A_SOAK = 20


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quern", type=Path, default=Path("target/release/quern"))
    parser.add_argument("--soak", type=float, metavar="MINUTES", help="break nothing, and watch for growth")
    parser.add_argument("--only", nargs="+", metavar="FAULT", help="these faults, in this order")
    parser.add_argument(
        "--state", choices=["sqlite", "postgres"], default="sqlite", help="where Quern's state is"
    )
    parser.add_argument("--pause", type=float, default=0.1, help="seconds between one client's requests")
    parser.add_argument(
        "--patience", type=int, default=10, help="seconds that a query or a question may take"
    )
    parser.add_argument("--keep", action="store_true", help="keep the project and the logs")
    parser.add_argument("--verbose", action="store_true", help="list the errors that clients were given")
    return parser.parse_args()


def main() -> None:
    arguments = parse()
    in_postgres = arguments.state == "postgres"
    has_small_disk = not arguments.soak and not in_postgres
    options = stage.Options(arguments.quern, arguments.patience, in_postgres, has_small_disk, arguments.keep)
    with stage.running(options) as on:
        known = {fault.name: fault for fault in faults.all_faults(on)}
        if unknown := set(arguments.only or []) - set(known):
            sys.exit(f"there is no fault {unknown.pop()}; there are {', '.join(known)}")
        users = Users(on, KEPT_IN_A_SOAK if arguments.soak else None)
        with load.running(users, arguments.pause) as tries:
            _, never_worked = load.wait_until_all_work(users, tries, LONGEST_WARM_UP)
            warm = len(tries)
            if never_worked:
                last = {each.action: each.detail for each in tries}
                sys.exit("\n".join(f"`{action}` never worked: {last.get(action)}" for action in never_worked))
            if arguments.soak:
                problems = soak.run(on, arguments.soak)
                problems += [
                    f"`{each.action}` failed: {each.detail}"
                    for each in tries[warm:]
                    if each.outcome == "declined"
                ]
            else:
                problems = faults.run(users, tries, [known[name] for name in arguments.only or known])
        problems += [f"`{each.action}` was wrong: {each.detail}" for each in tries if each.outcome == "wrong"]
        problems += users.losses()

    outcomes = Counter(each.outcome for each in tries)
    print(f"{outcomes['right']} right, {outcomes['declined']} declined, {outcomes['wrong']} wrong")
    print(
        f"{len(users.uploaded)} uploads and {len(users.corrections)} corrections were looked for afterwards"
    )
    if arguments.verbose:
        errors = Counter(f"{each.action}: {each.detail}" for each in tries if each.outcome == "declined")
        print("\n".join(f"{count:>5} {error}" for error, count in sorted(errors.items())))
    if problems:
        sys.exit("\n".join(f"FAILED {count}x {problem}" for problem, count in Counter(problems).items()))
    print("passed")


if __name__ == "__main__":
    main()
