"""The column beside the board: players, a hand and the log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from textual.geometry import Region

from passgo.engine.game import Ruleset
from passgo.tui.board.log import Log
from passgo.tui.board.players import PlayerRow, player_rows
from passgo.tui.board.presenter import RulesetPresenter
from passgo.tui.board.scene import Scene
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, clip, muted, player_name

Pane = Literal["hand", "log"]


class Panes:
    """Remembers how far each pane is scrolled, and which one has the column to itself."""

    def __init__(self, face: RulesetPresenter[Any], ruleset: Ruleset[Any]) -> None:
        self.face, self.ruleset = face, ruleset
        self.log = Log(ruleset)
        self.enlarged: Pane | None = None
        self.hand_area = self.log_area = Region()
        self._hand_top = 0

    def enlarge(self, pane: Pane) -> None:
        self.enlarged = None if pane == self.enlarged else pane

    def scroll_hand(self, lines: int) -> None:
        self._hand_top = max(0, self._hand_top + lines)

    def draw(
        self,
        canvas: Canvas,
        scene: Scene,
        chairs: Sequence[PlayerRow],
        holder: int,
        pick: Callable[[int], object],
    ) -> None:
        """Fill the canvas. `holder` is whose hand to show, and `pick` hears of a clicked player."""
        area = canvas.area.shrink((0, int(canvas.width > 26), 0, 1))
        gap = int(area.height - len(chairs) >= 22)
        self._players(canvas, area, scene, chairs, pick)
        rest = area.shrink((len(chairs) + 1 + gap, 0, 0, 0))
        share = {"hand": rest.height, "log": 0, None: (rest.height + 2 - gap) // 2}[self.enlarged]
        rows = self.face.hand(scene.view, holder, area.width, share - 1) if share else ()
        share = share if self.enlarged else min(share, len(rows) + 1)  # the log gets what is spare
        self.hand_area, self.log_area = rest.split_horizontal(share)
        if self.hand_area:
            self._hand(canvas, self.hand_area, rows, player_name(scene.view, holder))
            self.log_area = self.log_area.shrink((gap, 0, 0, 0))
        if self.log_area:
            self._log(canvas, self.log_area, scene)

    def _players(
        self,
        canvas: Canvas,
        area: Region,
        scene: Scene,
        chairs: Sequence[PlayerRow],
        pick: Callable[[int], object],
    ) -> None:
        scores = self.ruleset.scores(scene.view)
        rows, inset = player_rows(self.face, scene, chairs, scores, area.width)
        _heading(canvas, area, bold("Players"))
        if inset:
            name = self.ruleset.score_name
            canvas.write(area.right - inset - len(name) - 1, 0, muted(f" {name} "))
        for seat, row in enumerate(rows):
            canvas.justify(area, area.y + 1 + seat, row)
            canvas.on_click(Region(area.x, area.y + 1 + seat, area.width, 1), partial(pick, seat))

    def _hand(self, canvas: Canvas, area: Region, rows: Sequence[Row], name: Span) -> None:
        height = area.height - 1
        self._hand_top = top = max(0, min(self._hand_top, len(rows) - height))
        hidden = len(rows) - top - height
        title = [*clip(name, area.width - 12), bold("'s hand")]
        self._pane(canvas, area, "hand", title, "w", f"▼{hidden}" if hidden > 0 else "")
        for y, row in enumerate(rows[top : top + height], area.y + 1):
            canvas.justify(area, y, row)

    def _log(self, canvas: Canvas, area: Region, scene: Scene) -> None:
        rows = self.log.window(scene.view, area.width, area.height - 1)
        more = f"▼{self.log.back} End" if self.log.back else ""
        self._pane(canvas, area, "log", bold("Log"), "l", more)
        for y, row in enumerate(rows, area.y + 1):
            canvas.justify(area, y, row)

    def _pane(
        self, canvas: Canvas, area: Region, pane: Pane, title: Line, key: str, more: str
    ) -> None:
        size = "▴" if self.enlarged else "▾"
        tail = [Span(f" {more}", "gold")] if more else [bold(f" {key}", "gold"), muted(size)]
        _heading(canvas, area, title, tail)
        canvas.on_click(Region(area.x, area.y, area.width, 1), partial(self.enlarge, pane))


def _heading(canvas: Canvas, area: Region, title: Line, tail: Line = "") -> None:
    canvas.justify(area, area.y, Row(title, tail))
    rule = "─" * (area.width - cells(title) - cells(tail) - 1)
    canvas.write(area.x + cells(title) + 1, area.y, Span(rule, "rule"))
