"""The interface between a ruleset and the table: the ruleset describes what to show, as data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.rulesets import import_part
from passgo.engine.state import State
from passgo.tui.widgets.keys import Action, BaseKey
from passgo.tui.widgets.text import Line, Row, Span

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.tui.widgets.dialog import Dialog

S = TypeVar("S", bound=State)
T = TypeVar("T")

ANY_WIDTH = 99


class Tile(NamedTuple):
    """One square of the board. Of each list of wordings, the first that fits is drawn."""

    names: tuple[str, ...]  # the edition's name, short, label and code
    colour: str = ""  # of the band along its inner edge
    marks: tuple[str, ...] = ()  # ("▲▲▲", "3▲", "3"); end with one cell, for a narrow band
    owner: int | None = None  # the square takes their colour and their name
    values: tuple[str, ...] = ()  # price, rent or pile: ("$1,100", "1100")
    faded: bool = False  # mortgaged or exhausted; say so in `values` too
    icon: str = ""  # one cell, drawn where there is room to spare
    dangerous: bool = False  # landing here would hurt, so the owner's colour is stronger
    mark_colour: str = "ink"
    picture: tuple[tuple[Span, ...], ...] = ()  # for `marks` on a large square: 2 lines of 11 cells


class Landing(NamedTuple):
    """What landing on a square would bring, drawn in place of its value."""

    wordings: tuple[str, ...]  # ending with one of at most 4 cells
    kind: Literal["loss", "gain", "choice"]
    legend: str = ""  # follows a copy of the badge in an empty centre; up to 24 cells


class Die(NamedTuple):
    face: int | str  # 1 to 6 are drawn as pips; a word has up to 7 cells
    fill: str = "card"


@dataclass(frozen=True)
class Card:
    """A card in the board's centre. It is light in every theme, so use the `card-` text roles.

    A lone card has at least 31 columns inside; three abreast have 11 each. A `Row` keeps to
    the margins, and any other line is centred and wrapped. Seven lines always fit.
    """

    title: Line
    colour: str = "plain-set"
    rows: Sequence[Row | Line] = ()
    tall_rows: Sequence[Row | Line] = ()  # drawn in place of `rows` where they fit
    lasting: bool = False  # an event's card that stays into the next turn, until its roll
    portrait: int | None = None  # a seat whose token is pictured above the rows, if it fits


@dataclass(frozen=True)
class Choice(BaseKey[Move | Action]):
    """A key of the table. A move that the rules refuse is greyed, and says why when tried."""

    safe: bool = False  # Space and Enter choose it too, so it must cost nothing
    confirm: str = ""  # a question to be agreed to first


@dataclass(frozen=True)
class Prompt:
    """The centre of the board: cards, then a question, then its answers.

    `squares` are answers on the board itself. The arrows move among them, showing each one's
    card, and Enter or a second click makes its move.
    """

    question: Line = ""
    choices: Sequence[Choice] = ()
    cards: Sequence[Card] = ()
    squares: Mapping[int, Move] = field(default_factory=dict)
    verb: str = "Choose"  # on the button for a square: "Fly to"
    square: int | None = None  # to light up, if the question is not about where the mover stands
    heading: Line = ""  # in place of the dice, where they no longer matter

    def selected(self, cursor: int | None) -> int | None:
        """The square under the cursor. If there are `squares`, it is always one of them."""
        return cursor if cursor in self.squares else next(iter(self.squares), cursor)


class PlayerSummary(NamedTuple):
    """A player's line in the list of players, beside their score."""

    money: int  # its changes are flashed
    note: str = ""  # up to 8 cells: "finished". The table itself notes jail, absence and leaving.
    progress: str = ""  # towards the game's end, shown beside the name at every size: "✿3"


class TableActions(Protocol):
    """What a presenter may ask of the table screen. It is redrawn after every choice."""

    @property
    def client(self) -> Client: ...

    @property
    def cursor(self) -> int | None:
        """The square being inspected."""

    def attempt(self, request: Awaitable[object]) -> None:
        """Await one of the client's requests, and show any refusal."""

    def play(self, seat: int, *moves: Move) -> None:
        """Send the moves, to be made whole or not at all. A refusal is shown."""

    def open(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        """Show the dialog, holding the bots meanwhile. `then` gets any result but None."""

    def tell(self, line: Line) -> None:
        """Show a remark under the question until the next key."""


class RulesetPresenter(ABC, Generic[S]):
    """One ruleset on screen. Each screen makes its own, so it may remember who is peeking."""

    guide: Sequence[tuple[str, str]]  # how to play, as headings and paragraphs, for the help
    centre_colour = "centre"  # a palette role; the emblem is in that role with `-ink` added
    emblem: Sequence[str] = ()  # printed in an empty centre in place of the wordmark, if it fits
    always_scored = False  # whether narrow panes keep the scores, at the cost of long names

    def set_seats(self, seats: Sequence[int], seat: int | None) -> None:
        """Called before each drawing, with the seats played here and the one at the keyboard."""

    def hint_warning(self, view: S) -> str:
        """What to agree to first, if a hint would show others at this keyboard a secret."""
        return ""

    def name_move(self, view: S, move: Move) -> str:
        """A few words for a move that a hint proposes, where it has no button."""
        return move.word.capitalize()

    @abstractmethod
    def tiles(self, view: S) -> Sequence[Tile]:
        """Every square, from GO."""

    def landings(self, view: S, seat: int) -> Mapping[int, Landing]:
        """What each square would cost or give, of those that this seat's roll could reach."""
        return {}

    def holdings(self, view: S, width: int, height: int) -> Sequence[Line]:
        """Who holds what, for the top of a large centre. It is empty if it would not fit."""
        return ()

    def milestone(self, before: S, view: S) -> Card | None:
        """A card for what a move has achieved, if no one event says it: a player's first set."""
        return None

    @abstractmethod
    def money(self, view: S, amount: int, room: int = ANY_WIDTH) -> str:
        """An amount in the board's style, "$1,500", shortened if it needs more cells."""

    @abstractmethod
    def player_summary(self, view: S, seat: int) -> PlayerSummary: ...

    @abstractmethod
    def status(self, view: S) -> Sequence[str]:
        """Facts for the top line, the most important first: "pot $350", "last lap"."""

    @abstractmethod
    def hand(self, view: S, seat: int, width: int, height: int) -> Sequence[Row]:
        """What any seat holds, in at least 23 columns. Rows past `height` can be scrolled to."""

    @abstractmethod
    def square_card(self, view: S, seat: int, at: int) -> Card:
        """A square's card, with the chance that `seat` lands there next roll."""

    @abstractmethod
    def dice(self, view: S, event: Event) -> Sequence[Die]:
        """The dice that the event threw, if any."""

    @abstractmethod
    def event_card(self, view: S, event: Event) -> Card | None:
        """The card that the event turned up or calls for, if any. It stays for the turn."""

    @abstractmethod
    def onlooker_prompt(self, view: S) -> Prompt:
        """What is being decided, with no choices."""

    @abstractmethod
    def prompt(self, table: TableActions, view: S, seat: int) -> Prompt:
        """The prompt for a seat at this keyboard that owes the decision."""

    @abstractmethod
    def actions(self, table: TableActions, view: S, seat: int) -> Sequence[Choice]:
        """What a seat at this keyboard may do at any time, for the footer: manage, trade."""

    @abstractmethod
    def open_trade(self, table: TableActions, seat: int, partner: int | None) -> None:
        """Open the trade dialog for `seat`, at any offer that waits from `partner`."""


def presenter_for(ruleset_name: str) -> RulesetPresenter[Any]:
    """A new presenter for the ruleset, whose module names its class as `PRESENTER`."""
    presenter: RulesetPresenter[Any] = import_part(
        "passgo.tui.rulesets", ruleset_name, "presenter"
    ).PRESENTER()
    return presenter
