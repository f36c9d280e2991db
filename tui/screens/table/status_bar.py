"""The top line: the edition, the round, the invite or unread chat, and the clocks."""

from math import ceil

from textual.geometry import Region
from textual.timer import Timer

from passgo.tui.board.dice import dice_line
from passgo.tui.screens.table.state import TableState
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.chat import Chat
from passgo.tui.widgets.chat_lines import paint_unread
from passgo.tui.widgets.text import Span, bold, cells, fitting, muted

_SECONDS_FROM = 120  # the clock shows minutes until this is left
_UNREAD_WIDTH = 40  # columns that the facts give up to unread chat


class StatusBar(CanvasWidget):
    paper = "bar"

    def __init__(self, state: TableState, chat: Chat) -> None:
        super().__init__()
        self.state, self.client, self._chat = state, state.client, chat
        self._tick: Timer | None = None

    def redraw(self) -> None:
        """Redraw now, and again when a clock next changes. With no clock, no timer runs."""
        if self._tick:
            self._tick.stop()
        wait = self._next_tick() if self.client.at_table else None
        self._tick = None if wait is None else self.set_timer(wait, self.redraw)
        super().redraw()

    def paint(self, canvas: Canvas) -> None:
        if not self.client.at_table:
            return
        clocks = self._clocks()
        right = canvas.width - cells(clocks) - 1
        canvas.write(right, 0, clocks)
        # Beside a strip of squares, the centre seldom has room for the dice.
        dice = () if self.state.layout.ring else self.state.scene.dice
        x = canvas.write(1, 0, dice_line(dice) or bold("passgo", "gold"))
        unread = self._chat.unread
        for index, fact in enumerate(self._facts()):
            if x + cells(fact) + 4 <= right - _UNREAD_WIDTH * bool(unread):
                x = canvas.write(x, 0, muted((" · " if index else "  ") + fact))
        if unread:
            paint_unread(canvas, Region(x + 2, 0, right - x - 2, 1), unread, self._chat.open)
            return
        table = self.client.table
        watching = f"{len(table.spectators)} watching" if table.spectators else ""
        invite = next(iter((*table.invite_links, *table.invite_lines)), "")  # anyone can use a link
        aside = fitting(right - x - 2, " · ".join(filter(None, (watching, invite))), watching)
        canvas.write(right - cells(aside), 0, muted(aside))

    def _facts(self) -> list[str]:
        view = self.state.view
        limit = f" of {view.final_round}" if view.final_round else ""
        own = self.state.presenter.status(view)
        facts = [f"round {view.round}{limit}", *own]
        return (
            facts if self.state.layout.touch or self._chat.unread else [view.edition.title, *facts]
        )

    def _clocks(self) -> list[Span]:
        line, clock, timer = [], self.client.clock, self.client.timer
        if self.client.table.paused:
            line.append(Span(" Paused ", fill="gold", bold=True))
        if timer is not None:
            line.append(bold(f"{ceil(timer)} s to decide", "loss" if timer <= 10 else "gold"))
        view = self.state.view
        if (view.time_up or view.last_round) and not view.over:
            line.append(bold("last turn" if view.time_up else "last round", "gold"))
        elif clock is not None and clock > _SECONDS_FROM:
            line.append(Span(f"{ceil(clock / 60)} min left"))
        elif clock:
            line.append(bold("{}:{:02} left".format(*divmod(ceil(clock), 60)), "loss"))
        return [span for each in line for span in (Span("  "), each)]

    def _next_tick(self) -> float | None:
        table, clock, timer = self.client.table, self.client.clock, self.client.timer
        waits = [timer % 1] if timer else []
        if clock:
            waits.append(clock % (60 if clock > _SECONDS_FROM else 1))
        return (
            min(waits) + 0.02 if waits and table.stage == "playing" and not table.paused else None
        )
