"""Garbage collector tuning. A full collection stalls every screen, so it must be rare."""

import gc
from functools import cache
from itertools import count

from passgo.tui.terminal.textual_internals import clear_app_caches

APPS_PER_COLLECTION = 20
_apps_ended = count(1)


@cache
def tune_gc() -> None:
    gc.freeze()  # what is imported by now will never be garbage
    # Frequent young collections are each short.
    gc.set_threshold(500, 1, 1000)


def collect_after_app() -> None:
    """Free ended apps: they hold cycles, and full collections are otherwise too rare."""
    clear_app_caches()
    if next(_apps_ended) % APPS_PER_COLLECTION == 0:
        gc.collect()
