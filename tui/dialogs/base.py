"""The kinds of dialog that the others extend: painted, paged, and played from a seat."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.worker import Worker

from passgo.engine.errors import Refused
from passgo.engine.state import State
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Reconnecting
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import Dialog, KeyButton, is_key
from passgo.tui.widgets.sheet import Action, Sheet, Window, paint_tabs
from passgo.tui.widgets.text import Line, content

S = TypeVar("S", bound=State)
T = TypeVar("T")

_FRAME_ROWS = 4  # the border and the buttons


class SheetDialog(Dialog[T]):
    """A dialog that paints its body from its own fields, so that a resize can lose nothing."""

    DEFAULT_CSS = "SheetDialog > #dialog { width: 90%; min-width: 80; max-width: 104; }"

    def __init__(self, heading: Line) -> None:
        super().__init__(heading)
        self.sheet = Sheet(self.paint, self.wheel)
        self._frame: tuple[Line, int | None] | None = None

    def body(self) -> ComposeResult:
        yield self.sheet

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def wheel(self, rows: int, x: int) -> None:
        """The mouse wheel turned over this column."""

    def old_keys(self) -> Mapping[str, Action]:
        """What keys do, beyond those on the buttons."""
        return {}

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        """For the action of each button now on show, its label and whether it can be pressed."""
        return {button.action: (button.label, True) for button in self.query(KeyButton)}

    def rows(self) -> int | None:
        """How tall the body should be, if that depends on what it holds."""
        return None

    def redraw(self) -> None:
        frame = (self.heading, self.rows())
        if frame != self._frame:  # touching the box repaints all of it
            self._frame = frame
            for box in self.query("#dialog"):  # none, if an answer arrives as the dialog closes
                box.border_title = content(self.heading)
                if rows := frame[1]:
                    box.styles.height = rows + _FRAME_ROWS
        offered = self.offered()
        for button in self.query(KeyButton):
            label, enabled = offered.get(button.action, (button.label, False))
            if (button.label, button.disabled) != (label, not enabled):
                button.disabled = not enabled
                button.relabel(label)
            button.display = button.action in offered
        self.sheet.redraw()

    def spawn(
        self, work: Callable[[], Coroutine[None, None, None]], group: str = ""
    ) -> Worker[None]:
        """Do the work beside the dialog, for no longer than it is open."""
        return self.run_worker(work, group=group)

    def on_mount(self) -> None:
        self.redraw()

    async def on_key(self, event: events.Key) -> None:
        # Bindings go round by the app, so a button's key could overtake one typed just before it.
        for key, action in self.old_keys().items():
            if is_key(event, key):
                event.stop()
                event.prevent_default()
                if self.is_active:
                    action()
                return


class PagedDialog(SheetDialog[T]):
    """Pages under tabs. One that is taller than the dialog scrolls."""

    DEFAULT_CSS = "PagedDialog > #dialog { height: 90%; min-height: 24; max-height: 36; }"

    def __init__(self, heading: Line) -> None:
        super().__init__(heading)
        self.page = 0
        self.window = Window(self.redraw)

    def titles(self) -> Sequence[str]:
        raise NotImplementedError

    def draw_page(self, width: int, height: int) -> Canvas:
        """The chosen page: as wide as asked, and at least as tall."""
        raise NotImplementedError

    def turn_to(self, page: int) -> None:
        self.page, self.window.top = page % len(self.titles()), 0
        self.redraw()

    def old_keys(self) -> Mapping[str, Action]:
        turns = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        screenful = max(1, self.sheet.size.height - 3)
        scrolls = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful}
        return {
            **{key: partial(self.turn_to, self.page + by) for key, by in turns.items()},
            **{str(page + 1): partial(self.turn_to, page) for page in range(len(self.titles()))},
            **{key: partial(self.window.scroll, rows) for key, rows in scrolls.items()},
        }

    def wheel(self, rows: int, x: int) -> None:
        self.window.scroll(3 * rows)

    def paint(self, canvas: Canvas) -> None:
        paint_tabs(canvas, 0, self.titles(), self.page, self.turn_to, hint="←→")
        area = Region(0, 2, canvas.width, max(0, canvas.height - 2))
        page = self.draw_page(area.width, area.height)
        if page.height > area.height:
            page = self.draw_page(area.width - 2, area.height)  # leave room for the bar
        self.window.show(canvas, area, page)


class SeatDialog(SheetDialog[None], Generic[S]):
    """A dialog that plays for one seat. It closes when that seat can no longer be played."""

    def __init__(self, heading: Line, client: Client, seat: int) -> None:
        super().__init__(heading)
        self.client, self.seat = client, seat
        self.notice = ""  # why the last thing tried could not be done
        self.busy = False
        self._game = client.table.id
        self._behind = False

    @property
    def view(self) -> S:
        return cast(S, self.client.view)

    def hear(self, news: ClientEvent) -> None:
        """Take in news as it arrives, without touching the screen: a redraw follows."""

    def ask(self, request: Callable[[], Awaitable[object]]) -> None:
        """Make a request of the table, unless one is under way. A refusal becomes the notice."""

        async def attempt() -> None:
            try:
                await request()
            except Refused as refusal:
                self.notice = str(refusal)
            self.busy = False
            self.catch_up()

        if not self.busy:
            self.busy, self.notice = True, ""
            self.spawn(attempt)

    def catch_up(self) -> None:
        self._behind = False
        if self._playable():
            self.redraw()
        else:
            self.finish()

    def on_mount(self) -> None:
        self._stop_listening = self.client.listen(self._take)
        self._take(Entered(self.client.table, self.view, self.client.log))

    def on_unmount(self) -> None:
        self._stop_listening()

    def on_screen_resume(self) -> None:
        self.catch_up()  # it could not close while a question lay over it

    def _playable(self) -> bool:
        seated = self.seat in self.client.seats and self.client.table.id == self._game
        return seated and not self.view.over and not self.view.players[self.seat].out

    def _take(self, news: ClientEvent) -> None:
        if isinstance(news, Reconnecting):
            self.notice = "The connection is down. Nothing here is lost while it is mended."
        elif isinstance(news, Entered):
            self.notice = ""
        if self._playable():
            self.hear(news)
        if not self._behind:
            self._behind = True
            self.call_later(self.catch_up)
