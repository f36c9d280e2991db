"""A whole island game: the state, and the three decks whose order nobody sees."""

from collections.abc import Collection

from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.island import secrets
from passgo.engine.island.edition import ChanceCard, Decoration, MilesCard
from passgo.engine.island.state import IslandState


class IslandGame(Game[IslandState], kw_only=True):
    # Each deck is top first.
    decorations: list[Decoration]
    chance: list[ChanceCard]
    miles: list[MilesCard]

    def view(self, seats: Collection[int]) -> IslandState:
        return secrets.view_for(self.state, seats)

    def give_extra_money(self, seat: int, amount: int) -> None:
        self.state.players[seat].bells += amount

    def censor(self, event: Event, seats: Collection[int]) -> Event:
        return secrets.censor(event, seats)
