"""A classic edition: the board, its sets and its two decks."""

from functools import cached_property
from math import log10
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from passgo.engine import squares, state
from passgo.engine.classic.rules import HouseRules
from passgo.engine.numbers import MOST_MONEY

Money = Annotated[int, Meta(ge=0, le=MOST_MONEY)]
Deck = Literal["chance", "chest"]
Color = Literal[
    "brown", "light_blue", "pink", "orange", "red", "yellow", "green", "dark_blue",
    "purple", "teal", "lime", "gray",
]  # fmt: skip
Kind = Literal[
    "go", "street", "railroad", "utility", "tax", "chance", "chest", "jail", "parking", "go_to_jail"
]
Effect = Literal[
    "advance", "nearest", "back", "go_back_to", "go_to_jail", "jail_free", "collect",
    "collect_each", "pay", "pay_each", "pay_or_chance", "repairs", "miss_turn", "story",
]  # fmt: skip
SetKey = Literal[Color, "railroad", "utility"]

DECKS: tuple[Deck, ...] = ("chance", "chest")
DEED_KINDS = ("street", "railroad", "utility")
HOTEL = 5  # how a hotel is counted in `buildings`, however many houses it replaced
US_SALARY = US_PRICE = 200  # the price is of a typical deed


class Square(squares.Square, frozen=True, kw_only=True):
    kind: Kind
    color: Color | None = None  # a street's set
    price: Money = 0
    # A street's: bare, one to four houses, hotel. A railroad's: by the number owned.
    # A utility's: what the dice are multiplied by, by the number owned.
    rent: tuple[Money, ...] = ()
    amount: Money = 0  # a tax
    percent: Annotated[int, Meta(ge=0, le=100)] = 0  # of worth, which may be paid instead


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: Annotated[str, Meta(min_length=1, max_length=40)]
    text: Annotated[str, Meta(max_length=120)] = ""  # the story; the game adds what to do
    effect: Effect
    to: int | str | None = None  # a square's number or name
    kind: Literal["railroad", "utility"] | None = None
    steps: Annotated[int, Meta(ge=0, le=59)] = 0
    amount: Money = 0
    house: Money = 0
    hotel: Money = 0
    count: Annotated[int, Meta(ge=1, le=20)] = 1


_Cards = Annotated[tuple[Card, ...], Meta(max_length=100)]


class Edition(state.Edition, frozen=True, kw_only=True, eq=True):
    deck_keys: ClassVar = DECKS
    usual_names: ClassVar = {
        **{color: color.replace("_", " ") for color in get_args(Color)},
        "railroad": "railroads",
        "utility": "utilities",
        "chance": "Chance",
        "chest": "Community Chest",
    }

    names: dict[Literal[SetKey, Deck], Annotated[str, Meta(max_length=20)]] = {}
    colors: dict[Literal[SetKey, Deck], str] = {}  # "#rrggbb"
    currency: Annotated[str, Meta(max_length=8)] = "$"  # "{} kr" puts it after the amount
    salary: Money = US_SALARY
    bail: Money = 50
    houses: Annotated[int, Meta(ge=0, le=999)] = 32
    hotels: Annotated[int, Meta(ge=0, le=999)] = 12
    house_cost: dict[Color, Money] = {}
    squares: Annotated[tuple[Square, ...], Meta(max_length=200)]
    chance: _Cards = ()
    chest: _Cards = ()

    def __hash__(self) -> int:
        return hash((self.title, len(self.squares)))

    def money(self, amount: int) -> str:
        return self._with_currency(self.numbers.write(amount))

    def money_forms(self, amount: int) -> tuple[str, ...]:
        """The amount in ever fewer cells. The currency sign goes before any digit does."""
        return tuple(
            text
            for form in self.numbers.forms(amount)
            for text in (self._with_currency(form), form)
        )

    def _with_currency(self, figure: str) -> str:
        sign, digits = "-" * figure.startswith("-"), figure.removeprefix("-")
        if "{}" in self.currency:
            return sign + self.currency.replace("{}", digits)
        return sign + self.currency + digits

    @property
    def starting_money(self) -> int:
        return int(self.rules.get("starting_cash", HouseRules().starting_cash))

    def step(self, usual: int) -> int:
        return max(int(usual * 10 ** round(log10(self.typical_price / US_PRICE))), 1)

    def scaled(self, usual: int) -> int:
        return max(usual * self.salary // US_SALARY, 1) if usual and self.salary else usual

    @cached_property
    def typical_price(self) -> int:
        prices = sorted(self.squares[at].price for at in self.deeds)
        return max(prices[len(prices) // 2], 1) if prices else US_PRICE

    @cached_property
    def deeds(self) -> tuple[int, ...]:
        return tuple(at for at, square in enumerate(self.squares) if square.kind in DEED_KINDS)

    @cached_property
    def sets(self) -> dict[str, tuple[int, ...]]:
        """The squares of each colour in board order, then "railroad" and "utility"."""
        sets: dict[str, tuple[int, ...]] = {}
        for at in sorted(self.deeds, key=lambda at: DEED_KINDS.index(self.squares[at].kind)):
            name = self.set_name(at)
            sets[name] = (*sets.get(name, ()), at)
        return sets

    @cached_property
    def set_of(self) -> tuple[tuple[int, ...], ...]:
        """For each square, the squares of its set: none unless it is a deed."""
        return tuple(self.sets.get(self.set_name(at), ()) for at in range(len(self.squares)))

    @cached_property
    def building_cost(self) -> tuple[int, ...]:
        """For each square, what a house or hotel costs there: 0 unless it is a street."""
        return tuple(self.house_cost[s.color] if s.color else 0 for s in self.squares)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Every card, once for each copy, Chance first. A card in play is an index into this."""
        return tuple(card for card in self.chance + self.chest for _ in range(card.count))

    @cached_property
    def decks(self) -> dict[Deck, range]:
        split = sum(card.count for card in self.chance)
        return {"chance": range(split), "chest": range(split, len(self.cards))}

    def deck_of(self, card: int) -> Deck:
        return "chance" if card in self.decks["chance"] else "chest"

    def set_name(self, square: int) -> str:
        return self.squares[square].color or self.squares[square].kind

    def card_steps(self, card: Card, start: int) -> int:
        """How far this card moves a token from `start`: negative backwards, 0 not at all."""
        match card.effect:
            case "advance":
                return self.steps(start, self.target(card))
            case "nearest":
                return min(self.steps(start, at) for at in self.sets[str(card.kind)])
            case "back":
                return -card.steps
            case "go_back_to":
                return -self.steps(self.target(card), start)
        return 0

    def target(self, card: Card) -> int:
        return self.number_of(card.to or 0)
