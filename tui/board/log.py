"""The game log, formatted lazily: only as far back as someone scrolls."""

from collections.abc import Iterable
from typing import Any

from textual.geometry import Size

from passgo.engine.events import Event, Moved, TurnBegan
from passgo.engine.game import Ruleset
from passgo.engine.state import State
from passgo.tui.widgets.text import Line, Row, Span, cells, plain, sentence_line, wrap

Entry = Event | list[Span] | int  # an event, a line of chat, or a new round's number

_MAX_CHAT_LINES = 2000  # events are all kept


class Log:
    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        self.back = 0  # lines below those shown
        self._entries: list[Entry] = []
        self._round = self._chat_lines = 0
        self._width = 0
        self._rows: list[Row] = []
        self._formatted = range(0)  # the entries that `_rows` holds

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, TurnBegan) and event.round != self._round:
                # A log that starts in the middle of a round has no line for that round.
                if self._round or not any(isinstance(each, Moved) for each in self._entries):
                    self._entries.append(event.round)
                self._round = event.round
            self._entries.append(event)

    def add_chat(self, line: list[Span]) -> None:
        self._entries.append(line)
        self._chat_lines += 1
        if self._chat_lines > _MAX_CHAT_LINES:
            self._drop_older_chat()

    def add_preface(self, lines: list[list[Span]]) -> None:
        """Put chat from before this game in front of its first round."""
        self._entries[:0] = lines
        self._chat_lines, self._width = self._chat_lines + len(lines), 0

    def add_earlier(self, events: Iterable[Event]) -> None:
        """Put events from before this screen came in front of the rest."""
        later, round_now = self._entries, self._round
        self._entries, self._round = [], 0
        self.add(events)
        self._entries += (e for e in later if not (isinstance(e, int) and e == self._round))
        self._round, self._width = max(self._round, round_now), 0

    def scroll(self, lines: int) -> None:
        self.back = max(0, self.back - lines)

    def window(self, view: State, width: int, height: int) -> list[Row]:
        """The rows to show. While scrolled back, they stay still as the game goes on."""
        end = len(self._entries)
        if width != self._width or (not self.back and end - self._formatted.start > 500):
            self._width, self._rows, self._formatted = width, [], range(end, end)
        for entry in self._entries[self._formatted.stop :]:
            rows = self._format(view, entry)
            self._rows += rows
            self.back += len(rows) if self.back else 0
        start, earlier = self._formatted.start, list[Row]()
        while start and len(earlier) + len(self._rows) < self.back + height:
            start -= 1
            earlier += reversed(self._format(view, self._entries[start]))
        self._rows[:0] = reversed(earlier)
        self._formatted = range(start, end)
        self.back = max(0, min(self.back, len(self._rows) - height))
        bottom = len(self._rows) - self.back
        return self._rows[max(0, bottom - height) : bottom]

    def window_without(self, said: Iterable[Line], view: State, size: Size) -> list[Row]:
        """The rows to show, but for the last line of chat if it is one that is `said` nearby."""
        last = self._entries[-1] if self._entries and not self.back else None
        if not isinstance(last, list) or plain(last) not in map(plain, said):
            return self.window(view, *size)
        hidden = len(_wrap_indented(last, size.width))
        return self.window(view, size.width, size.height + hidden)[:-hidden]

    def _drop_older_chat(self) -> None:
        chat = [index for index, entry in enumerate(self._entries) if isinstance(entry, list)]
        older = set(chat[: len(chat) // 2])
        self._entries = [entry for index, entry in enumerate(self._entries) if index not in older]
        self._chat_lines, self._width = len(chat) - len(older), 0

    def _format(self, view: State, entry: Entry) -> list[Row]:
        if isinstance(entry, int):
            return [Row(Span(f" round {entry} ".center(self._width, "·"), "muted"))]
        if isinstance(entry, list):
            return _wrap_indented(entry, self._width)
        sentence = self.ruleset.describe(view, entry)
        if sentence is None:
            return []
        line = sentence_line(view, sentence)
        return _wrap_indented(line, self._width)


def _wrap_indented(line: list[Span], width: int) -> list[Row]:
    if cells(line) <= width:
        return [Row(line)]
    first, *rest = wrap(line, width - 1)
    return [Row(first), *(Row([" ", *more]) for more in rest)]
