"""A whole island game: the state, and the three decks whose order nobody sees."""

from collections.abc import Collection

from passgo.engine import offers
from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.island import chips, ending, referee, secrets, shop, turn
from passgo.engine.island.edition import ChanceCard, Decoration, MilesCard
from passgo.engine.island.moves import Buy, Done, Fly, Learn, Offer, Redeem, Sell, Skip, Stay
from passgo.engine.island.state import IslandState
from passgo.engine.moves import Accept, Bail, End, Move, Pay, Reject, Resign, Roll, Withdraw


class IslandGame(Game[IslandState], kw_only=True):
    # Each deck is top first.
    decorations: list[Decoration]
    chance: list[ChanceCard]
    miles: list[MilesCard]

    def apply(self, seat: int, move: Move) -> list[Event]:
        if reason := referee.refusal(self.state, seat, move):
            raise Refused(reason)
        self._make(seat, move)
        return self.take_events()

    def view(self, seats: Collection[int]) -> IslandState:
        return secrets.view_for(self.state, seats)

    def censor(self, event: Event, seats: Collection[int]) -> Event:
        return secrets.censor(event, seats)

    def _make(self, seat: int, move: Move) -> None:
        match move:
            case Roll():
                turn.roll(self)
            case End():
                ending.end_turn(self)
            case Sell():
                turn.sell(self, move.chips)
            case Skip():
                turn.after_sale(self)
            case Fly():
                turn.fly(self, move.square)
            case Stay():
                turn.after_square(self)
            case Bail():
                turn.bail(self)
            case Pay():
                turn.pay(self, self.state.debt)
            case Learn():
                turn.learn(self, move.skill)
            case Buy():
                shop.buy(self, move.slot)
            case Redeem():
                chips.redeem(self, seat, move.card)
            case Offer():
                chips.offer(self, seat, move)
            case Accept():
                chips.trade(self, self.state.offer_from(move.partner, seat))
            case Reject() | Withdraw():
                offers.turn_down(self, seat, move)
            case Done():
                ending.done(self, seat)
            case Resign():
                ending.resign(self, seat)
