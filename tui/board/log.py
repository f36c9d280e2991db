"""The log: the whole game in sentences, worded only as far back as someone scrolls."""

from collections.abc import Iterable
from typing import Any

from passgo.engine.events import Event, Moved, TurnBegan
from passgo.engine.game import Ruleset
from passgo.engine.state import State
from passgo.tui.widgets.text import Row, Span, cells, sentence_line, wrap

Entry = Event | list[Span] | int  # something that happened, something said, or a new round

_LONG_NAMES_FROM = 46  # columns
_MOST_SAID = 2000  # lines of talk that are kept; the game's own are all kept


class Log:
    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        self.back = 0  # lines below those on show
        self._entries: list[Entry] = []
        self._round = self._said = 0
        self._width = 0
        self._rows: list[Row] = []
        self._worded = range(0)  # the entries that `_rows` holds

    def clear(self) -> None:
        self._entries, self._round, self._said, self.back, self._width = [], 0, 0, 0, 0

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, TurnBegan) and event.round != self._round:
                # A log that starts in the middle of a round has no line for that round.
                if self._round or not any(isinstance(each, Moved) for each in self._entries):
                    self._entries.append(event.round)
                self._round = event.round
            self._entries.append(event)

    def say(self, line: list[Span]) -> None:
        self._entries.append(line)
        self._said += 1
        if self._said > _MOST_SAID:
            self._forget_older_talk()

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
        """The rows on show. While scrolled back, they stay still as the game goes on."""
        end = len(self._entries)
        if width != self._width or (not self.back and end - self._worded.start > 500):
            self._width, self._rows, self._worded = width, [], range(end, end)
        for entry in self._entries[self._worded.stop :]:
            rows = self._word(view, entry)
            self._rows += rows
            self.back += len(rows) if self.back else 0
        start, earlier = self._worded.start, list[Row]()
        while start and len(earlier) + len(self._rows) < self.back + height:
            start -= 1
            earlier += reversed(self._word(view, self._entries[start]))
        self._rows[:0] = reversed(earlier)
        self._worded = range(start, end)
        self.back = max(0, min(self.back, len(self._rows) - height))
        bottom = len(self._rows) - self.back
        return self._rows[max(0, bottom - height) : bottom]

    def _forget_older_talk(self) -> None:
        talk = [index for index, entry in enumerate(self._entries) if isinstance(entry, list)]
        older = set(talk[: len(talk) // 2])
        self._entries = [entry for index, entry in enumerate(self._entries) if index not in older]
        self._said, self._width = len(talk) - len(older), 0

    def _word(self, view: State, entry: Entry) -> list[Row]:
        if isinstance(entry, int):
            return [Row(Span(f" round {entry} ".center(self._width, "·"), "muted"))]
        if isinstance(entry, list):
            return self._hanging(entry)
        sentence = self.ruleset.describe(view, entry)
        if sentence is None:
            return []
        return self._hanging(sentence_line(view, sentence, short=self._width < _LONG_NAMES_FROM))

    def _hanging(self, line: list[Span]) -> list[Row]:
        if cells(line) <= self._width:
            return [Row(line)]
        first, *rest = wrap(line, self._width - 1)
        return [Row(first), *(Row([" ", *more]) for more in rest)]
