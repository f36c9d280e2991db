"""Base classes for dialogs that are painted, that have pages, or that play for a seat."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from typing import Any, Generic, TypeVar, cast

from textual.app import ComposeResult

from passgo.engine.errors import Refused
from passgo.engine.state import State
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Reconnecting
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import Dialog
from passgo.tui.widgets.keys import Key, key_group
from passgo.tui.widgets.sheet import ScrollSheet, Sheet
from passgo.tui.widgets.tab_bar import TabBar
from passgo.tui.widgets.text import Line, content

S = TypeVar("S", bound=State)
T = TypeVar("T")

ROW_STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -999, "end": 999}
_FRAME_ROWS = 4  # the border and the buttons


class SheetDialog(Dialog[T]):
    """A dialog whose sheets are painted from its own fields, so that a resize loses nothing."""

    _frame: tuple[Line, int | None] | None = None
    _sheets: Sequence[Sheet] = ()

    def rows(self) -> int | None:
        """How tall the body should be, if that depends on what it holds."""
        return None

    def redraw(self) -> None:
        frame = (self.heading, self.rows())
        if frame != self._frame:  # any change to the box repaints all of it
            self._frame = frame
            self.box.border_title = content(self.heading)
            if rows := frame[1]:
                self.box.styles.height = "100%" if self.shape.small else rows + _FRAME_ROWS
        self.refresh_keys()
        for sheet in self._sheets:
            sheet.redraw()

    def reshape(self) -> None:
        super().reshape()
        self._frame = None
        self.redraw()

    def spawn(self, work: Callable[[], Coroutine[None, None, None]], group: str = "") -> None:
        """Run the work in the background, until the dialog closes at the latest."""
        self.run_worker(cast(Callable[[], Any], work), group=group)

    def on_mount(self) -> None:
        self._sheets = list(self.query(Sheet))
        self.redraw()


class PagedDialog(SheetDialog[T]):
    """Pages under tabs. One that is taller than the dialog scrolls."""

    def __init__(self, heading: Line, titles: Sequence[str]) -> None:
        super().__init__(heading)
        self.page, self.titles = 0, titles
        self.tabs = TabBar(self.turn_to, hint="←→")
        self.viewport = ScrollSheet(self.paint_page, self.page_rows)

    def paint_page(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def page_rows(self, width: int) -> int:
        """The least height of the chosen page."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.tabs
        yield self.viewport

    def keys(self) -> Iterable[Key]:
        turns = {"left shift+tab": self.page - 1, "right tab": self.page + 1}
        yield from key_group(turns | {str(n + 1): n for n in range(len(self.titles))}, self.turn_to)
        screenful = max(1, self.viewport.size.height - 1)
        scrolls = ROW_STEPS | {"pageup": -screenful, "pagedown": screenful}
        yield from key_group(scrolls, self.viewport.scroll_rows)

    def turn_to(self, page: int) -> None:
        self.page, self.viewport.scroll_y = page % len(self.titles), 0
        self.redraw()

    def redraw(self) -> None:
        self.tabs.show_labels(dict(enumerate(self.titles)), self.page)
        super().redraw()


class SeatDialog(ClientListener, SheetDialog[None], Generic[S]):
    """A dialog that plays for one seat. It closes when that seat can no longer be played."""

    def __init__(self, heading: Line, client: Client, seat: int) -> None:
        super().__init__(heading)
        self.client, self.seat = client, seat
        self.notice = ""  # why the last thing tried could not be done
        self.busy = False
        self._table_id = client.table.id

    @property
    def view(self) -> S:
        return cast(S, self.client.view)

    @property
    def speaker(self) -> int:
        return self.seat

    def follow_game(self, event: ClientEvent) -> None:
        """Update the dialog's fields for an event, while its seat is playable. A redraw follows."""

    def request(self, send: Callable[[], Awaitable[object]]) -> None:
        """Make a request of the table, unless one is under way. A refusal becomes the notice."""

        async def attempt() -> None:
            try:
                await send()
            except Refused as refusal:
                self.notice = str(refusal)
            self.busy = False
            self.catch_up()

        if not self.busy:
            self.busy, self.notice = True, ""
            self.spawn(attempt)

    def receive(self, event: ClientEvent) -> None:
        if isinstance(event, Reconnecting):
            self.notice = "The connection is down. Nothing here is lost while it reconnects."
        elif isinstance(event, Entered):
            self.notice = ""
        if self._playable():
            self.follow_game(event)

    def catch_up(self) -> None:
        if self._playable():
            self.redraw()
        else:
            self.finish()

    def on_mount(self) -> None:
        self.receive(Entered(self.client.table, self.view, self.client.log))

    def on_screen_resume(self) -> None:
        self.catch_up()  # it could not close while another dialog was over it

    def _playable(self) -> bool:
        seated = self.seat in self.client.seats and self.client.table.id == self._table_id
        return seated and not self.view.over and not self.view.players[self.seat].out
