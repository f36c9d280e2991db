"""Events as sentences, in parts that a screen can colour and plain mode can join."""

from collections.abc import Sequence
from typing import NamedTuple

from passgo.engine.events import (
    ClockSet,
    Event,
    Freed,
    GameEnded,
    Jailed,
    LastRoundCalled,
    OfferClosed,
    RolledToStart,
    StayedInJail,
    TimeCalled,
    Undone,
)
from passgo.engine.squares import Square
from passgo.engine.state import State


class Who(NamedTuple):
    """A player's name."""

    seat: int


class Where(NamedTuple):
    """A square's name, with a shorter one for lists on small cards."""

    square: int
    name: str
    short: str


Part = str | Who | Where


class Sentence(NamedTuple):
    parts: tuple[Part, ...]
    change: int = 0  # money won or lost by the first player named; the parts give the amount too

    def text(self, view: State) -> str:
        return "".join(_text(view, part) for part in self.parts)


def say(*parts: Part, change: int = 0) -> Sentence:
    return Sentence(parts, change)


def where(squares: Sequence[Square], square: int) -> Where:
    return Where(square, squares[square].name, squares[square].brief)


def listed(items: Sequence[Part | tuple[Part, ...]]) -> list[Part]:
    """The items as "a, b and c"."""
    parts: list[Part] = []
    for index, item in enumerate(items):
        if index:
            parts.append(" and " if index == len(items) - 1 else ", ")
        parts.extend([item] if isinstance(item, str | Who | Where) else item)
    return parts


def in_words(items: Sequence[str]) -> str:
    """The same, for plain text."""
    return "".join(map(str, listed(items)))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def card_told(deck: str, story: str, instruction: str) -> str:
    """A card's story and what it says to do, to follow its drawer's name."""
    story = story.strip()
    stop = "." * story[-1:].isalnum()
    return f" drew {deck}: {f'{story}{stop} {instruction}'.strip().removesuffix('.')}"


_JAILED = {
    "square": " went to jail",
    "card": " went to jail",
    "doubles": " went to jail for three doubles",
}
_FREED = {
    "roll": " rolled out of jail",
    "bail": " left jail",
    "card": " left jail with a card",
    "served": " left jail after the last try",
}
_UNDONE = {
    "accept": "a trade",
    "bail": "paying bail",
    "bid": "a bid",
    "build": "building",
    "buy": "a purchase",
    "decline": "declining to buy",
    "end": "the end of their turn",
    "lift": "lifting a mortgage",
    "mortgage": "a mortgage",
    "offer": "an offer",
    "pass": "a pass",
    "pay": "a payment",
    "reject": "turning an offer down",
    "sell": "a sale",
    "skill": "their choice of Skill",
}
_ENDED = {
    "last_player": "",
    "last_lap": "",
    "rounds": "The last round is over. ",
    "minutes": "Time is up. ",
    "bankruptcies": "That bankruptcy ends the game. ",
}


def describe_shared(event: Event) -> Sentence | None:
    """The sentence for an event that reads the same in every ruleset."""
    match event:
        case RolledToStart(seat, dice):
            return say(Who(seat), f" rolled {sum(dice)} for the start")
        case Jailed(seat, why):
            return say(Who(seat), _JAILED[why])
        case Freed(seat, how):
            return say(Who(seat), _FREED[how])
        case StayedInJail(seat, _):
            return say(Who(seat), " stays in jail")
        case OfferClosed(_, maker, partner, "rejected"):
            return say(Who(partner), " turned down ", Who(maker), "'s offer")
        case OfferClosed(_, maker, partner, "withdrawn"):
            return say(Who(maker), " withdrew the offer to ", Who(partner))
        case OfferClosed(_, maker, partner, _):
            return say(Who(maker), "'s offer to ", Who(partner), " lapsed")
        case TimeCalled():
            return say("Time has run out: this turn is the last")
        case LastRoundCalled():
            return say("This round is the last, and then the best score wins")
        case ClockSet(0):
            return say("The game goes on, with no clock")
        case ClockSet(minutes):
            return say(f"The last round will be called in {counted(minutes, 'minute')}")
        case Undone(seat, word, later):
            since = f", and {counted(later, 'move')} since" if later else ""
            return say(Who(seat), f" took back {_UNDONE.get(word, 'a move')}{since}")
        case GameEnded(winners, _, why):
            verb = " wins!" if len(winners) == 1 else " share the win!"
            return say(_ENDED[why], *listed([Who(seat) for seat in winners]), verb)
    return None


def _text(view: State, part: Part) -> str:
    if isinstance(part, Who):
        return view.players[part.seat].name
    return part.name if isinstance(part, Where) else part
