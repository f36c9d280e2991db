"""The replay screen: step through a saved game, scrub it or let it play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from textual.app import ComposeResult
from textual.geometry import Region, clamp
from textual.screen import Screen
from textual.timer import Timer

from passgo.ai import coach
from passgo.engine.rulesets import import_part
from passgo.net.client.client import Client
from passgo.net.client.replay import fetch_review
from passgo.net.saves.replay import Replay
from passgo.net.saves.standings import up_to_now
from passgo.net.saves.turning_points import Review, TurningPoint, turning_points
from passgo.tui.base_app import app_of
from passgo.tui.board.board import ARROWS
from passgo.tui.board.board_view import BoardView
from passgo.tui.board.key_bar import KeyBar
from passgo.tui.board.view_state import PaneName, SeatLabel, ViewState
from passgo.tui.dialogs import HelpDialog
from passgo.tui.dialogs.statistics import FactsDialog
from passgo.tui.dialogs.statistics.history import live_chance, paint_chances
from passgo.tui.dialogs.turning_points import TurningPointsPanel, caption
from passgo.tui.screens.replay_cursor import ReplayCursor
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.tokens import pictures_for
from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.choose import Choose
from passgo.tui.widgets.keys import Key, KeyHandler, help_rows, key_group
from passgo.tui.widgets.menu import MenuItem
from passgo.tui.widgets.sheet import Sheet
from passgo.tui.widgets.text import Span, bold, cells, muted
from passgo.tui.widgets.window import shape_of

_SPEEDS = (1, 2, 4, 8, 16)  # moves a second
_MIN_HEIGHT_FOR_BOTH = 44  # lines from which the chances are plotted under the board
_PLOT_ROWS = 12
_BUTTONS = 4  # the first keys, which have buttons on a narrow window


class ReplayScreen(KeyHandler, Screen[None]):
    DEFAULT_CSS = (
        "ReplayScreen > #timeline { height: 1; } ReplayScreen > ButtonBar { height: auto; }"
    )

    def __init__(
        self, replay: Replay, points: Sequence[TurningPoint] | None = None, start: int = 0
    ) -> None:
        """Only a table gives the `points`. Otherwise the screen finds them itself."""
        super().__init__()
        self.points, self._at_table = points, points is not None
        self.cursor = ReplayCursor(replay)
        state = self.state = ViewState(replay.frames[0].view)
        self.board = BoardView(state, state.inspect, state.show_hand, lambda n: state.log.scroll(n))
        self.timeline = Sheet(self._paint_timeline, self._wheel, id="timeline")
        self.plot = Sheet(self._paint_plot, self._wheel)
        self.footer = KeyBar(self.press)
        self.buttons = ButtonBar(self)  # in the footer's place, on a narrow window
        self.speed = _SPEEDS[1]
        self._plotting: bool | None = None  # until asked, it depends on the window's height
        self._timer: Timer | None = None  # while playing
        self._load(start)

    def compose(self) -> ComposeResult:
        yield from (self.timeline, self.board, self.plot, self.footer, self.buttons)

    def on_mount(self) -> None:
        if self.points is None:
            self.run_worker(self._find_points())
        if not self._at_table:
            app_of(self).colour_seats([seat.colour for seat in self.cursor.facts(0).seats])

    def on_unmount(self) -> None:
        if not self._at_table:
            app_of(self).colour_seats(())

    def on_resize(self) -> None:
        self._lay_out()

    def on_screen_suspend(self) -> None:
        self._pause()

    def keys(self) -> Iterator[Key]:
        """In the footer's order."""
        cursor, state, jump, arrow = self.cursor, self.state, self._jump, self._arrow
        label, toggle = ("Pause", self._pause) if self._timer else ("Play", self._play)
        yield Key("space enter", label, toggle, about="Play or pause")
        yield Key("left", "Back", partial(arrow, "left"), about="Back by a move")
        yield Key("right", "Next", partial(arrow, "right"), about="On by a move")
        about = "Plot each player's chance of winning; a click on the plot goes there"
        if shape_of(self).narrow:
            yield Key("m", "More", self._more, about="The controls that have no button")
        yield Key("c", "Chances" if self.board.display else "Board", self._toggle_plot, about=about)
        yield Key("s", "Stats", self._statistics, about="Statistics up to this move")
        yield Key("?", "Help", self._help, about="Keys, how to play, and the rules in force")
        about = "List the turning points, marked ◆ along the top"
        yield Key("t", "Moments", self._list_points, about=about)
        yield Key("-", "Slower", partial(self._change_speed, -1), about="Play slower")
        yield Key("+ =", "Faster", partial(self._change_speed, 1), about="Play faster")
        yield Key("up", "Last turn", partial(arrow, "up"), about="Back by a turn")
        yield Key("down", "Next turn", partial(arrow, "down"), about="On by a turn")
        rounds = {
            "pageup": cursor.nearest(cursor.rounds, -1),
            "pagedown": cursor.nearest(cursor.rounds, 1),
        }
        yield from key_group(rounds, jump, about="Back or on by a round")
        yield from key_group({"home": 0, "end": cursor.last}, jump, about="To the start or the end")
        tenths = {str(tenth): cursor.last * tenth // 10 for tenth in range(10)}
        about = "To that tenth of the game; or click the line along the top"
        yield from key_group(tenths, jump, printed="0-9", about=about)
        yield Key("tab", "", self._next_hand, about="Show the next player's hand")
        panes: dict[str, PaneName] = {"l": "log", "w": "hand"}
        yield from key_group(panes, state.enlarge, about="Enlarge or shrink the log or the hand")
        if not state.layout.ring:
            whole = partial(state.enlarge, "board")
            yield Key("v", "Every square", whole, about="Show the whole board, or the strip again")
        inspect = partial(state.inspect, None if self._inspecting else state.scene.at(state.viewer))
        about = "Inspect squares with the arrows, until i or Esc"
        yield Key("i escape" if self._inspecting else "i", "Inspect", inspect, about=about)
        yield Key("q" if self._inspecting else "q escape", "Leave", self.dismiss)

    def refresh_keys(self) -> None:
        self.footer.show(self.keys())
        self.buttons.show(islice(self.keys(), _BUTTONS))
        for widget in (self.board, self.timeline, self.plot):
            widget.redraw()

    def go(self, frame: int) -> None:
        self._load(frame)
        if self.cursor.at == self.cursor.last:
            self._pause()
        self.refresh_keys()

    @property
    def _inspecting(self) -> bool:
        return self.state.cursor is not None and not self.board.ring.too_small

    def _load(self, frame: int) -> None:
        cursor, state = self.cursor, self.state
        cursor.at = clamp(frame, 0, cursor.last)
        facts = cursor.facts(cursor.at)
        odds = [] if facts.view.over else [*map(live_chance, coach.chances(facts.view))]
        state.labels = [
            SeatLabel(facts.tokens[seat], odds[seat] if odds else "", picture=picture)
            for seat, picture in enumerate(pictures_for(facts.seats))
        ]
        state.load(facts.view, facts.events)
        before = replace(state.scene, view=cursor.frames[max(0, cursor.at - 1)].view)
        state.scene = before.settled(state.presenter, facts.view)  # to show the changes in money
        state.prompt = state.presenter.onlooker_prompt(facts.view)
        for point in self.points or ():
            if cursor.at in point.span:
                state.prompt = replace(state.prompt, question=caption(facts.view, point))

    async def _find_points(self) -> None:
        self.points = await turning_points(self.cursor.replay)
        self.go(self.cursor.at)

    def _list_points(self) -> None:
        async def find() -> Review:
            replay = self.cursor.replay
            return Review(replay, self.points or await turning_points(replay))

        def go_to(review: Review, frame: int) -> None:
            panel.finish()
            self.go(frame)

        self.app.push_screen(panel := TurningPointsPanel(find, go_to))

    def _arrow(self, key: str) -> None:
        (dx, dy), cursor = ARROWS[key], self.cursor
        if self._inspecting:
            self.board.ring.move_cursor(dx, dy)
        else:
            self._jump(cursor.nearest(cursor.turns, dy) if dy else cursor.at + dx)

    def _help(self) -> None:
        state = self.state
        self.app.push_screen(HelpDialog(state.view, help_rows(self.keys()), state.presenter.guide))

    def _more(self) -> None:
        items = [
            MenuItem(key.label, partial(self.press, key), key=_letter(key))
            for key in islice(self.keys(), _BUTTONS, None)
            if key.label
        ]
        self.app.push_screen(Choose("Replay", items))

    def _jump(self, frame: int) -> None:
        self._pause()
        self.go(frame)

    def _wheel(self, rows: int, x: int) -> None:
        self._jump(self.cursor.at + rows)

    def _play(self) -> None:
        self.go(0 if self.cursor.at == self.cursor.last else self.cursor.at + 1)
        self._start_timer()

    def _start_timer(self) -> None:
        self._pause()
        self._timer = self.set_interval(1 / self.speed, lambda: self.go(self.cursor.at + 1))

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self.refresh_keys()

    def _change_speed(self, by: int) -> None:
        self.speed = _SPEEDS[clamp(_SPEEDS.index(self.speed) + by, 0, len(_SPEEDS) - 1)]
        if self._timer:
            self._start_timer()

    def _statistics(self) -> None:
        facts = self.cursor.facts(self.cursor.at)
        facts = replace(facts, standings=up_to_now(list(facts.standings), facts.view))
        pages = import_part("passgo.tui.rulesets", self.state.ruleset.name, "dialogs").PAGES
        self.app.push_screen(FactsDialog(facts, pages))

    def _next_hand(self) -> None:
        self.state.show_hand((self.state.hand_seat + 1) % len(self.state.labels))

    def _toggle_plot(self) -> None:
        self._plotting = not self.plot.display
        self._lay_out()

    def _lay_out(self) -> None:
        """The plot goes under the board where there is room, and otherwise in its place."""
        narrow = shape_of(self).narrow
        self.buttons.display, self.footer.display = narrow, not narrow
        self.buttons.refresh(layout=True)
        tall = self.size.height >= _MIN_HEIGHT_FOR_BOTH and not narrow
        self.plot.display = tall if self._plotting is None else self._plotting
        self.plot.styles.height = _PLOT_ROWS if tall else "1fr"
        self.board.display = tall or not self.plot.display
        self.refresh_keys()

    def _paint_timeline(self, canvas: Canvas) -> None:
        """A line as long as the game, in the colours of whoever was likeliest to win."""
        cursor, rounds = self.cursor, self.cursor.frames[-1].view.round
        title = f"▶ {self.speed}/s" if self._timer else "Replay"
        left = canvas.write(1, 0, bold(title.ljust(7), "gold")) + 1
        number = str(cursor.frames[cursor.at].view.round).rjust(len(str(rounds)))
        place = muted(f" round {number} of {rounds} ")
        track = max(2, canvas.width - left - cells(place) - 1)
        canvas.write(left + track + 1, 0, place)
        head = round(cursor.at * (track - 1) / max(1, cursor.last))
        for x in range(track):
            frame = round(x * cursor.last / (track - 1))
            chances = cursor.chances(frame)
            colour = seat_colour(chances.index(max(chances))) if chances else "muted"
            line = Span("━" if x < head else "─", colour)
            canvas.write(left + x, 0, bold("●", "ink") if x == head else line)
            canvas.on_click(Region(left + x, 0, 1, 1), partial(self._jump, frame))
        for point in self.points or ():
            if (x := round(point.frame * (track - 1) / cursor.last)) != head:
                canvas.write(left + x, 0, bold("◆", "gold"))
                canvas.on_click(Region(left + x, 0, 1, 1), partial(self._jump, point.frame))

    def _paint_plot(self, canvas: Canvas) -> None:
        cursor, standings = self.cursor, self.cursor.replay.standings
        canvas.write(1, 0, bold("Chance of winning"))
        chart = Canvas(max(0, canvas.width - 2), max(0, canvas.height - 1), "bar")
        plot = paint_chances(chart, cursor.facts(cursor.last), cursor.tick(cursor.at))
        canvas.paste(1, 1, chart)
        for x in range(plot.width):
            tick = round(x * (len(standings) - 1) / max(1, plot.width - 1))
            frame = (
                cursor.last
                if tick == len(standings) - 1
                else cursor.start_of(standings[tick].round)
            )
            canvas.on_click(Region(1 + plot.x + x, 0, 1, canvas.height), partial(self._jump, frame))


def review_at_table(client: Client) -> TurningPointsPanel:
    """The turning points of the client's game, each of which opens its replay."""

    def watch(review: Review, frame: int) -> None:
        panel.app.push_screen(ReplayScreen(*review, start=frame))

    panel = TurningPointsPanel(partial(fetch_review, client), watch)
    return panel


def _letter(key: Key) -> str:
    """A menu has its own use for the arrows and Escape."""
    return key.caption if len(key.caption) == 1 and key.caption.isascii() else ""
