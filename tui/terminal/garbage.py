"""When to collect garbage. A full collection stalls every screen, so it must be rare."""

import gc
from functools import cache
from itertools import count

from passgo.tui.terminal.private import forget_departed_apps

DEPARTURES_A_COLLECTION = 20
_departures = count(1)


@cache
def calm_the_collector() -> None:
    gc.freeze()  # what is imported by now will never be garbage
    # Young collections come often, so that each is over in moments; a full one, hardly ever.
    gc.set_threshold(500, 1, 1000)


def note_a_departure() -> None:
    """An app is full of cycles, and the calmed collector alone would let hundreds pile up."""
    forget_departed_apps()
    if next(_departures) % DEPARTURES_A_COLLECTION == 0:
        gc.collect()
