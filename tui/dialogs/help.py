"""The help dialog: the keys that apply now, how to play, and the rules in force."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import wrap as chop

from passgo.engine.house_rules import describe_rules
from passgo.engine.state import State
from passgo.net.protocol.messages import TableInfo
from passgo.tui.dialogs.base import PagedDialog
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.text import Line, Span, bold, cells, muted, spans, wrap

Entry = tuple[Line, Line]  # a term and what it means


class HelpDialog(PagedDialog[None]):
    """`keys` are (key, what it does) and `guide` is (heading, paragraph)."""

    def __init__(
        self,
        view: State,
        keys: Sequence[tuple[str, Line]],
        guide: Sequence[tuple[str, str]],
        table: TableInfo | None = None,
    ) -> None:
        super().__init__("Help", ("Keys", "How to play", "Rules in force"))
        self.view, self.table = view, table
        self.key_list, self.guide = keys, guide
        self._wrapped: dict[tuple[int, int], list[Line]] = {}  # by page and width

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        yield Key("escape ?", "Close", self.finish)

    def page_rows(self, width: int) -> int:
        return len(self._lines(width))

    def paint_page(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines(canvas.width)):
            canvas.write(0, y, line)

    def _lines(self, width: int) -> list[Line]:
        if (self.page, width) not in self._wrapped:
            page = (self._keys, self._guide, self._rules)[self.page]
            self._wrapped[self.page, width] = list(page(width - 1))  # a gap before the scroll bar
        return self._wrapped[self.page, width]

    def _keys(self, width: int) -> Iterator[Line]:
        entries: list[Entry] = [(bold(key, "gold"), does) for key, does in self.key_list]
        if self.shape.narrow:  # the meanings wrap, so padding would line nothing up
            entries = [(key, _unpadded(does)) for key, does in entries]
        yield from _glossary(entries, width)
        yield ""
        yield from wrap(muted("Whatever shows a key can be clicked instead."), width)

    def _guide(self, width: int) -> Iterator[Line]:
        for index, (heading, paragraph) in enumerate(self.guide):
            yield from [""] * bool(index)
            yield bold(heading, "gold")
            yield from wrap(paragraph, width)

    def _rules(self, width: int) -> Iterator[Line]:
        edition = self.view.edition
        changed, usual = _house_rules(self.view)
        yield from wrap([bold(edition.title, "gold"), "  ", muted(edition.about)], width)
        if not changed:
            yield from wrap("Played by the official rules, with no house rule.", width)
        sections = {
            "House rules": changed,
            "This table": list(_table_rules(self.table)) if self.table else [],
            "As in the official rules": usual,
        }
        widest = max(cells(term) for entries in sections.values() for term, _ in entries)
        for heading, entries in sections.items():
            if entries:
                yield from ("", bold(heading, "gold"))
                yield from _glossary(entries, width, widest)


def _house_rules(view: State) -> tuple[list[Entry], list[Entry]]:
    """The rules that were changed for this game, and those that were not."""
    changed: list[Entry] = []
    usual: list[Entry] = []
    for rule in describe_rules(type(view.rules)):
        value = getattr(view.rules, rule.key)
        term: Line = [
            f"{rule.key.replace('_', ' ').capitalize()}: ",
            bold(_format_value(value, view.edition.numbers.write)),
        ]
        if value == rule.default:
            usual.append((term, muted(rule.about)))
        else:
            changed.append((term, rule.about))
    return changed, usual


def _table_rules(table: TableInfo) -> Iterator[Entry]:
    yield ["Hints: ", bold(_format_value(table.hints))], "The coach suggests moves and rates offers"
    timer = f"{table.turn_seconds} s" if table.turn_seconds else "off"
    yield ["Turn timer: ", bold(timer)], "When it runs out, a bot makes that one decision"
    if table.seeded:
        yield ["Dice: ", bold("chosen")], "The host set them, by a seed or a scenario"
    else:
        seal = _in_groups(table.commitment)
        yield ["Dice: ", bold("sealed")], f"Fixed before the first roll, under the hash {seal}"
    if table.secret:
        yield "The dice's secret", _in_groups(table.secret)
        yield "To check every roll", bold(f"passgo verify {table.id}")


def _unpadded(line: Line) -> Line:
    return [span._replace(text=re.sub(" +", " ", span.text)) for span in spans(line)]


def _in_groups(digits: str) -> str:
    return " ".join(chop(digits, 16))


def _format_value(value: object, write: Callable[[int], str] = str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return write(value) if isinstance(value, int) else str(value)


def _glossary(entries: Sequence[Entry], width: int, widest: int = 0) -> Iterator[Line]:
    """Terms in a column, each with its meaning wrapped beside it or, if cramped, beneath it."""
    indent = max([widest, *(cells(term) for term, _ in entries)]) + 2
    cramped = indent > width // 3 and width - indent < 40
    for term, meaning in entries:
        if cramped:
            yield from wrap(term, width)
            term, indent = "", 2
        for row in wrap(meaning, width - indent):
            yield [*spans(term), Span(" " * (indent - cells(term))), *row]
            term = ""
