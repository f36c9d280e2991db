"""The Records page: who has won how often, by edition, and against whom."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.app import ComposeResult

from passgo.net.saves.scoreboard import PlayerRecord, Scoreboard
from passgo.tui.record_text import (
    NO_RECORDS,
    board_heading,
    head_to_head_line,
    record_line,
    record_name,
)
from passgo.tui.widgets.keys import Key, key_group
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Span, bold, muted

_MOST_NAMES = 200  # a lobby's folder may have thousands, which `passgo records` lists


class RecordsPage(Panel[None]):
    def __init__(self, boards: Sequence[Scoreboard]) -> None:
        super().__init__("Records", page=True)
        self.boards, self.shown = boards, 0
        self.caption, self.menu = TextBlock("", NO_RECORDS), Menu()
        if boards:
            self._turn(0)

    def body(self) -> ComposeResult:
        yield self.caption
        if self.boards:
            yield self.menu

    def keys(self) -> Iterable[Key]:
        if self.boards:
            yield Key("enter", "Head-to-head", self.menu.choose, primary=True)
        if len(self.boards) > 1:
            yield Key("e", "Edition", partial(self._turn, 1))
            yield from key_group({"left": -1, "right": 1}, self._turn)
        yield self.escape_key()

    def _turn(self, step: int) -> None:
        self.shown = (self.shown + step) % len(self.boards)
        board = self.boards[self.shown]
        self.caption.say("", bold(board_heading(board), "gold"), "")
        self.menu.show([self._item(board, record) for record in board.players[:_MOST_NAMES]])

    def _item(self, board: Scoreboard, record: PlayerRecord) -> MenuItem:
        label = [Span(record.name), muted(" (bot)" * record.is_bot)]
        return MenuItem(
            label, lambda: self.app.push_screen(HeadToHeadPanel(board, record)), record_line(record)
        )


class HeadToHeadPanel(Panel[None]):
    def __init__(self, board: Scoreboard, record: PlayerRecord) -> None:
        super().__init__(record.name)
        self.board, self.record = board, record

    def body(self) -> ComposeResult:
        record = self.record
        lines = (
            [Span(f"Against {record_name(rival)}: "), bold(head_to_head_line(tally))]
            for rival, tally in record.rivals()[:_MOST_NAMES]
        )
        edition = self.board.edition or "All editions"
        yield TextBlock("", muted(f"{edition}: {record_line(record)}"), "", *lines)
