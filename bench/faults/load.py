"""Keeps every action going, each on its own thread, and records how each try ended."""

import itertools
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from clients import Declined, Users

Outcome = Literal["right", "declined", "wrong"]


@dataclass(frozen=True)
class Try:
    action: str
    started: float
    ended: float
    outcome: Outcome
    detail: str


@contextmanager
def running(users: Users, pause: float) -> Iterator[list[Try]]:
    """The list grows until the block ends."""
    tries: list[Try] = []
    stop = threading.Event()

    def repeat(name: str, action: Callable[[int], None]) -> None:
        for number in itertools.count(1):
            started = time.monotonic()
            outcome: Outcome
            try:
                action(number)
                outcome, detail = "right", ""
            except Declined as cause:
                outcome, detail = "declined", str(cause)
            except Exception as cause:  # A reply of the wrong shape is wrong too.
                outcome, detail = "wrong", repr(cause)
            tries.append(Try(name, started, time.monotonic(), outcome, detail))
            if stop.wait(pause):
                return

    threads = [
        threading.Thread(target=repeat, args=(name, action)) for name, (action, _) in users.actions().items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield tries
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def wait_until_all_work(users: Users, tries: list[Try], longest: float) -> tuple[float, set[str]]:
    """Seconds until the last action first worked in a try begun from now, and those that never did."""
    since, waiting = time.monotonic(), set(users.actions())
    while waiting and time.monotonic() < since + longest:
        time.sleep(0.1)
        waiting -= {each.action for each in tries if each.outcome == "right" and each.started >= since}
    return time.monotonic() - since, waiting
