"""An island edition: the board, the chips and the cards, as its file gives them."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from passgo.engine import squares
from passgo.engine.state import Edition

Kind = Literal["fruit", "fish", "bug", "fossil"]
CrannyFace = Literal["fruit", "fish", "bug", "fossil", "wild"]
Skill = Literal["haggler", "merchant", "forager", "peddler"]
KINDS: tuple[Kind, ...] = get_args(Kind)
SKILLS: tuple[Skill, ...] = get_args(Skill)

GO = 0
MOST_PLAYERS = 4
MOST_DECORATIONS = 7
SHOP_SLOTS = 3
JAIL_TRIES = 3
PICTURE_WIDTH, PICTURE_HEIGHT = 7, 3

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Name = Annotated[str, Meta(max_length=30)]
Pile = Annotated[tuple[Positive, ...], Meta(max_length=99)]
Picture = Annotated[str, Meta(extra={"picture": True})]


class Square(squares.Square, frozen=True, kw_only=True):
    kind: Literal["go", "island", "chance", "dodo", "miles", "jail", "parking", "go_to_jail"]
    yields: Kind | None = None  # an island's chips
    side: str = ""  # an island's key in `sides`
    chips: Pile = ()  # an island's own pile, in place of its side's
    finds: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()  # one of its chips, and several


class Side(Struct, frozen=True):
    """A group of islands: their colour, and the values in each one's pile."""

    color: str
    chips: Pile


class Skills(Struct, frozen=True):
    haggler: Amount = 3  # Bells off each Decoration
    merchant: Amount = 3  # Bells more for a sale
    forager: Amount = 1  # chips more on an island
    peddler: Amount = 1  # kinds more in a sale


class Decoration(Struct, frozen=True):
    cost: Amount
    miles: Amount
    name: Name = ""


class Keeper(Struct, frozen=True):
    """Who runs the shop."""

    name: Annotated[str, Meta(max_length=12)] = ""
    sayings: Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=50)] = ()
    picture: Picture = ""


class _Chance(Struct, frozen=True, kw_only=True, tag_field="effect"):
    text: Annotated[str, Meta(max_length=80)] = ""  # the story; the game adds what to do


class Collect(_Chance, frozen=True, tag="collect"):
    amount: Amount


class Charge(_Chance, frozen=True, tag="pay"):
    amount: Amount


class Advance(_Chance, frozen=True, tag="advance"):
    to: int | str  # a square's number or name


class GoToJail(_Chance, frozen=True, tag="go_to_jail"): ...


ChanceCard = Collect | Charge | Advance | GoToJail


class _Miles(Struct, frozen=True, kw_only=True, tag_field="kind"):
    miles: Amount
    name: Name = ""


class Task(_Miles, frozen=True, tag="task"):
    """Trades chips for Miles. Until it is redeemed, only its holder sees it."""

    chips: dict[Kind, Amount]


class Bonus(_Miles, frozen=True, tag="bonus"):
    """Trades Bells for Miles."""

    bells: Amount


class Penalty(_Miles, frozen=True, tag="penalty"):
    """Costs its Miles at the end, unless its Bells were paid."""

    bells: Amount


MilesCard = Task | Bonus | Penalty


class IslandEdition(Edition, frozen=True, kw_only=True, eq=True):
    deck_keys: ClassVar = ("chance", "miles")
    usual_names: ClassVar = {key: key.title() for key in (*SKILLS, "chance")}

    names: dict[Literal[Skill, "chance"], Annotated[str, Meta(max_length=12)]] = {}
    bells: Amount = 10  # what each player starts with
    bail: Amount = 5
    markers: Amount = 10
    cranny_die: tuple[CrannyFace, ...] = ("fruit", "fish", "bug", "fossil", "wild", "wild")
    skills: Skills = Skills()
    sides: dict[str, Side]
    squares: Annotated[tuple[Square, ...], Meta(max_length=200)]
    decorations: Annotated[tuple[Decoration, ...], Meta(max_length=200)]
    chance: Annotated[tuple[ChanceCard, ...], Meta(max_length=100)] = ()
    miles: Annotated[tuple[MilesCard, ...], Meta(max_length=100)] = ()
    keeper: Keeper = Keeper()
    pictures: Annotated[dict[Name, Picture], Meta(max_length=200)] = {}  # by Decoration's name

    def __hash__(self) -> int:
        return hash((self.title, len(self.squares)))

    @property
    def starting_money(self) -> int:
        return self.bells

    @cached_property
    def kinds(self) -> dict[int, Kind]:
        """What each island yields, by square, in board order."""
        return {at: square.yields for at, square in enumerate(self.squares) if square.yields}

    @cached_property
    def flights(self) -> dict[int, tuple[int, ...]]:
        """For each Dodo Airlines, the squares between it and the next, nearest first."""
        size = len(self.squares)
        dodos = self.squares_of("dodo")
        return {
            at: tuple((at + step) % size for step in range(1, self.steps(at, following)))
            for at, following in zip(dodos, dodos[1:] + dodos[:1], strict=True)
        }

    def target(self, card: Advance) -> int:
        return self.number_of(card.to)

    def pile(self, at: int) -> tuple[int, ...]:
        """The values in a square's pile before the game: public, unlike their order."""
        square = self.squares[at]
        if square.kind != "island":
            return ()
        return square.chips or self.sides[square.side].chips

    def usual_value(self, at: int) -> float:
        """What an unseen chip from this island is worth on average."""
        pile = self.pile(at)
        return sum(pile) / len(pile)
