"""The temperaments of a table's bots, and their comments."""

from collections.abc import Sequence
from itertools import cycle

from passgo.ai import registry
from passgo.ai.comments import Commentator
from passgo.ai.levels import temperaments_of
from passgo.engine.events import Event
from passgo.net.protocol import messages as wire
from passgo.net.server.table.live_game import LiveGame


def temperaments(game: LiveGame) -> dict[int, str]:
    """By seat. The bots of shipped levels take them in turn, so the same bot keeps the same one."""
    ruleset = game.config.ruleset
    levels = registry.levels(ruleset)
    seats = [index for index, seat in enumerate(game.seating.seats) if seat.level in levels]
    return dict(zip(seats, cycle(temperaments_of(ruleset)), strict=False))


class Comments:
    """Holds each comment until the next move, so that it never gives away one still being shown."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._commentator = Commentator(game.config.commitment)
        self._waiting: list[wire.Line] = []

    def note(self, events: Sequence[Event]) -> None:
        game = self._game
        if said := self._commentator.comment(game.state, events, temperaments(game)):
            seat, text = said
            name = game.seating.seats[seat].name
            self._waiting.append(wire.Line("chat", text, name, seat, comment=True))

    def take(self) -> list[wire.Line]:
        lines, self._waiting = self._waiting, []
        return lines
