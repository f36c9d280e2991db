"""Editing one line, with history and completion.

It draws with spaces and backspaces alone and never repaints what is unchanged, because a screen
reader speaks all that is drawn. Libraries that do this job repaint, or need the process's own tty.
"""

from collections import deque
from collections.abc import Callable
from itertools import takewhile

from passgo.engine.text import printable, width

# From the text before the cursor: where its unfinished name begins, and what that could become.
Completer = Callable[[str], tuple[int, list[str]]]

LONGEST_LINE = 2000  # characters; the rest of a longer one is dropped
_HISTORY_LINES = 100
_MOST_COMPLETIONS = 10  # listed at once
_USUAL_COLUMNS = 80
_FIRST_WIDE = "\u1100"  # no earlier character takes two cells
_KEYS = {
    "left": ("\x1b[D", "\x1bOD", "\x02"),
    "right": ("\x1b[C", "\x1bOC", "\x06"),
    "up": ("\x1b[A", "\x1bOA", "\x10"),
    "down": ("\x1b[B", "\x1bOB", "\x0e"),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x01"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~", "\x05"),
    "backspace": ("\x7f", "\b"),
    "delete": ("\x1b[3~", "\x04"),
    "erase word": ("\x17",),
    "erase to start": ("\x15",),
    "erase to end": ("\x0b",),
    "complete": ("\t",),
}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}


class LineEditor:
    """Each method gives the text that brings the terminal up to date."""

    def __init__(self, columns: Callable[[], int]) -> None:
        """`columns` gives the terminal's width, or 0 if it is not known."""
        self._columns = columns
        self.text = ""
        self.completer: Completer = lambda text: (len(text), [])
        self._cursor = 0
        self._history: deque[str] = deque(maxlen=_HISTORY_LINES)  # the latest first
        self._recalled = -1  # an index into that; -1 is the line being written
        self._draft = ""
        self._shown = [""], 0  # the rows as they were drawn, and the cursor's column
        self._went_back = False  # so the rows above the cursor's may be out of date

    def press(self, key: str) -> str:
        text, at = self.text, self._cursor
        before, after = text[:at], text[at:]
        match _ACTIONS.get(key):
            case "left":
                return self._show(before[:-1], before[-1:] + after)
            case "right":
                return self._show(before + after[:1], after[1:])
            case "home":
                return self._show("", text)
            case "end":
                return self._show(text, "")
            case "up":
                return self._recall(self._recalled + 1)
            case "down":
                return self._recall(self._recalled - 1)
            case "backspace":
                return self._show(before[:-1], after)
            case "delete":
                return self._show(before, after[1:])
            case "erase word":
                return self._show(before[: before.rstrip().rfind(" ") + 1], after)
            case "erase to start":
                return self._show("", after)
            case "erase to end":
                return self._show(before, "")
            case "complete":
                return self._complete(before, after)
        if printable(key) == key and len(text) < LONGEST_LINE:
            return self._show(before + key, after)
        return ""

    def finish(self) -> str:
        """Shows the whole of a long line as it will be taken."""
        rest = self._show(self.text, "") if len(self._shown[0][-1]) < len(self.text) else ""
        return f"\r\n{self.redrawn()}" if self._went_back else rest

    def take_line(self) -> str:
        """The finished line, which joins the history."""
        self._shown, self._went_back = ([""], 0), False
        line, self.text, self._cursor, self._recalled = self.text, "", 0, -1
        if line.strip() and not (self._history and self._history[0] == line):
            self._history.appendleft(line)
        return line

    def redrawn(self) -> str:
        """The whole line, for the start of a new row."""
        self._shown, self._went_back = self._rows(), False
        return _drawn(*self._shown)

    def _recall(self, index: int) -> str:
        if not -1 <= index < len(self._history):
            return ""
        if self._recalled < 0:
            self._draft = self.text
        self._recalled = index
        return self._show("", "") + self._show(
            self._draft if index < 0 else self._history[index], ""
        )

    def _complete(self, before: str, after: str) -> str:
        start, names = self.completer(before)
        if len(names) == 1:
            return self._show(f"{before[:start]}{names[0]} ", after)
        if not names:
            return "\a"
        shared = names[0][: _shared_length(*map(str.lower, names))]
        if len(shared) > len(before) - start:
            return self._show(before[:start] + shared, after)
        others = len(names) - _MOST_COMPLETIONS
        listed = ", ".join(names[:_MOST_COMPLETIONS]) + f" and {others} more" * (others > 0)
        return f"\r\n{printable(listed)}\r\n{self.redrawn()}"

    def _show(self, before: str, after: str) -> str:
        """Change to this text, with the cursor between its two parts."""
        old_rows, old_column = self._shown
        self.text, self._cursor = before + after, len(before)
        rows, column = self._shown = self._rows()
        self._went_back |= len(rows) < len(old_rows)
        if len(rows) <= len(old_rows):
            return _changed(old_rows[-1], old_column, rows[-1], column)
        first, *rest = rows[len(old_rows) - 1 :]
        drawn = _changed(old_rows[-1], old_column, first, len(first))
        return f"{drawn}\r\n{_drawn(rest, column)}"

    def _rows(self) -> tuple[list[str], int]:
        """The rows of a long line, as far as the cursor's, and the cursor's place in that one.

        A backspace cannot go up a row, so an earlier row is edited by drawing it over this one.
        """
        text, cells = self.text, (self._columns() or _USUAL_COLUMNS) - 1
        is_wide = any(width(letter) > 1 for letter in set(text) if letter >= _FIRST_WIDE)
        length = max(cells // 2 if is_wide else cells, 1)
        last = max(self._cursor - (self._cursor == len(text)), 0) // length * length
        return [text[at : at + length] for at in range(0, last + 1, length)], self._cursor - last


def _drawn(rows: list[str], column: int) -> str:
    return "\r\n".join(rows) + _moved(rows[-1], len(rows[-1]), column)


def _changed(old: str, was: int, new: str, column: int) -> str:
    """Turns one row into another, with the cursor going from `was` to `column`."""
    if new == old:
        return _moved(old, was, column)
    same = len(old) if new.startswith(old) else _shared_length(old, new)
    if was == len(old) and same == len(new):
        return "\b \b" * width(old[same:]) + _moved(new, same, column)
    spare = max(width(old[same:]) - width(new[same:]), 0)
    drawn = new[same:] + " " * spare + "\b" * spare
    return _moved(old, was, same) + drawn + _moved(new, len(new), column)


def _moved(text: str, start: int, end: int) -> str:
    return text[start:end] if end >= start else "\b" * width(text[end:start])


def _shared_length(*texts: str) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))))
