"""The people at the table: their labels, their chat lines, and the turn bell."""

from passgo.engine.state import State
from passgo.net.protocol.messages import TableInfo
from passgo.tui.board.view_state import SeatLabel
from passgo.tui.screens.table.state import TableState
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.tokens import pictures_for, tokens_for
from passgo.tui.widgets.text import Span


def seat_labels(table: TableInfo) -> list[SeatLabel]:
    found, yours = [], "you" if len(table.yours) == 1 else "" if all_local(table) else "here"
    tokens, pictures = tokens_for(table.seats), pictures_for(table.seats)
    for seat, info in enumerate(table.seats):
        kind = "bot" if info.kind == "bot" else yours if seat in table.yours else ""
        if info.kind == "open":
            absence = "open"
        elif info.kind == "person" and info.presence != "here":
            absence = "away"
        elif seat in table.holding and seat not in table.yours:
            absence = "busy"
        else:
            absence = "auto" if info.auto else ""
        found.append(SeatLabel(tokens[seat], kind, absence, pictures[seat]))
    return found


def keyboard_badge(state: TableState) -> Span:
    """Who has a shared keyboard."""
    if state.seat is None:
        return Span(" Watching ", fill="button")
    name = f" {state.labels[state.seat].token} "
    if not state.layout.touch:  # else the keys need the room
        name += f"{state.view.players[state.seat].name} "
    return Span(name * state.shared, fill=seat_colour(state.seat), bold=True)


def all_local(table: TableInfo) -> bool:
    """Whether every person who plays is at this keyboard."""
    people = [seat for seat, info in enumerate(table.seats) if info.kind == "person"]
    return bool(table.yours) and all(seat in table.yours for seat in people)


def may_resume(table: TableInfo) -> bool:
    return table.host or (table.paused_for is not None and bool(table.yours))


def played_by_person(table: TableInfo, seat: int | None) -> bool:
    """Whether a person is making this seat's moves."""
    if seat is None:
        return False
    info = table.seats[seat]
    return info.kind == "person" and info.presence == "here" and not info.auto


class Bell:
    """Rings when someone else's move leaves the table waiting for a player here."""

    def __init__(self) -> None:
        self._rung_for: object = None
        self._last_offer = 0

    def is_due(self, view: State, table: TableInfo, mover: int | None) -> bool:
        here = [seat for seat in table.yours if not table.seats[seat].auto]
        offer = max((offer.id for offer in view.offers if offer.partner in here), default=0)
        due, self._last_offer = offer > self._last_offer, max(offer, self._last_offer)
        decision = (view.round, view.turn, view.decision)
        if set(view.owing) & set(here) and decision != self._rung_for:
            due, self._rung_for = True, decision
        return due and mover not in here
