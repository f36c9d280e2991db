"""How long bots wait, so that people can follow their turns. They never wait to answer."""

from collections.abc import Sequence

from passgo.ai.prompter import Prompt
from passgo.engine.events import Event, Moved
from passgo.engine.moves import Move, Proposal, Reject
from passgo.engine.state import State
from passgo.net.messages import Pace
from passgo.net.table.clocks import now
from passgo.net.table.company import Company

# Seconds at normal pace, after a move and before a bot goes on with its turn.
_AFTER_MOVING = 0.85
_AFTER_A_CARD = 0.9  # more
_AFTER = {"end": 0.15, "build": 0.15, "sell": 0.2, "mortgage": 0.2, "lift": 0.2}
_AFTER_ANY_OTHER = 0.35
_SCALE: dict[Pace, float] = {"normal": 1.0, "fast": 0.35, "instant": 0.0}
_TO_OPEN_AN_OFFER: dict[Pace, float] = {"normal": 6.0, "fast": 4.0, "instant": 0.0}
_LEAST_IN_A_LOBBY = 0.02  # so that no table of bots takes a whole core from the others


class Pacer:
    def __init__(self) -> None:
        self._moved_at = now()
        self._beat = _AFTER_MOVING
        self._offer_id = 0  # a bot's last offer to a person
        self._offered_at = 0.0

    def saw(
        self, seat: int, move: Move, events: Sequence[Event], company: Company, *, answered: bool
    ) -> None:
        persons, state = company.by_hand(), company.match.state
        haggling = isinstance(move, Proposal | Reject)
        # Building and haggling out of turn must not put a bot's turn off for ever.
        if answered or (seat == state.turn and seat not in persons and not haggling):
            self._moved_at, self._beat = now(), _beat(move, events)
        if isinstance(move, Proposal) and seat not in persons and move.partner in persons:
            offer = state.offer_between(seat, move.partner)
            self._offer_id, self._offered_at = offer.id if offer else 0, now()

    def beat_left(self, company: Company) -> float:
        least = _LEAST_IN_A_LOBBY if company.match.seating.opener else 0.0
        return self._moved_at + max(least, self._beat * _SCALE[company.pace]) - now()

    def offer_time_left(self, company: Company) -> float:
        """How much longer a person has to open the offer that a bot has just made them."""
        if all(offer.id != self._offer_id for offer in company.match.state.offers):
            return 0.0
        return self._offered_at + _TO_OPEN_AN_OFFER[company.pace] - now()


def can_wait(prompt: Prompt, state: State) -> bool:
    """Whether the bot would be going on with its own turn, as against answering someone."""
    return prompt.maker is None and prompt.seat == state.turn and state.decision != "bid"


def _beat(move: Move, events: Sequence[Event]) -> float:
    moved = move.word == "roll" or any(isinstance(event, Moved) for event in events)
    drew = moved and any(hasattr(event, "card") for event in events)
    beat = _AFTER_MOVING if moved else _AFTER.get(move.word, _AFTER_ANY_OTHER)
    return beat + drew * _AFTER_A_CARD
