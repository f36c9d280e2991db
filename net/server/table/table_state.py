"""A table's state in memory: its game, its people, its timers, and checks against them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from passgo.engine.errors import Refused
from passgo.engine.sentences import in_words
from passgo.net.saves.records import Seat, Seating
from passgo.net.server.access import Limits
from passgo.net.server.archive import Archive
from passgo.net.server.table.auction_countdown import AuctionCountdown
from passgo.net.server.table.auctions import auctioneer_for
from passgo.net.server.table.clocks import TurnTimer
from passgo.net.server.table.held_deal import HeldDeal
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.pacing import Pacer
from passgo.net.server.table.player_choices import PlayerChoices
from passgo.net.server.table.presence import Participant, Presence
from passgo.net.server.table.undo_history import UndoHistory


class JoinAddresses(Protocol):
    """What to give out for an invite or a rejoin code."""

    lines: Callable[[str], list[str]]  # for `ssh`, the likeliest to work first
    links: Callable[[str], list[str]]  # the same for browsers
    token: Callable[[str], str]


@dataclass(frozen=True)
class TableContext:
    """What a table needs of its server."""

    limits: Limits
    folder: Path | None
    archive: Archive
    addresses: JoinAddresses
    changed: Callable[[], None]  # when a table's line in the lobby changes, or it empties or stops


class TableState:
    def __init__(self, game: LiveGame, context: TableContext) -> None:
        self.context = context
        self.ids: list[str] = []  # its games, so that an old id follows a rematch
        self.presence = Presence(game, context.limits)
        self.stopped = ""  # why, by a pause or by a failure
        self.disk_fault = ""
        self.set_game(game)

    def set_game(self, game: LiveGame) -> None:
        self.game = self.presence.game = game
        self.choices = self.presence.choices = PlayerChoices()
        self.ids.append(game.id)
        self.auctioneer = auctioneer_for(game.ruleset.name)
        self.timer = TurnTimer()
        self.auction_countdown = AuctionCountdown()
        self.held_deal: HeldDeal | None = None
        self.paused_for: int | None = None  # the seat that asked, unless the host paused
        self.pacer = Pacer()
        self.undo_history = UndoHistory()

    @property
    def seating(self) -> Seating:
        return self.game.seating

    @property
    def paused(self) -> str:
        """Why nobody may move."""
        return (self._halted() or self._awaited()) if self.game.stage == "playing" else ""

    @property
    def stops_bots(self) -> bool:
        """Whether a move that a bot has just chosen must be dropped."""
        return bool(self.paused or self.undo_history.vote)

    def _halted(self) -> str:
        unattended = "The game waits for a player to come back." if self.presence.unattended else ""
        return self.disk_fault or self.stopped or unattended

    def _awaited(self) -> str:
        expected = self.presence.expected
        names = [seat.name for seat in self.seating.seats if seat.holder in expected]
        return f"Waiting for {in_words(names)} to come back." if names else ""

    @property
    def running(self) -> bool:
        """Whether time passes."""
        return self.game.stage != "over" and not self.paused and not self.presence.unattended

    def seat_at(self, index: int) -> Seat:
        if index >= len(self.seating.seats):
            raise Refused("There is no such seat.")
        return self.seating.seats[index]

    def require_own_seat(self, sender: Participant, index: int) -> None:
        seat = self.seat_at(index)
        if seat.holder != sender.code:
            whose = f"{seat.name}'s" if seat.name else "That"
            raise Refused(f"{whose} seat is not yours to play.")

    def require_play(self, *, while_gathering: bool = False) -> None:
        if self.game.stage != "playing":
            over = self.game.stage == "over"
            raise Refused("The game is over." if over else "The game has not begun.")
        if reason := self._halted() if while_gathering else self.paused:
            raise Refused(reason)

    def require_host(self, sender: Participant) -> None:
        if sender is not self.presence.host:
            raise Refused("Only the host can do that.")

    def limit_chat_rate(self, sender: Participant) -> None:
        """Count something that interrupts everyone at the table."""
        if not sender.connection.chat_limiter.take():
            limit = self.context.limits.chat_lines_a_second
            raise Refused(f"Slow down: the limit is {limit} lines a second.")
