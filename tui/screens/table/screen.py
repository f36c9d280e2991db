"""The table screen. It follows the client's events, and connects the state, keys and widgets."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from passgo.engine.errors import PassgoError
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.state import State
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Played, Reconnecting, TableChanged
from passgo.net.protocol import messages as wire
from passgo.tui.base_app import app_of
from passgo.tui.board.board_view import BoardView
from passgo.tui.board.key_bar import KeyBar
from passgo.tui.board.log import Log
from passgo.tui.board.presenter import Choice
from passgo.tui.board.scene import Frame, frames
from passgo.tui.screens.table import people
from passgo.tui.screens.table.commands import Commands
from passgo.tui.screens.table.countdown import countdown_line, next_tick
from passgo.tui.screens.table.input_handler import InputHandler
from passgo.tui.screens.table.playback import Playback
from passgo.tui.screens.table.prompts import banner_choices, buttons_for, prompt_for
from passgo.tui.screens.table.state import TableState
from passgo.tui.screens.table.status_bar import StatusBar
from passgo.tui.widgets.chat_lines import chat_line
from passgo.tui.widgets.choose import Choose
from passgo.tui.widgets.dialog import Dialog
from passgo.tui.widgets.keys import help_rows
from passgo.tui.widgets.menu import MenuItem
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Span
from passgo.tui.widgets.window import Shape

T = TypeVar("T")

_TIME_SCALES = {"instant": 0.0, "fast": 0.4, "normal": 1.0, "slow": 1.8}


class TableScreen(Screen[None]):
    """Presenters see it only as `TableActions`, and commands as `ScreenActions`."""

    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    DEFAULT_CSS = read_styles(__file__)
    shows_unread = True  # in the status bar

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.state = TableState(client)
        self.playback = Playback(self._show_frames)
        self.input = InputHandler(self.state, self, self._press)
        self.status = StatusBar(self.state, app_of(self).chat)
        self.board = BoardView(self.state, self._click_square, self._click_player, self._scroll_log)
        self.commands = Commands(self.state, self, app_of(self), self.board.ring)
        self.footer = KeyBar(self._click)
        self._game = client.table.id
        self._bell = people.Bell()
        self._holding = self._draw_due = self._wants_countdown = False
        self._undo_told: int | None = None
        self._tick: Timer | None = None
        self._last_scene = self.state.scene  # where the playback will end
        self._load()

    @property
    def cursor(self) -> int | None:
        return self.state.selected

    @property
    def speaker(self) -> int | None:
        return self.state.seat

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.footer)

    def on_mount(self) -> None:
        self._stop_listening = self.client.listen(self._on_client_event)
        app_of(self).settings_changed.subscribe(self, lambda _: self._apply_settings())
        app_of(self).chat.changed.subscribe(self, lambda _: self.status.redraw())
        self._load()
        self._apply_settings()
        if not people.all_local(self.client.table):  # they may have looked away while others came
            self._ring_if_due(self.state.view, None)

    def on_unmount(self) -> None:
        self._stop_listening()
        self.playback.stop()
        self._hold_bots(False)

    def on_screen_suspend(self) -> None:
        if not self.is_active and self.client.at_table and people.all_local(self.client.table):
            self._hold_bots(True)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._hold_bots(False)
            self.state.hand_back()
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self._press(event):
            event.stop()
            event.prevent_default()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(Shape.of(event.size).upright, "-upright")

    def on_board_view_rearranged(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.playback.skip()

    def keys(self) -> list[Choice]:
        """Every key that works now. A prompt may repeat a command, with its `about`."""
        commands = self.commands
        asked = [*self.state.prompt.choices, *banner_choices(self.state, self, commands)]
        repeated = {(choice.key, choice.about) for choice in asked}
        rest = [*commands.on_footer(), *commands.in_menu(), commands.more]
        rest = [choice for choice in rest if (choice.key, choice.about) not in repeated]
        return [*commands.navigation(), *asked, *rest]

    def play(self, seat: int, *moves: Move) -> None:
        self.attempt(self.client.play(seat, *moves, seen=self.state.view))

    def attempt(self, request: Awaitable[object]) -> None:
        async def run() -> None:
            try:
                await request
            except PassgoError as refusal:
                self.tell(Span(str(refusal), "loss"))

        self.run_worker(run())

    def tell(self, line: Line) -> None:
        self.state.remark = line
        self.redraw()

    def open(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        def closed(result: T | None) -> None:
            if then and result is not None:
                then(result)
                self.redraw()

        self._hold_bots(True)
        self.browse(dialog, closed)

    def browse(self, dialog: Dialog[T], closed: Callable[[T | None], None] | None = None) -> None:
        if self.is_active:
            self.app.push_screen(dialog, closed)

    def scroll_pages(self, pages: int) -> None:
        lines = pages * max(1, self.board.size.height // 5)
        if self.state.enlarged == "hand":
            self.board.hand.scroll_rows(lines)
        else:
            self._scroll_log(lines * (3 if self.state.enlarged else 1))

    def show_help(self) -> None:
        from passgo.tui.dialogs import HelpDialog

        state, rows = self.state, help_rows([self.input.default, *self.keys()])
        self.browse(HelpDialog(state.view, rows, state.presenter.guide, self.client.table))

    def show_more(self) -> None:
        hidden = [each for each in self.commands.on_footer() if each.key not in self.footer.shown]
        items = [
            MenuItem(
                choice.label,
                partial(self._click, choice),
                choice.about,
                choice.key,
                printed=choice.printed,
            )
            for choice in (*hidden, *self.commands.in_menu())
        ]
        self.browse(Choose("More", items))

    def redraw(self) -> None:
        """Follow the view now, and draw it once the keys that wait have been handled."""
        if self._at_table:
            self.state.sync_seat()
            self._draw_due = self._draw_due or self.call_later(self._draw)

    @property
    def _at_table(self) -> bool:
        """Whether the client is still at this screen's game. If not, the app will replace it."""
        return self.client.at_table and self.client.table.id == self._game

    def _update_prompt(self) -> None:
        animating = self.playback.busy
        self.state.prompt = prompt_for(self.state, self, self.commands, animating=animating)

    def _draw(self) -> None:
        self._draw_due = False
        if not self._at_table:
            return
        state, commands = self.state, self.commands
        self._update_prompt()
        self.input.track_buttons(guard=app_of(self).settings.pace != "instant")
        state.labels = people.seat_labels(self.client.table)
        state.buttons = buttons_for(state, state.prompt.choices, self._click)
        state.banners = buttons_for(
            state, banner_choices(state, self, commands), self._click, "gain"
        )
        self._update_countdown()
        self.board.redraw()
        self.status.redraw()
        self.footer.show([*commands.on_footer(), commands.more], people.keyboard_badge(state))
        if state.view.over and self.is_active and not (commands.results_seen or self.playback.busy):
            commands.show_statistics()

    def _update_countdown(self) -> None:
        self.state.countdown = countdown_line(self.client)
        if self._tick:
            self._tick.stop()
        wait = next_tick(self.client)
        self._tick = None if wait is None else self.set_timer(wait, self.redraw)

    def _press(self, event: events.Key) -> bool:
        if not self.is_active:  # typed so fast that the key before it has opened a dialog
            self.app.post_message(events.Key(event.key, event.character))
            return True
        if not self._at_table or (self.board.ring.too_small and event.key.lower() != "q"):
            return False  # nobody can see what it would do
        self.playback.skip()
        self._update_prompt()
        used = self.input.press(event, self.keys())
        if not self.input.sending:  # else the table's answer is about to redraw it
            self.redraw()
        return used

    def _click(self, choice: Choice) -> None:
        self.playback.skip()
        self.input.click(choice, double=self.board.ring.click_chain > 1)
        self.redraw()

    def _click_square(self, square: int) -> None:
        self._update_prompt()
        self.input.click_square(square)
        self.redraw()

    def _click_player(self, seat: int) -> None:
        if seat in self.state.here:
            self.state.seat, self.state.other_hand = seat, None
        else:
            self.state.other_hand = None if seat == self.state.other_hand else seat
        self.redraw()

    def _scroll_log(self, lines: int) -> None:
        self.state.log.scroll(lines)
        if lines < 0 and self._first_event:
            self.attempt(self._fetch_earlier_log(self.state.log, self._first_event.pop()))

    async def _fetch_earlier_log(self, log: Log, first: Event) -> None:
        whole = await self.client.whole_log()
        log.add_earlier(whole[: next((i for i, event in enumerate(whole) if event is first), 0)])
        self.redraw()

    def _on_client_event(self, event: ClientEvent) -> None:
        if not self._at_table:
            self.playback.stop()
            return
        state = self.state
        match event:
            case Played(mover, happened, view):
                if people.played_by_person(self.client.table, mover):
                    self.playback.skip()  # they have played on, so nobody should lag behind them
                steps = [*frames(state.presenter, self._last_scene, view, happened)]
                self._last_scene = steps[-1].scene
                self._ring_if_due(view, mover)
                self.redraw()  # first, since the question goes while the frames play
                self.playback.add(steps, _TIME_SCALES[app_of(self).settings.pace])
                return
            case wire.Line():
                state.log.add_chat(line := chat_line(event))
                if not state.layout.panes:  # the log is out of sight
                    state.remark = line
            case Entered():
                self._load()
                self._follow_table()
            case TableChanged():
                self._follow_table()
            case Reconnecting():
                state.reconnecting = True
        self.redraw()

    def _load(self) -> None:
        state, client = self.state, self.client
        self.playback.stop()
        if state.reconnecting:  # whatever was refused meanwhile may be tried again
            state.remark = ""
        state.reconnecting, state.labels = False, people.seat_labels(client.table)
        state.load(client.view, client.log)
        recent = list(client.lines)[-5:]
        if client.view.round <= 1:  # later, the log may not go back to the start
            state.log.add_preface([chat_line(line) for line in recent if line.earlier])
        for line in recent:
            if not line.earlier:
                state.log.add_chat(chat_line(line))
        self._last_scene = state.scene
        self._first_event = list(client.log[:1])  # until those before it have been fetched

    def _follow_table(self) -> None:
        table = self.client.table
        if self._wants_countdown == people.all_local(table):
            self._apply_settings()
        asked = table.undo
        if not asked or asked.number == self._undo_told or asked.seat in table.yours:
            return
        self._undo_told = asked.number
        if not set(asked.waiting).isdisjoint(table.yours):
            if app_of(self).settings.bell:
                self.app.bell()
            if not self.is_active:  # a dialog hides the banner
                title = f"{table.seats[asked.seat].name} asks to undo"
                self.app.notify("Go back to the board, and press j.", title=title, markup=False)

    def _show_frames(self, due: Sequence[Frame]) -> None:
        for frame in due:
            self.state.log.add(frame.events)
        self.state.scene = due[-1].scene
        if not all(frame.cosmetic for frame in due):
            self.redraw()
        elif not self._draw_due:
            self.board.ring.redraw()

    def _ring_if_due(self, view: State, mover: int | None) -> None:
        if self._bell.is_due(view, self.client.table, mover) and app_of(self).settings.bell:
            self.app.bell()

    def _apply_settings(self) -> None:
        if self._at_table:
            settings = app_of(self).settings
            self._wants_countdown = not people.all_local(self.client.table)
            self.client.set_pace(settings.pace, countdown=self._wants_countdown)
            self.client.wants_comments = settings.comments
            self.redraw()

    def _hold_bots(self, on: bool) -> None:
        if on != self._holding and self._at_table:
            self._holding = on
            self.client.hold(on)
