"""A saved game on the real board: step through it, scrub it or let it play."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, clamp
from textual.screen import Screen

from passgo.engine.events import TurnBegan
from passgo.net.saves.replay import Replay
from passgo.net.saves.standings import up_to_now
from passgo.tui.board.bars import KeyBar
from passgo.tui.board.board_view import ARROWS, BoardView
from passgo.tui.board.players import PlayerRow
from passgo.tui.board.presenter import Choice, presenter_for
from passgo.tui.dialogs import Facts, HelpDialog
from passgo.tui.dialogs.statistics import FactsDialog
from passgo.tui.dialogs.statistics.history import open_chance, paint_chances
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.tokens import tokens_for
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import is_key
from passgo.tui.widgets.sheet import Action, Sheet
from passgo.tui.widgets.text import Span, bold, cells, muted

_SPEEDS = (1, 2, 4, 8, 16)  # moves a second
_ROOM_FOR_BOTH = 44  # lines from which the chances are plotted under the board
_PLOT_ROWS = 12
_ARROW_GLYPHS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_KEYS = (
    ("Space", "Play or pause"),
    ("← →", "Back or on by a move"),
    ("↑ ↓", "By a turn"),
    ("PgUp PgDn", "By a round"),
    ("Home End", "To the start or the end"),
    ("0-9", "To that tenth of the game; or click the line along the top"),
    ("+ -", "Play faster or slower"),
    ("c", "Plot each player's chance of winning; a click on the plot goes there"),
    ("s", "Statistics up to this move"),
    ("i", "Inspect squares with the arrows, until i or Esc"),
    ("Tab", "Show the next player's hand"),
    ("l w", "Enlarge the log or the hand, or shrink it"),
    ("q", "Leave"),
)


def _choose(choice: Choice) -> None:
    if callable(choice.do):
        choice.do()


class ReplayCursor:
    """A place in a replay."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.frames = replay, replay.frames
        self.at, self.last = 0, len(replay.frames) - 1
        self._events = [event for frame in self.frames for event in frame.events]
        self._ends = list(accumulate(len(frame.events) for frame in self.frames))
        self._rounds = [frame.view.round for frame in self.frames]
        self._ticks = [standing.round for standing in replay.standings]
        self.turns = [
            index
            for index, frame in enumerate(self.frames)
            if any(isinstance(event, TurnBegan) for event in frame.events)
        ]
        self.rounds = [self.start_of(number) for number in sorted(set(self._rounds))]

    def start_of(self, round_number: int) -> int:
        return bisect_left(self._rounds, round_number)

    def beside(self, stops: list[int], way: int) -> int:
        """The nearest of these frames after (1) or before (-1) this one, or else that end."""
        if way > 0:
            return min((stop for stop in stops if stop > self.at), default=self.last)
        return max((stop for stop in stops if stop < self.at), default=0)

    def tick(self, frame: int) -> int:
        """Which of the standings was the latest at this frame."""
        if frame == self.last:
            return len(self._ticks) - 1
        first = bisect_left(self._ticks, self._rounds[frame])
        return min(first, bisect_right(self._ticks, self._rounds[frame]) - 1)

    def chances(self, frame: int) -> tuple[float, ...]:
        return self.replay.standings[self.tick(frame)].chances if self._ticks else ()

    def facts(self, frame: int) -> Facts[Any]:
        """The game as it had gone up to this frame."""
        seats, standings = self.replay.seats, self.replay.standings[: self.tick(frame) + 1]
        log = self._events[: self._ends[frame]]
        return Facts(self.frames[frame].view, log, standings, seats, tokens_for(seats))


class ReplayScreen(Screen[None]):
    DEFAULT_CSS = "ReplayScreen > #timeline { height: 1; }"

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self.tape = ReplayCursor(replay)
        self.face = presenter_for(replay.ruleset.name)
        self.tabletop = BoardView(self.face, replay.frames[0].view, tokens_for(replay.seats))
        self.timeline = Sheet(self._paint_timeline, self._wheel, id="timeline")
        self.plot = Sheet(self._paint_plot, self._wheel)
        self.key_bar = KeyBar(_choose, lambda _: None)
        self.speed = _SPEEDS[1]
        self._plotting: bool | None = None  # until asked, it goes by the room
        self._stop: Action | None = None  # while playing

    def compose(self) -> ComposeResult:
        yield from (self.timeline, self.tabletop, self.plot, self.key_bar)

    def on_mount(self) -> None:
        self.go(0)

    def on_resize(self) -> None:
        self._lay_out()

    def on_screen_suspend(self) -> None:
        self._pause()

    def on_key(self, event: events.Key) -> None:
        for key in self._keys():
            if is_key(event, key):
                event.stop()
                event.prevent_default()
                self._press(key)
                return

    def go(self, frame: int) -> None:
        tape = self.tape
        tape.at = clamp(frame, 0, tape.last)
        facts, chances = tape.facts(tape.at), tape.chances(tape.at)
        self.tabletop.chairs = [
            PlayerRow(token, open_chance(chances[seat]) if chances and not facts.view.over else "")
            for seat, token in enumerate(facts.tokens)
        ]
        self.tabletop.show(facts.view, facts.events, tape.frames[max(0, tape.at - 1)].view)
        if tape.at == tape.last:
            self._pause()
        self._redraw()

    def _keys(self) -> Mapping[str, Action]:
        tape, jump = self.tape, self._jump
        keys: dict[str, Action] = {
            "left": partial(jump, tape.at - 1),
            "right": partial(jump, tape.at + 1),
            "up": lambda: jump(tape.beside(tape.turns, -1)),
            "down": lambda: jump(tape.beside(tape.turns, 1)),
            "pageup": lambda: jump(tape.beside(tape.rounds, -1)),
            "pagedown": lambda: jump(tape.beside(tape.rounds, 1)),
            "home": partial(jump, 0),
            "end": partial(jump, tape.last),
            **{str(tenth): partial(jump, tape.last * tenth // 10) for tenth in range(10)},
            **dict.fromkeys(("space", "enter"), self._pause if self._stop else self._play),
            **dict.fromkeys(("+", "="), partial(self._change_speed, 1)),
            "-": partial(self._change_speed, -1),
            "tab": self._next_hand,
            "i": partial(self.tabletop.move_cursor, 0, 0),
            "c": self._toggle_plot,
            "l": partial(self.tabletop.panes.enlarge, "log"),
            "w": partial(self.tabletop.panes.enlarge, "hand"),
            "s": self._statistics,
            "?": lambda: self.app.push_screen(
                HelpDialog(tape.frames[0].view, _KEYS, self.face.guide)
            ),
            **dict.fromkeys(("q", "escape"), self.dismiss),
        }
        if self.tabletop.cursor is not None and not self.tabletop.too_small:
            keys |= {key: partial(self.tabletop.move_cursor, *way) for key, way in ARROWS.items()}
            keys |= dict.fromkeys(("i", "escape"), partial(self.tabletop.inspect, None))
        return keys

    def _press(self, key: str) -> None:
        if self.is_active:
            self._keys()[key]()
            self.tabletop.redraw()
            self._redraw()

    def _jump(self, frame: int) -> None:
        self._pause()
        self.go(frame)

    def _wheel(self, rows: int, x: int) -> None:
        self._jump(self.tape.at + rows)

    def _play(self) -> None:
        self._pause()
        self.go(0 if self.tape.at == self.tape.last else self.tape.at + 1)
        self._keep_going()

    def _keep_going(self) -> None:
        self._stop = self.set_interval(1 / self.speed, lambda: self.go(self.tape.at + 1)).stop

    def _pause(self) -> None:
        if self._stop:
            self._stop()
            self._stop = None
            self._redraw()

    def _change_speed(self, by: int) -> None:
        self.speed = _SPEEDS[clamp(_SPEEDS.index(self.speed) + by, 0, len(_SPEEDS) - 1)]
        if self._stop:
            self._stop()
            self._keep_going()

    def _statistics(self) -> None:
        facts = self.tape.facts(self.tape.at)
        facts = replace(facts, standings=up_to_now(list(facts.standings), facts.view))
        self.app.push_screen(FactsDialog(facts, self.face.pages()))

    def _next_hand(self) -> None:
        self.tabletop.show_hand((self.tabletop.shown_hand + 1) % len(self.tabletop.chairs))

    def _toggle_plot(self) -> None:
        self._plotting = not self.plot.display
        self._lay_out()

    def _lay_out(self) -> None:
        """The plot goes under the board where there is room, and otherwise in its place."""
        roomy = self.size.height >= _ROOM_FOR_BOTH
        self.plot.display = roomy if self._plotting is None else self._plotting
        self.plot.styles.height = _PLOT_ROWS if roomy else "1fr"
        self.tabletop.display = roomy or not self.plot.display
        self._redraw()

    def _redraw(self) -> None:
        labels = {
            "space": "Pause" if self._stop else "Play",
            "left": "Back",
            "right": "Next",
            "c": "Chances" if self.tabletop.display else "Board",
            "s": "Stats",
            "?": "Help",
            "-": "Slower",
            "+": "Faster",
            "up": "Last turn",
            "down": "Next turn",
            "i": "Inspect",
            "q": "Leave",
        }
        choices = [
            Choice(_ARROW_GLYPHS.get(key, key), label, partial(self._press, key))
            for key, label in labels.items()
        ]
        self.key_bar.show("", choices)
        self.timeline.redraw()
        self.plot.redraw()

    def _paint_timeline(self, canvas: Canvas) -> None:
        """A line as long as the game, in the colours of whoever was likeliest to win."""
        tape, rounds = self.tape, self.tape.frames[-1].view.round
        title = f"▶ {self.speed}/s" if self._stop else "Replay"
        left = canvas.write(1, 0, bold(title.ljust(7), "gold")) + 1
        number = str(tape.frames[tape.at].view.round).rjust(len(str(rounds)))
        place = muted(f" round {number} of {rounds} ")
        track = max(2, canvas.width - left - cells(place) - 1)
        canvas.write(left + track + 1, 0, place)
        head = round(tape.at * (track - 1) / max(1, tape.last))
        for x in range(track):
            frame = round(x * tape.last / (track - 1))
            chances = tape.chances(frame)
            colour = seat_colour(chances.index(max(chances))) if chances else "muted"
            line = Span("━" if x < head else "─", colour)
            canvas.write(left + x, 0, bold("●", "ink") if x == head else line)
            canvas.on_click(Region(left + x, 0, 1, 1), partial(self._jump, frame))

    def _paint_plot(self, canvas: Canvas) -> None:
        tape, standings = self.tape, self.tape.replay.standings
        canvas.write(1, 0, bold("Chance of winning"))
        chart = Canvas(max(0, canvas.width - 2), max(0, canvas.height - 1), "bar")
        plot = paint_chances(chart, tape.facts(tape.last), tape.tick(tape.at))
        canvas.paste(1, 1, chart)
        for x in range(plot.width):
            tick = round(x * (len(standings) - 1) / max(1, plot.width - 1))
            frame = (
                tape.last if tick == len(standings) - 1 else tape.start_of(standings[tick].round)
            )
            canvas.on_click(Region(1 + plot.x + x, 0, 1, canvas.height), partial(self._jump, frame))
