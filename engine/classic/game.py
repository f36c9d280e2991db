"""A classic game's data: the state, and the order of the decks."""

from passgo.engine import game
from passgo.engine.classic.edition import Deck
from passgo.engine.classic.state import State


class Game(game.Game[State], kw_only=True):
    decks: dict[Deck, list[int]]  # top first; with the dice's secret, all that players cannot see

    def give_extra_money(self, seat: int, amount: int) -> None:
        self.state.players[seat].cash += amount
