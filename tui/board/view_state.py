"""The plain data that the board and its panes draw. It needs no connection, so replay uses it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from textual.geometry import NULL_REGION

from passgo.engine.events import Event
from passgo.engine.rulesets import ruleset_of
from passgo.engine.state import State
from passgo.tui.board.layout import Layout
from passgo.tui.board.log import Log
from passgo.tui.board.presenter import Landing, Prompt, Tile, presenter_for
from passgo.tui.board.scene import Scene, scene_of
from passgo.tui.widgets.text import Line

PaneName = Literal["hand", "log", "board"]  # the whole board, where it is otherwise a strip


class CentreButton(NamedTuple):
    label: Line
    press: Callable[[], object]


class SeatLabel(NamedTuple):
    """What the table knows of a seat, beyond the game itself."""

    token: str
    kind: str = ""  # "you", "bot"
    absence: str = ""  # "away", "auto"
    picture: str = ""  # the name of their piece


class ViewState:
    def __init__(self, view: State) -> None:
        self.ruleset = ruleset_of(view.edition)
        self.presenter = presenter_for(self.ruleset.name)
        self.scene = Scene(view)
        self.log = Log(self.ruleset)
        self.labels: Sequence[SeatLabel] = ()
        self.prompt = Prompt()
        self.buttons: Sequence[CentreButton] = ()
        self.banners: Sequence[CentreButton] = ()  # offers and questions that wait
        self.remark: Line = ""  # a hint, or why something was refused
        self.countdown: Line = ""  # stands next to the buttons
        self.seat: int | None = None  # who has the keyboard
        self.other_hand: int | None = None  # a seat whose hand was asked for
        self.cursor: int | None = None  # where the arrows or a click last pointed
        self.enlarged: PaneName | None = None
        self.layout = Layout(NULL_REGION, touch=False)  # until the window's size is known
        self._tiles: tuple[State | None, Sequence[Tile]] = (None, ())

    @property
    def view(self) -> State:
        """The view being shown, which is behind the client's during an animation."""
        return self.scene.view

    @property
    def tiles(self) -> Sequence[Tile]:
        if self._tiles[0] is not self.view:
            self._tiles = (self.view, self.presenter.tiles(self.view))
        return self._tiles[1]

    @property
    def viewer(self) -> int:
        """The seat whose hand and odds are shown by default."""
        return self.view.turn if self.seat is None else self.seat

    @property
    def hand_seat(self) -> int:
        return self.viewer if self.other_hand is None else self.other_hand

    @property
    def selected(self) -> int | None:
        """The square whose card is shown."""
        return self.prompt.selected(self.cursor)

    def landings(self) -> Mapping[int, Landing]:
        """The squares that may be chosen, or else what the roll that is due could bring."""
        prompt, view = self.prompt, self.view
        if 0 < len(prompt.squares) < len(self.tiles):
            verb = prompt.verb.split()[0]
            return dict.fromkeys(prompt.squares, Landing((f" {verb} here ", verb), "choice"))
        if prompt.choices and view.decision == "roll" and self.seat == view.turn:
            return self.presenter.landings(view, view.turn)
        return {}

    def load(self, view: State, log: Sequence[Event]) -> None:
        """Show a position, given every event up to it."""
        self.scene = scene_of(self.presenter, view, log)
        self.log = Log(self.ruleset)
        self.log.add(log)

    def inspect(self, square: int | None) -> None:
        """Show the square's card, or hide it if it is shown already."""
        self.cursor = None if square == self.cursor else square

    def show_hand(self, seat: int) -> None:
        self.other_hand = None if seat == self.viewer else seat

    def enlarge(self, pane: PaneName) -> None:
        self.enlarged = None if pane == self.enlarged else pane
