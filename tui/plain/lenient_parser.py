"""A more forgiving parser, for lines that the rulesets' notation does not cover."""

import re
from collections.abc import Callable, Mapping, Sequence

from passgo.engine.errors import Refused
from passgo.engine.move_parser import MoveParser, unpunctuated
from passgo.engine.squares import Square
from passgo.engine.state import State
from passgo.engine.text import folded, quoted

_JOINING_WORDS = ("and", "for", "to", "from", "plus", "&", "+", ",")
_MONEY_WORDS = ("cash", "dollar", "dollars", "pound", "pounds", "euro", "euros")
_SHORTEST_PREFIX = 3
_MOST_CHOICES = 4  # named in a refusal


class LenientParser(MoveParser):
    def __init__(self, text: str) -> None:
        super().__init__(re.sub(r",(?=\s|$)", " ,", text))

    def skip_any(self, *words: str) -> bool:
        """Read all of these words that come next."""
        before = len(self.left)
        while self.peek() in words:
            del self.left[0]
        return len(self.left) < before

    def count(self) -> int | None:
        return self.number() if self.peek().isdecimal() else None

    def maybe_set(self, sets: Mapping[str, Sequence[int]]) -> Sequence[int] | None:
        names = list(sets)
        found = self.maybe_named((name, index) for index, name in enumerate(names))
        if found is None:
            return None
        self.skip("set")
        return sets[names[found]]

    def maybe_sum(self, view: State, money: Callable[[int], str], least_bare: int) -> int | None:
        """An amount in any form that the board prints. One with no unit must be `least_bare`."""
        units = {*re.sub(r"[\d.,]", " ", folded(f"{money(1)} {money(2)}")).split(), "$"}
        units.update(_MONEY_WORDS)
        unit = "|".join(map(re.escape, sorted(units, key=len, reverse=True)))
        for size in range(min(len(self.left), 4), 0, -1):
            typed = folded(" ".join(self.left[:size]))
            figure = re.sub(f"^(?:{unit}) ?| ?(?:{unit})$", "", typed)
            # With spaces, only the board's own grouping makes one number of several.
            is_run_on = re.search(r"\d \d", figure) and not _groups_with_spaces(view)
            amount = None if is_run_on else view.edition.numbers.read(figure)
            if amount is not None and (amount >= least_bare or not typed.isdecimal()):
                del self.left[:size]
                return amount
        return None

    def square(self, squares: Sequence[Square]) -> int:
        """A square by its number, or by the starts of any words in a row of its name."""
        names = [(name, at) for at, each in enumerate(squares) for name in (each.name, each.short)]
        whole = self.maybe_named((name, at) for name, at in names if not name.isdecimal())
        if whole is not None:
            return whole
        if self.peek().isdecimal():
            if (number := self.number("a square")) >= len(squares):
                raise Refused(f"The squares run from 0 to {len(squares) - 1}.")
            return number
        spelt = [(unpunctuated(name).split(), at) for name, at in names]
        for size in range(min(len(self.left), 4), 0, -1):
            typed = [unpunctuated(word) for word in self.left[:size]]
            if len("".join(typed)) < _SHORTEST_PREFIX or set(typed) & set(_JOINING_WORDS):
                continue
            found = {at for name, at in spelt if _begins(name, typed)} or {
                at for name, at in spelt for n in range(len(name)) if _begins(name[n:], typed)
            }
            if len(found) > 1:
                some = [f"{squares[at].name} ({at})" for at in sorted(found)[:_MOST_CHOICES]]
                others = ", or others" if len(found) > _MOST_CHOICES else ""
                raise Refused(f"{quoted(' '.join(typed))} could be {' or '.join(some)}{others}.")
            if found:
                del self.left[:size]
                return found.pop()
        raise self.missing("a square's name or number")


def _begins(name: Sequence[str], typed: Sequence[str]) -> bool:
    return len(name) >= len(typed) and all(map(str.startswith, name, typed))


def _groups_with_spaces(view: State) -> bool:
    return " " in folded(view.edition.numbers.example)
