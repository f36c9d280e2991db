"""A table's state in memory: its game, the people at it and its timers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from passgo.net.saves.records import Seating
from passgo.net.server.access import Limits
from passgo.net.server.table.auctions import auctioneer_for
from passgo.net.server.table.clocks import TurnTimer
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.pacing import Pacer
from passgo.net.server.table.player_choices import PlayerChoices
from passgo.net.server.table.presence import Presence


@dataclass(frozen=True)
class TableContext:
    """What a table needs of its server."""

    limits: Limits
    folder: Path | None
    ssh_lines: Callable[[str], list[str]]
    changed: Callable[[], None]  # a table's line in the lobby


class TableState:
    def __init__(self, game: LiveGame, context: TableContext) -> None:
        self.context = context
        self.ids: list[str] = []  # its games, so that an old id follows a rematch
        self.presence = Presence(game, context.limits)
        self.stopped = ""  # why, by the host or by a failure
        self.disk_fault = ""
        self.set_game(game)

    def set_game(self, game: LiveGame) -> None:
        self.game = self.presence.game = game
        self.choices = self.presence.choices = PlayerChoices()
        self.ids.append(game.id)
        self.auctioneer = auctioneer_for(game.ruleset.name)
        self.timer = TurnTimer()
        self.pacer = Pacer()

    @property
    def seating(self) -> Seating:
        return self.game.seating

    @property
    def paused(self) -> str:
        """Why nobody may move."""
        if self.game.stage != "playing":
            return ""
        unattended = "The game waits for a player to come back." if self.presence.unattended else ""
        return self.disk_fault or self.stopped or unattended

    @property
    def running(self) -> bool:
        """Whether time passes."""
        return self.game.stage != "over" and not self.paused and not self.presence.unattended
