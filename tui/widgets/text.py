"""Styled text as plain data. It is never parsed, so whatever a user typed stays text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from passgo.engine.numbers import NumberStyle
from passgo.engine.sentences import Sentence, Where, Who
from passgo.engine.state import State
from passgo.tui.theme.palette import ink_on, seat_colour


class Span(NamedTuple):
    """Text in one style. Colours are a palette's roles or `#rrggbb`; empty ones are inherited.

    With a `fill` and no `colour` it is written in black or white, whichever reads better.
    """

    text: str
    colour: str = ""
    fill: str = ""
    bold: bool = False


Line = str | Span | Sequence[str | Span]
HashableLine = str | Span | tuple[str | Span, ...]


class Row(NamedTuple):
    """A line with a part at each margin. The left part gives way when they do not both fit."""

    left: Line = ""
    right: Line = ""


def bold(text: str, colour: str = "") -> Span:
    return Span(text, colour, bold=True)


def muted(text: str) -> Span:
    return Span(text, "muted")


def player_name(view: State, seat: int) -> Span:
    return bold(view.players[seat].name, seat_colour(seat))


def addressed(view: State, seat: int, words: str) -> Line:
    return [player_name(view, seat), bold(f", {words}")]


def badge(token: str, seat: int) -> Span:
    """A player's token on their colour."""
    return Span(f" {token} ", fill=seat_colour(seat), bold=True)


def sentence_line(view: State, sentence: Sentence, *, short: bool = False) -> list[Span]:
    """The sentence with each player in their colour, and short names for squares if asked."""
    line = []
    for part in sentence.parts:
        if isinstance(part, Who):
            line.append(player_name(view, part.seat))
        elif isinstance(part, Where):
            line.append(Span(part.short if short else part.name))
        else:
            line += _with_amount(part, sentence.change, view.edition.numbers)
    return line


def spans(line: Line) -> list[Span]:
    """The line as spans, with no control character left in it."""
    return [*_measured(hashable(line))[0]]


def hashable(line: Line) -> HashableLine:
    return line if isinstance(line, (str, Span)) else tuple(line)


def plain(line: Line) -> str:
    return "".join(span.text for span in spans(line))


def cells(line: Line) -> int:
    """How many columns the line takes."""
    return _measured(hashable(line))[1]


def clip(line: Line, width: int) -> list[Span]:
    """The line, ending in an ellipsis if it had to be cut."""
    whole, taken = _measured(hashable(line))
    if taken <= width:
        return [*whole]
    kept, room = list[Span](), width - 1
    for span in whole if width > 0 else ():
        if cell_len(span.text) > room:
            return [*kept, span._replace(text=set_cell_size(span.text, room) + "…")]
        kept.append(span)
        room -= cell_len(span.text)
    return kept


def fitting(width: int, *wordings: str) -> str:
    """The first wording that fits; failing that, nothing."""
    return next((wording for wording in wordings if cell_len(wording) <= width), "")


def wrap(line: Line, width: int) -> list[list[Span]]:
    """The line broken between words, or inside a word that is too long for any line."""
    return [[*part] for part in _wrapped(hashable(line), width)]


@lru_cache(512)
def _wrapped(line: HashableLine, width: int) -> list[list[Span]]:
    whole, taken = _measured(line)
    if taken <= width:
        return [[*whole]]
    letters = [span._replace(text=letter) for span in whole for letter in span.text]
    text = "".join(span.text for span in whole)
    lines, start, used, space = [], 0, 0, 0
    for index, letter in enumerate(letters):
        if letter.text == " " and not _is_inside_amount(text, index):
            space = index
        used += cell_len(letter.text)
        if used > width and index > start:
            end = space if space > start else index
            lines.append(_joined(letters[start:end]))
            start = end + (letters[end].text == " ")
            used = sum(cell_len(rest.text) for rest in letters[start : index + 1])
    return [*lines, _joined(letters[start:])] if start < len(letters) else lines


def _is_inside_amount(text: str, space: int) -> bool:
    """Whether the space is between a figure and its currency's symbol, as in 50 € or R$ 50."""
    words = text[:space].rpartition(" ")[2], text[space + 1 :].partition(" ")[0]
    figures = [any(map(str.isdigit, word)) for word in words]
    symbols = [any(category(letter) == "Sc" for letter in word) for word in words]
    return figures[0] != figures[1] and symbols == figures[::-1]


def content(*lines: Line) -> Content:
    """The lines for any Textual widget, in colours that follow the theme."""
    return Content("\n").join(
        Content.assemble(*((span.text, _style(span)) for span in spans(line))) for line in lines
    )


@lru_cache(4096)  # nearly every line was in the last frame, or is on another screen at the table
def _measured(line: HashableLine) -> tuple[tuple[Span, ...], int]:
    parts = [line] if isinstance(line, (str, Span)) else line
    found = (Span(part) if isinstance(part, str) else part for part in parts)
    clean = tuple(span if span.text.isprintable() else _defused(span) for span in found)
    return clean, sum(cell_len(span.text) for span in clean)


def _with_amount(text: str, change: int, numbers: NumberStyle) -> list[Span]:
    """The text, with the sum that was won or lost in green or red."""
    figure = re.escape(numbers.write(abs(change)))
    found = re.search(rf"(?<!\S)[^\s\d]*{figure}(?![.,]?\d)", text) if change else None
    if not found:
        return [Span(text)]
    amount = Span(found[0], "gain" if change > 0 else "loss")
    return [Span(text[: found.start()]), amount, Span(text[found.end() :])]


def _defused(span: Span) -> Span:
    return span._replace(
        text="".join(c for c in span.text if c >= " " and not "\x7f" <= c <= "\x9f")
    )


def _joined(letters: Sequence[Span]) -> list[Span]:
    line: list[Span] = []
    for letter in letters:
        if line and line[-1][1:] == letter[1:]:
            line[-1] = letter._replace(text=line[-1].text + letter.text)
        else:
            line.append(letter)
    return line


def _style(span: Span) -> str:
    words = ["bold"] if span.bold else []
    if span.colour:
        words.append(_variable(span.colour))
    elif span.fill:
        words.append(ink_on(span.fill) if span.fill.startswith("#") else f"$on-{span.fill}")
    if span.fill:
        words.append(f"on {_variable(span.fill)}")
    return " ".join(words)


def _variable(colour: str) -> str:
    return colour if colour.startswith("#") else f"${colour}"
