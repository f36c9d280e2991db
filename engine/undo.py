"""Taking moves back. docs/playing.md has the rule; the table decides who must agree."""

from collections.abc import Iterable

from passgo.engine.events import Event, Undone


def standing_events(log: Iterable[Event]) -> list[Event]:
    """The log without what was taken back, for counting."""
    standing: list[Event] = []
    for event in log:
        if isinstance(event, Undone):
            del standing[max(len(standing) - event.events, 0) :]
        else:
            standing.append(event)
    return standing
