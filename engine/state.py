"""Base classes of editions, house rules, players, offers and game state."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, Struct

from passgo.engine.numbers import NumberStyle
from passgo.engine.squares import Square
from passgo.engine.text import folded

RulesetName = Literal["classic", "island"]  # the only list; each is a package under engine/


class Edition(Struct, frozen=True, kw_only=True, dict=True):
    """A board and its cards. Each ruleset adds its own components."""

    deck_keys: ClassVar[tuple[str, ...]]  # the fields that hold cards
    usual_names: ClassVar[dict[str, str]]  # the keys that `names` may have, and their defaults

    title: Annotated[str, Meta(min_length=1)]
    ruleset: RulesetName = "classic"
    about: str = ""  # one line, for the set-up screen
    squares: Sequence[Square]
    abbreviate: bool = False
    rules: dict[str, Any] = {}  # its own defaults for house rules
    numbers: NumberStyle = NumberStyle()
    names: dict[Any, str] = {}
    tokens: Annotated[tuple[Annotated[str, Meta(max_length=16)], ...], Meta(max_length=16)] = ()
    bots: Annotated[tuple[str, ...], Meta(max_length=16)] = ()  # names for them

    def name_of(self, key: str) -> str:
        """What this board calls a set, a deck or a Skill."""
        return self.names.get(key) or self.usual_names[key]

    @property
    def starting_money(self) -> int:
        """What each player has at first, unless a house rule says otherwise."""
        raise NotImplementedError

    def step(self, usual: int) -> int:
        """A step for bids and trades that suits this board as `usual` suits the US one."""
        return usual

    def scaled(self, usual: int) -> int:
        """A sum of money in a preset, as it is on this board."""
        return usual

    @cached_property
    def jail(self) -> int:
        return self.squares_of("jail")[0]

    def squares_of(self, kind: str) -> list[int]:
        return [at for at, square in enumerate(self.squares) if square.kind == kind]

    def named(self, name: str) -> list[int]:
        return self._by_name.get(folded(name), [])

    def number_of(self, square: int | str) -> int:
        """The square that a card gives by its number or its name."""
        return self.named(square)[0] if isinstance(square, str) else square

    def steps(self, start: int, end: int) -> int:
        """How far forward `end` is: a whole lap if the token is there already."""
        return (end - start - 1) % len(self.squares) + 1

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        by_name: dict[str, list[int]] = {}
        for at, square in enumerate(self.squares):
            by_name.setdefault(folded(square.name), []).append(at)
        return by_name


class HouseRules(Struct, frozen=True, kw_only=True):
    """Each field is a house rule; its description is the line that set-up and help show."""

    first_player: Annotated[
        Literal["roll", "seat"], Meta(description="Who starts: the highest roll, or the first seat")
    ] = "roll"
    rounds: Annotated[
        int, Meta(ge=0, le=100_000, description="End after this many rounds; 0 is no limit")
    ] = 0
    minutes: Annotated[
        int, Meta(ge=0, le=100_000, description="End after this many minutes; 0 is no limit")
    ] = 0
    finish_round: Annotated[
        bool, Meta(description="When the minutes run out, the round is played to its end")
    ] = False

    def contradiction(self) -> str | None:
        """Why these rules cannot be played together."""
        return None


class Player(Struct, kw_only=True):
    name: str
    at: int = 0
    jailed: bool = False
    tries: int = 0  # failed rolls in this stay in jail
    out: bool = False


class OpenOffer(Struct, frozen=True, kw_only=True):
    """An offer that waits for an answer. Each ruleset adds what `maker` gives and takes."""

    id: int
    maker: int
    partner: int


class Rejection(Struct, frozen=True):
    """`partner` has turned down `maker` so many times since they last traded, last in `round`."""

    maker: int
    partner: int
    round: int
    times: int


class State(Struct, kw_only=True):
    """The state of a game. A seat's view is a state with other seats' secrets blanked."""

    closing_decisions: ClassVar[tuple[str, ...]] = ("end",)  # those with which a turn ends

    edition: Edition
    rules: HouseRules
    players: Sequence[Player]  # by seat
    offers: Sequence[OpenOffer] = []
    turn: int = 0  # the seat to move
    starter: int = 0
    round: int = 1
    decision: str = "roll"  # what the game waits for; empty once it is over
    decision_id: int = 0  # constant while one decision or auction is open
    owing: tuple[int, ...] = (0,)  # the seats that owe the decision
    winners: tuple[int, ...] = ()
    time_up: bool = False  # this turn is the last
    last_round: int = 0  # once it has been called
    deadline: int | None = None  # the host's clock, in seconds of play, in place of `minutes`
    likely_last_round: int = 0  # while a clock runs: the table's guess, from the pace so far
    last_id: int = 0
    rejections: tuple[Rejection, ...] = ()  # for hints, which have no other memory

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def final_round(self) -> int:
        """The round with which the game is sure to end, or 0."""
        return self.last_round or self.rules.rounds

    @property
    def likely_final_round(self) -> int:
        """The same, but counting on a clock too. Bots plan by this."""
        return min(filter(None, (self.final_round, self.likely_last_round)), default=0)

    @property
    def seconds_allowed(self) -> int:
        """The seconds of play that a clock allows, or 0."""
        return self.rules.minutes * 60 if self.deadline is None else self.deadline

    @property
    def is_settling(self) -> bool:
        """Whether the last turn is over, and only the scoring is left."""
        return False

    def follow(self, later: Self) -> None:
        """Replace a later state after an undo. No id or cache key is ever used twice."""
        self.last_id = later.last_id

    def new_id(self) -> int:
        """An id for a decision, auction or offer, never used before in this game."""
        self.last_id += 1
        return self.last_id

    def seats_in(self) -> list[int]:
        """The seats still in the game."""
        return [seat for seat, player in enumerate(self.players) if not player.out]

    def offer_between(self, one: int, other: int) -> OpenOffer | None:
        for offer in self.offers:
            if (offer.maker, offer.partner) in ((one, other), (other, one)):
                return offer
        return None
