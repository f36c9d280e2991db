"""Delays between bot moves, so that people can follow them. An offer is answered at once."""

from collections.abc import Sequence

from passgo.engine.events import Drew, Event, Moved
from passgo.engine.moves import End, Move, Proposal, Reject, Roll
from passgo.net.protocol.messages import Pace
from passgo.net.server.table.clocks import now
from passgo.net.server.table.presence import Presence

# Seconds at normal pace, after a move and before a bot goes on with its turn.
_AFTER_MOVING = 0.85
_AFTER_A_CARD = 0.9  # more
_AFTER_A_DECISION = 0.35
_AFTER_A_MINOR_MOVE = 0.15  # ending a turn, or a free move such as building
_BETWEEN_BIDS = 1.1  # while a person is bidding too
_BETWEEN_WATCHED_BIDS = 0.4
_BEFORE_LOADING_BOTS = 0.4  # at a new table, so that they do not hold up its first frame
_SCALE: dict[Pace, float] = {"slow": 2.0, "normal": 1.0, "fast": 0.35, "instant": 0.0}
_TO_OPEN_AN_OFFER: dict[Pace, float] = {"slow": 10.0, "normal": 6.0, "fast": 4.0, "instant": 3.0}
_LEAST_IN_A_LOBBY = 0.02  # so that no table of bots takes a whole core from the others
_UNWATCHED_IN_A_LOBBY = 0.05  # where bots finish a game that nobody is waiting for


class Pacer:
    def __init__(self) -> None:
        self._moved_at = now()
        self._opening_ends = now() + _BEFORE_LOADING_BOTS
        self._delay = _AFTER_MOVING
        self._high_bid: tuple[int, int] | None = None
        self._bid_at = 0.0
        self._offer_id = 0  # a bot's last offer to a person
        self._offered_at = 0.0
        self._offered_in = 0  # the id of the decision

    def record_move(
        self, seat: int, move: Move, events: Sequence[Event], presence: Presence, *, answered: bool
    ) -> None:
        persons, state = presence.human_seats(), presence.game.state
        self._opening_ends = 0.0
        trading = isinstance(move, Proposal | Reject)
        # Building and trading out of turn must not delay a bot's turn for ever.
        if answered or (seat == state.turn and seat not in persons and not trading):
            self._moved_at, self._delay = now(), _delay(move, events, answered)
        if isinstance(move, Proposal) and seat not in persons and move.partner in persons:
            offer = state.offer_between(seat, move.partner)
            self._offer_id, self._offered_at = offer.id if offer else 0, now()
            self._offered_in = state.decision_id

    def opening_left(self, presence: Presence) -> float:
        return 0.0 if presence.pace == "instant" else self._opening_ends - now()

    def record_high_bid(self, high_bid: tuple[int, int] | None) -> None:
        if high_bid != self._high_bid:
            self._high_bid, self._bid_at = high_bid, now()

    def bid_delay_left(self, presence: Presence, bidders: set[int]) -> float:
        """How much longer the high bid, or a new lot, stays before a bot answers it."""
        if not presence.participants:
            return 0.0
        contested = not bidders.isdisjoint(presence.human_seats())
        delay = _BETWEEN_BIDS if contested else _BETWEEN_WATCHED_BIDS
        return self._bid_at + delay * _SCALE[presence.pace] - now()

    def record_undo(self) -> None:
        self._moved_at, self._delay = now(), _AFTER_MOVING

    def delay_left(self, presence: Presence) -> float:
        if not presence.participants:
            return self._moved_at + _UNWATCHED_IN_A_LOBBY - now()
        least = _LEAST_IN_A_LOBBY if presence.game.seating.opener else 0.0
        return self._moved_at + max(least, self._delay * _SCALE[presence.pace]) - now()

    def offer_time_left(self, presence: Presence) -> float:
        """How much longer a person has to open the offer that a bot has just made them."""
        state = presence.game.state
        if all(offer.id != self._offer_id for offer in state.offers):
            return 0.0
        # An offer outlasts the end of a turn, so at instant pace it can wait for the person's own.
        mid_turn = state.decision_id == self._offered_in and state.decision != End().word
        if presence.pace == "instant" and not mid_turn:
            return 0.0
        return self._offered_at + _TO_OPEN_AN_OFFER[presence.pace] - now()


def _delay(move: Move, events: Sequence[Event], answered: bool) -> float:
    if isinstance(move, Roll) or any(isinstance(event, Moved) for event in events):
        return _AFTER_MOVING + _AFTER_A_CARD * any(isinstance(event, Drew) for event in events)
    return _AFTER_A_DECISION if answered and not isinstance(move, End) else _AFTER_A_MINOR_MOVE
