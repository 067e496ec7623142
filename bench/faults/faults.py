"""Breaks one part at a time under load. Only what needs that part may fail, and it must come back."""

import signal
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import load
from clients import Users
from parts import Process
from stage import Stage

LONGEST_FAULT = 60
LONGEST_RECOVERY = 90
CALM_SECONDS = 3


@dataclass(frozen=True)
class Fault:
    name: str
    part: str
    begin: Callable[[], object]
    end: Callable[[], object]
    seconds: float = 5
    """It then goes on until all that needs the part has failed: a full disk, say, is not felt at once."""


def all_faults(on: Stage) -> list[Fault]:
    stall_seconds = on.options.patience + 3

    def stall(name: str, process: Process) -> Fault:
        begin, end = (lambda: process.signal(signal.SIGSTOP)), (lambda: process.signal(signal.SIGCONT))
        return Fault(f"stall-{name}", name, begin, end, stall_seconds)

    def remove(name: str, file_name: str) -> Fault:
        file, away = on.project / "data" / file_name, on.project / "data/away"
        return Fault(f"remove-{name}", name, lambda: file.rename(away), lambda: away.rename(file))

    faults = [
        Fault("kill-postgres", "postgres", on.postgres.kill, on.postgres.start),
        Fault("kill-mongo", "mongo", on.mongo.kill, on.mongo.start),
        remove("sqlite", "staff.db"),
        remove("duckdb", "sales.duckdb"),
        stall("postgres", on.postgres),
        stall("mongo", on.mongo),
        Fault("stall-model", "model", on.model.is_awake.clear, on.model.is_awake.set, stall_seconds),
        Fault("kill-quern", "quern", on.quern.kill, on.restart_quern, 1),
    ]
    if on.disk:
        faults.append(Fault("fill-disk", "disk", on.disk.fill, on.disk.free, 10))
    return faults


def may_fail(users: Users, fault: Fault) -> set[str]:
    holds_state = fault.part == ("postgres" if users.stage.options.state_in_postgres else "disk")
    broken = {fault.part, "state"} if holds_state else {fault.part}
    return {name for name, (_, needs) in users.actions().items() if needs & broken or fault.part == "quern"}


def declined_since(moment: float, tries: list[load.Try]) -> set[str]:
    return {each.action for each in tries if each.outcome == "declined" and each.ended >= moment}


def run(users: Users, tries: list[load.Try], faults: list[Fault]) -> list[str]:
    """Returns what went wrong."""
    problems = []
    print(f"{'fault':<16}{'right':>7}{'declined':>10}{'wrong':>7}{'back after':>12}")
    for fault in faults:
        began, excused = time.monotonic(), may_fail(users, fault)
        fault.begin()
        try:
            time.sleep(fault.seconds)
            while (
                unfelt := excused - declined_since(began, tries)
            ) and time.monotonic() < began + LONGEST_FAULT:
                time.sleep(0.1)
        finally:
            fault.end()
        recovery, still_down = load.wait_until_all_work(users, tries, LONGEST_RECOVERY)
        recovered = time.monotonic()
        time.sleep(CALM_SECONDS)

        during = [each for each in tries if each.ended >= began]
        if unfelt == excused:
            problems.append(f"{fault.name}: nothing failed, so nothing was shown")
        problems += [f"{fault.name}: `{action}` did not come back" for action in still_down]
        problems += [
            f"{fault.name}: `{each.action}` failed with no reason to: {each.detail}"
            for each in during
            if each.outcome == "declined" and (each.action not in excused or each.started > recovered)
        ]
        counts = Counter(each.outcome for each in during)
        right, declined, wrong = counts["right"], counts["declined"], counts["wrong"]
        print(
            f"{fault.name:<16}{right:>7}{declined:>10}{wrong:>7}{recovery:>10.1f} s",
            flush=True,
        )
    return problems
