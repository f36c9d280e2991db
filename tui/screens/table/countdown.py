"""The words for whichever countdown is running, which stand just above the buttons."""

from math import ceil

from passgo.engine.sentences import in_words
from passgo.net.client.client import Client
from passgo.tui.widgets.text import Line, Span, bold

_GOING_ONCE, _GOING_TWICE = 10, 5  # seconds left
_URGENT = 10


def countdown_line(client: Client) -> Line:
    table, seconds, timer = client.table, client.countdown, client.timer
    if table.paused or table.stage != "playing":
        return ""
    if table.countdown and seconds is not None:
        kind, seats = table.countdown.kind, table.countdown.seats
        if kind == "undo":
            names = in_words([table.seats[seat].name for seat in seats])
            return [f"Undo: waiting for {names} ", _badge(seconds)]
        if kind == "auction" and (timer is None or seconds <= timer):
            return [bold(f"{_call(seconds)} ", "gold"), _badge(seconds)]
        if kind == "deal" and seconds and not set(seats).isdisjoint(table.yours):
            return ["Time to beat the deal ", _badge(seconds)]
    if timer is not None and not set(client.view.owing).isdisjoint(table.yours):
        return ["Time to decide ", _badge(timer)]
    return ""


def next_tick(client: Client) -> float | None:
    """The seconds until the line next changes by itself, if it will."""
    running = [seconds % 1 for seconds in (client.countdown, client.timer) if seconds]
    return min(running) + 0.02 if running and countdown_line(client) else None


def _call(seconds: float) -> str:
    if seconds > _GOING_ONCE:
        return "Any more bids?"
    return "Going once…" if seconds > _GOING_TWICE else "Going twice…"


def _badge(seconds: float) -> Span:
    return Span(f" {ceil(seconds)} s ", fill="loss" if seconds <= _URGENT else "gold", bold=True)
