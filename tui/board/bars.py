"""The top line, with the state of the table, and the bottom one, with the keys or a chat line."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from textual import events
from textual.geometry import Region

from passgo.net.client.client import Client
from passgo.net.protocol.messages import CHAT_LENGTH
from passgo.tui.board.presenter import Choice
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.dialog import key_name
from passgo.tui.widgets.text import Line, Span, bold, cells, fitting, muted, spans

_SECONDS_FROM = 120  # the clock shows minutes until this is left


class StatusBar(CanvasWidget):
    DEFAULT_CSS = "StatusBar { height: 1; }"
    paper = "bar"

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.facts: Sequence[str] = ()
        self._tick: Callable[[], None] = lambda: None

    def show(self, facts: Sequence[str]) -> None:
        """Redraw now, and again when a clock next changes. With no clock, no timer runs."""
        self.facts = facts
        self._tick()
        if self.client.at_table and (wait := self._next_tick()) is not None:
            self._tick = self.set_timer(wait, lambda: self.show(self.facts)).stop
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if not self.client.at_table:
            return
        clocks = self._clocks()
        right = canvas.width - cells(clocks) - 1
        canvas.write(right, 0, clocks)
        x = canvas.write(1, 0, bold("passgo", "gold"))
        for index, fact in enumerate(self.facts):
            if x + cells(fact) + 4 <= right:
                x = canvas.write(x, 0, muted((" · " if index else "  ") + fact))
        table = self.client.table
        watching = f"{len(table.spectators)} watching" if table.spectators else ""
        invite = table.invite_lines[0] if table.invite_lines else ""
        aside = fitting(right - x - 2, " · ".join(filter(None, (watching, invite))), watching)
        canvas.write(right - cells(aside), 0, muted(aside))

    def _clocks(self) -> list[Span]:
        line, clock, timer = [], self.client.clock, self.client.timer
        if self.client.table.paused:
            line.append(Span(" Paused ", fill="gold", bold=True))
        if timer is not None:
            line.append(bold(f"{ceil(timer)} s to decide", "loss" if timer <= 10 else "gold"))
        if clock is not None and clock > _SECONDS_FROM:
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


class KeyBar(CanvasWidget):
    """As many keys as fit, the last always among them. While chatting, the line being typed."""

    DEFAULT_CSS = "KeyBar { height: 1; }"
    paper = "bar"

    def __init__(self, choose: Callable[[Choice], object], send: Callable[[str], object]) -> None:
        super().__init__()
        self.choose, self.send = choose, send
        self.holder: Line = ""  # who has a shared keyboard
        self.choices: Sequence[Choice] = ()
        self.shown: set[str] = set()  # the keys that there was room for
        self.chatting = False
        self.draft = ""
        self._caret = 0

    def show(self, holder: Line, choices: Sequence[Choice]) -> None:
        before = (self.holder, [(choice.key, choice.label) for choice in self.choices])
        self.holder, self.choices = holder, choices
        if before != (holder, [(choice.key, choice.label) for choice in choices]):
            self.redraw()

    def chat(self, on: bool = True) -> None:
        """Open or put away the chat line. What was typed is kept."""
        self.chatting = on
        self.redraw()

    def type(self, text: str) -> None:
        text = "".join(c for c in " ".join(text[: 2 * CHAT_LENGTH].splitlines()) if c.isprintable())
        self._edit(self._caret, self._caret, text[: CHAT_LENGTH - len(self.draft)])

    def press(self, event: events.Key) -> bool:
        """Give a key to the chat line, and say whether it had a use for it."""
        caret, end = self._caret, len(self.draft)
        moves = {"left": max(0, caret - 1), "right": min(end, caret + 1), "home": 0, "end": end}
        cuts = {
            "backspace": (max(0, caret - 1), caret),
            "delete": (caret, caret + 1),
            "ctrl+w": (self.draft[:caret].rstrip().rfind(" ") + 1, caret),
            "ctrl+u": (0, caret),
        }
        if event.key == "enter":
            self._submit()
        elif event.key == "escape":
            self.chat(False)
        elif event.key in moves:
            self._edit(moves[event.key], moves[event.key])
        elif event.key in cuts:
            self._edit(*cuts[event.key])
        elif event.is_printable and event.character:
            self.type(event.character)
        else:
            return False
        return True

    def paint(self, canvas: Canvas) -> None:
        x = canvas.write(0, 0, self.holder) + 1
        if self.chatting:
            self._chat_line(canvas, x)
            return
        room = canvas.width - x - sum(cells(_hint(choice)) for choice in self.choices[-1:])
        self.shown.clear()
        for index, choice in enumerate(self.choices):
            hint = _hint(choice)
            if cells(hint) + 2 <= room or choice is self.choices[-1]:
                self.shown.add(choice.key)
                room -= cells(hint) + 2
                canvas.on_click(Region(x, 0, cells(hint), 1), partial(self._clicked, index))
                x = canvas.write(x, 0, hint) + 2

    def _clicked(self, index: int) -> None:
        self.choose(self.choices[index])

    def _chat_line(self, canvas: Canvas, x: int) -> None:
        right = canvas.width
        for key, label, then in (
            ("Esc", "Close", partial(self.chat, False)),
            ("Enter", "Send", self._submit),
        ):
            hint = [bold(key, "gold"), Span(f" {label} ")]
            right -= cells(hint) + 1
            canvas.on_click(Region(right, 0, canvas.write(right, 0, hint) - right, 1), then)
        x = canvas.write(x, 0, bold("Say ", "gold"))
        field = Canvas(max(0, right - x - 1), 1)
        before, after = self.draft[: self._caret], self.draft[self._caret :] + " "
        while before and cells(before) > field.width - 2:
            before = before[1:]
        field.write(0, 0, [before, Span(after[0], fill="ink"), after[1:]])
        canvas.paste(x, 0, field)

    def _edit(self, start: int, end: int, text: str = "") -> None:
        self.draft = self.draft[:start] + text + self.draft[end:]
        self._caret = start + len(text)
        self.redraw()

    def _submit(self) -> None:
        text, self.chatting = self.draft.strip(), False
        self._edit(0, len(self.draft))
        if text:
            self.send(text)


def _hint(choice: Choice) -> list[Span]:
    return spans([bold(key_name(choice.key), "gold"), f" {choice.label}"])
