"""The interface through which plain mode describes a ruleset, and helpers for it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from passgo.engine.events import Event, Moved
from passgo.engine.moves import Move
from passgo.engine.rulesets import import_part
from passgo.engine.state import OpenOffer, State
from passgo.tui.plain.lenient_parser import LenientParser

S = TypeVar("S", bound=State)
_TOP = 5  # how many squares a ranking names


class Prompt(NamedTuple):
    """What a seat must decide, and the moves that answer. Everyone present may read it."""

    text: str
    yes: Move | None = None
    no: Move | None = None
    again: str = ""  # a shorter text, for when the same decision comes back changed


class Item(NamedTuple):
    """One of the goods in an offer."""

    notation: str
    holder: int | None = None  # if it can only be one player's


class Phrasebook(ABC, Generic[S]):
    """Turns a ruleset's moves into ordinary words, and back."""

    move_help: ClassVar[dict[str, tuple[str, str]]]  # by verb, where it reads more than notation

    @abstractmethod
    def read_moves(
        self, view: S, seat: int, words: LenientParser, earlier: Sequence[Move]
    ) -> list[Move] | None:
        """The moves that the words intend after the `earlier` ones, or None if it cannot tell."""

    @abstractmethod
    def read_item(self, view: S, words: LenientParser, holders: Sequence[int]) -> Item:
        """The next of the goods, other than money, that one of the holders would hand over."""

    @abstractmethod
    def money(self, view: S, amount: int) -> str: ...

    @abstractmethod
    def terms(self, view: S, offer: Any) -> str:
        """An offer's goods, as "this for that"."""

    @abstractmethod
    def describe(self, view: S, seat: int, moves: Sequence[Move]) -> str:
        """The moves as an instruction, or nothing if their notation says it as well."""

    def caution(self, view: S, text: str, offer: Any) -> str:
        """How this offer may have been read otherwise than it was meant."""
        return ""


class TextPresenter(ABC, Generic[S]):
    """Each ruleset has one, as `PRESENTER` in `tui/rulesets/NAME/text_presenter.py`."""

    phrasebook: ClassVar[Phrasebook[Any]]
    routine_events: ClassVar[tuple[type[Event], ...]]  # brief narration tells only one's own

    @abstractmethod
    def prompt(self, view: S, seat: int) -> Prompt: ...

    @abstractmethod
    def board(self, view: S) -> Iterable[str]: ...

    @abstractmethod
    def square(self, view: S, square: int, seat: int) -> Iterable[str]:
        """All about one square, with this seat's chance of landing there."""

    @abstractmethod
    def set_names(self, view: S) -> Mapping[str, Sequence[int]]:
        """The squares that belong together, under each name that a player may type for them."""

    @abstractmethod
    def one_set(self, view: S, squares: Sequence[int]) -> Iterable[str]: ...

    @abstractmethod
    def sets(self, view: S) -> Iterable[str]:
        """Who holds what, across the board."""

    @abstractmethod
    def shop(self, view: S, seat: int) -> str: ...

    @abstractmethod
    def ahead(self, view: S, seat: int) -> Iterable[str]:
        """What this seat's next roll could bring."""

    @abstractmethod
    def cash(self, view: S, seat: int) -> int: ...

    @abstractmethod
    def debt(self, view: S, seat: int) -> int:
        """What this seat must pay now."""

    @abstractmethod
    def player_summary(self, view: S, seat: int) -> str:
        """A player's public position, to follow their name."""

    @abstractmethod
    def holdings(self, view: S, seat: int) -> str:
        """What a player holds, in one sentence and with no secrets."""

    @abstractmethod
    def hand(self, view: S, seat: int) -> Iterable[str]:
        """All that the view shows of a player's holdings."""

    @abstractmethod
    def offer_effects(self, view: S, offer: OpenOffer) -> Iterable[str]: ...

    @abstractmethod
    def statistics(self, view: S, log: Sequence[Event]) -> Iterable[str]: ...

    @abstractmethod
    def plan(self, view: S, seat: int, moves: Sequence[Move]) -> Iterable[str]:
        """What these moves would lead to, without making them."""

    @abstractmethod
    def cash_after(self, view: S, seat: int, moves: Sequence[Move]) -> int:
        """What the seat would have after these ways of raising money."""

    def merged(self, view: S, events: Sequence[Any]) -> str:
        """One sentence for a run of one player's like events, if there is one."""
        return ""

    def in_play(self, view: S, usage: str) -> bool:
        """Whether the rules in force have a use for this entry of the ruleset's `move_help`."""
        return True

    def as_seen_by(self, view: S, seat: int) -> S:
        """The view without the other local players' secrets."""
        return view


def text_presenter_for(ruleset: str) -> TextPresenter[Any]:
    module = import_part("passgo.tui.rulesets", ruleset, "text_presenter")
    return cast(TextPresenter[Any], module.PRESENTER)


def square_label(view: State, at: int) -> str:
    return f"{view.edition.squares[at].name} ({at})"


def place(view: State, seat: int) -> str:
    player = view.players[seat]
    if player.at == view.edition.jail:
        return "in jail" if player.jailed else "visiting jail"
    return f"on {view.edition.squares[player.at].name}"


def occupants(view: State, at: int) -> str:
    here = [p.name + " in jail" * p.jailed for p in view.players if p.at == at and not p.out]
    return f" Here: {', '.join(here)}." if here else ""


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def ranking(view: State, title: str, counts: Counter[int], show: Callable[[int], str] = str) -> str:
    top = (f"{view.edition.squares[at].name} {show(n)}" for at, n in counts.most_common(_TOP))
    return f"{title}: {', '.join(top) or 'none yet'}."


def most_landings(view: State, log: Sequence[Event]) -> str:
    return ranking(view, "Most landings", Counter(e.to for e in log if isinstance(e, Moved)))
