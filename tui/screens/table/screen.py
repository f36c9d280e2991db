"""The table. It follows the client's news, and puts the parts on the screen."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from passgo.engine.errors import PassgoError
from passgo.engine.moves import Move
from passgo.engine.state import State
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Played, Reconnecting
from passgo.net.protocol import messages as wire
from passgo.tui.board.bars import KeyBar, StatusBar
from passgo.tui.board.board_view import Asking, BoardView
from passgo.tui.board.presenter import Choice, presenter_for
from passgo.tui.board.scene import Frame, frames
from passgo.tui.screens.table import people, prompts
from passgo.tui.screens.table.commands import Commands
from passgo.tui.screens.table.hot_seat import HotSeat
from passgo.tui.screens.table.input_handler import Controls
from passgo.tui.screens.table.playback import Playback
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.dialog import Dialog
from passgo.tui.widgets.text import Line, Span

if TYPE_CHECKING:
    from passgo.tui.app import PassgoApp

T = TypeVar("T")

_SLOWNESS = {"instant": 0.0, "fast": 0.4, "normal": 1.0}


class TableScreen(Screen[None]):
    ALLOW_SELECT = False
    DEFAULT_CSS = "TableScreen { overflow: hidden; }"

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.face = presenter_for(client.ruleset.name)
        self.keyboard = HotSeat()
        self.playback = Playback(self._show)
        self.commands = Commands(self)
        self.status = StatusBar(client)
        self.top = BoardView(self.face, client.view, ())
        self.controls = Controls(self)
        self.keys = KeyBar(self.controls.click, self._say)
        self.link_lost = False
        self.stale = False  # a drawing is due
        self._game = client.table.id
        self._bell = people.Bell()
        self.remark: Line = ""
        self._latest = self.top.scene  # where the playback will end
        self._holding = self._has_whole_log = False
        self._enter()

    @property
    def passgo(self) -> PassgoApp:
        return cast("PassgoApp", self.app)

    @property
    def view(self) -> State:
        """The view on show, which is behind the client's during an animation."""
        return self.top.scene.view

    @property
    def cursor(self) -> int | None:
        return self.top.cursor

    def compose(self) -> ComposeResult:
        yield from (self.status, self.top, self.keys)

    def on_mount(self) -> None:
        self.top.pick_square = self.controls.pick_square
        self.top.pick_player = self.controls.pick_player
        self.top.scroll_log = self.scroll_log
        self._stop_listening = self.client.listen(self._hear)
        self.passgo.settings_changed.subscribe(self, lambda _: self._follow_settings())
        self._follow_settings()
        self._enter()
        self.redraw()
        if not people.alone(self.client.table):  # they may have looked away while others came
            self._ring_if_due(self.view, None)

    def on_unmount(self) -> None:
        self._stop_listening()
        self.playback.stop()
        self._hold(False)

    def on_screen_suspend(self) -> None:
        if not self.is_active and self.client.at_table and people.alone(self.client.table):
            self._hold(True)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._hold(False)
            self.keyboard.hand_back(self.view)
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self.take_key(event):
            event.stop()
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        if self.keys.chatting:
            self.keys.type(event.text)

    def on_click(self) -> None:
        self.playback.skip()

    def take_key(self, event: events.Key) -> bool:
        if not self.is_active:  # typed so fast that the key before it has opened a dialog
            self.app.post_message(events.Key(event.key, event.character))
            return True
        return self._at_table and self.controls.press(event)

    def choose(self, choice: Choice) -> None:
        self.controls.choose(choice)

    def play(self, seat: int, *moves: Move) -> None:
        self.attempt(self.client.play(seat, *moves, seen=self.view))

    def open(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        self._hold(True)
        self.browse(dialog, then)

    def tell(self, line: Line) -> None:
        self.remark = line
        self.redraw()

    def attempt(self, request: Awaitable[object]) -> None:
        self.run_worker(self._attempt(request))

    def browse(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        """Show a dialog that keeps nobody else waiting."""

        def closed(result: T | None) -> None:
            if then and result is not None:
                then(result)
                self.redraw()

        if self.is_active:
            self.app.push_screen(dialog, closed)

    def request(self, request: wire.Request) -> None:
        self.attempt(self.client.request(request))

    def scroll_log(self, lines: int) -> None:
        self.top.panes.log.scroll(lines)
        self.top.redraw()
        if lines < 0 and not self._has_whole_log:
            self._has_whole_log = True
            self.attempt(self._fetch_log())

    def redraw(self) -> None:
        """Keep up with the view now, and draw it once the keys that wait have been handled."""
        if not self._at_table:
            return
        seats = self.client.seats
        if self.keyboard.follow(self.view, seats) and self.keyboard.seat in self.view.owing:
            self.top.cursor, self.remark = None, ""  # a new question needs the felt
        self.top.seat = self.keyboard.seat
        self.face.set_seats(seats, self.keyboard.seat)
        if not self.stale:
            self.stale = self.call_later(self._draw)

    def _draw(self) -> None:
        self.stale = False
        if not self._at_table:
            return
        view, top = self.view, self.top
        top.chairs = people.chairs(self.client.table)
        prompt = prompts.prompt_for(self)
        self.controls.note(prompt.choices)
        buttons = prompts.buttons_for(self, prompt.choices)
        top.asking = Asking(prompt, buttons, self.remark, prompts.offer_banners(self))
        top.redraw()
        limit = f" of {view.rules.rounds}" if view.rules.rounds else ""
        last = ["last turn"] if view.time_up and not view.over else []
        self.status.show(
            [view.edition.title, f"round {view.round}{limit}", *last, *self.face.status(view)]
        )
        self.keys.show(self._holder(), [*self.commands.on_bar(), self.commands.more()])
        if view.over and self.is_active and not self.commands.results_seen:
            self.commands.statistics()

    @property
    def _at_table(self) -> bool:
        """Whether the client is still at this screen's game. If not, the app will replace it."""
        return self.client.at_table and self.client.table.id == self._game

    def _hear(self, news: ClientEvent) -> None:
        if not self._at_table:
            self.playback.stop()
            return
        match news:
            case Played(mover, happened, view):
                if people.by_hand(self.client.table, mover):
                    self.playback.skip()  # they have played on, so nobody should lag behind them
                steps = list(frames(self.face, self._latest, view, happened, len(self.top.tiles)))
                self._latest = steps[-1].scene
                self._ring_if_due(view, mover)
                self.redraw()  # first, since the question goes while the frames play
                self.playback.add(steps, _SLOWNESS[self.passgo.settings.pace])
                return
            case wire.Line():
                self.top.panes.log.say(people.spoken(news))
            case Entered():
                self._enter()
            case Reconnecting():
                self.link_lost = True
        self.redraw()

    def _enter(self) -> None:
        self.playback.stop()
        self.link_lost = self._has_whole_log = False
        self.top.chairs = people.chairs(self.client.table)
        self.top.load(self.client.view, self.client.log)
        self._latest, self._first_event = self.top.scene, self.client.log[:1]
        for line in list(self.client.lines)[-5:]:
            self.top.panes.log.say(people.spoken(line))

    def _show(self, due: Sequence[Frame]) -> None:
        for frame in due:
            self.top.panes.log.add(frame.events)
        self.top.scene = due[-1].scene
        if not all(frame.flourish for frame in due):
            self.redraw()
        elif not self.stale:
            self.top.flourish()

    def _ring_if_due(self, view: State, mover: int | None) -> None:
        table = self.client.table
        here = [seat for seat in table.yours if not table.seats[seat].auto]
        if self._bell.is_due(view, here, mover) and self.passgo.settings.bell:
            self.app.bell()

    def _holder(self) -> Line:
        seat = self.keyboard.seat
        if seat is None:
            return Span(" Watching ", fill="button")
        name = f" {self.top.chairs[seat].token} {self.view.players[seat].name} "
        return Span(name, fill=seat_colour(seat), bold=True) if self.keyboard.shared else ""

    def _follow_settings(self) -> None:
        if self._at_table:
            self.client.set_pace(self.passgo.settings.pace)
            self.redraw()

    def _hold(self, on: bool) -> None:
        if on != self._holding and self._at_table:
            self._holding = on
            self.client.hold(on)

    def _say(self, text: str) -> None:
        self.attempt(self.client.say(text, self.keyboard.seat))

    async def _fetch_log(self) -> None:
        first = self._first_event
        log = await self.client.whole_log()
        if first and first is self._first_event:
            known = next((index for index, event in enumerate(log) if event is first[0]), 0)
            self.top.panes.log.add_earlier(log[:known])
            self.redraw()

    async def _attempt(self, request: Awaitable[object]) -> None:
        try:
            await request
        except PassgoError as refusal:
            self.tell(Span(str(refusal), "loss"))
