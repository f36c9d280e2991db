"""A word-by-word parser for typed moves."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from passgo.engine.errors import Refused
from passgo.engine.squares import Square
from passgo.engine.state import State
from passgo.engine.text import BOT_NAMES, folded, nearest, quoted

T = TypeVar("T")

_NUMBER = r"\d{1,15}|\d{1,3}(?:,\d{3}){1,4}"
_SHORTEST_PREFIX = 3


class MoveParser:
    """Holds the unread words. A method raises `Refused` if they are not what it expects."""

    def __init__(self, text: str) -> None:
        self.left = text.split()

    def __bool__(self) -> bool:
        return bool(self.left)

    def peek(self) -> str:
        return folded(self.left[0]) if self.left else ""

    def skip(self, word: str, before_number: bool = False) -> bool:
        """Read this word if it is next."""
        found = self.peek() == word and (not before_number or "".join(self.left[1:2]).isdecimal())
        if found:
            del self.left[0]
        return found

    def expect(self, word: str) -> None:
        if not self.skip(word):
            raise self.missing(f'"{word}"')

    def take(self, what: str) -> str:
        if not self.left:
            raise self.missing(what)
        return folded(self.left.pop(0))

    def verb(self, known: Iterable[str]) -> str:
        word = self.take("a move")
        if word not in known:
            close = nearest(word, known)
            hint = f' Did you mean "{close}"?' if close else ""
            raise Refused(f"{quoted(word)} is not a move.{hint}")
        return word

    def number(self, what: str = "a number") -> int:
        if not re.fullmatch(_NUMBER, self.peek(), re.ASCII):
            raise self.missing(what)
        return int(self.take(what).replace(",", ""))

    def money(self, sign: str = "$") -> int | None:
        """An amount, if the next word is one marked with `$` or with this sign."""
        mark = f"(?:\\$|{re.escape(folded(sign) or '$')})"
        found = re.fullmatch(f"{mark}({_NUMBER})|({_NUMBER}){mark}", self.peek(), re.ASCII)
        if not found:
            return None
        del self.left[0]
        return int((found[1] or found[2]).replace(",", ""))

    def amount(self, sign: str = "$") -> int:
        marked = self.money(sign)
        return self.number("an amount") if marked is None else marked

    def maybe_player(self, view: State) -> int | None:
        names = {player.name: seat for seat, player in enumerate(view.players)}
        seat = self.maybe_named(names.items())
        if seat is None:  # scripts call an edition's own bots by the usual names
            usual = zip(BOT_NAMES, view.edition.bots, strict=False)
            seat = self.maybe_named((name, names[own]) for name, own in usual if own in names)
        return seat

    def player(self, view: State) -> int:
        seat = self.maybe_player(view)
        if seat is None:
            names = ", ".join(player.name for player in view.players)
            raise self.missing(f"a player's name ({names})")
        return seat

    def square(self, squares: Sequence[Square]) -> int:
        """A square by its number, its name, or the start of a name that only it has."""
        names = [(name, at) for at, each in enumerate(squares) for name in (each.name, each.short)]
        # A name such as "42 Street" wins over its number; a name that is only a number does not.
        square = self.maybe_named((name, at) for name, at in names if not name.isdecimal())
        if square is not None:
            return square
        if self.peek().isdecimal():
            return self.number("a square")
        start = unpunctuated(self.peek())
        found = sorted({at for name, at in names if unpunctuated(name).startswith(start)})
        if len(start) < _SHORTEST_PREFIX or not found:
            raise self.missing("a square's name or number")
        self.take("a square")
        return _only(found, start)

    def offer(self, view: State, goods: Callable[[], T]) -> tuple[int, T, T]:
        """`NAME give ... for ...`: the partner, and each side as `goods` reads it."""
        partner = self.player(view)
        self.expect("give")
        give = goods()
        self.expect("for")
        return partner, give, goods()

    def finish(self) -> None:
        if self.left:
            raise Refused(f"{quoted(' '.join(self.left))} does not belong in that move.")

    def missing(self, what: str) -> Refused:
        found = f"not {quoted(self.left[0])}" if self.left else "but the move stops short"
        return Refused(f"Expected {what}, {found}.")

    def maybe_named(self, names: Iterable[tuple[str, int]]) -> int | None:
        """Read the longest of these names that comes next, spelt exactly for preference."""
        matches: dict[tuple[int, bool], set[int]] = {}
        for name, value in names:
            size = len(name.split())
            typed = " ".join(self.left[:size])
            if len(self.left) >= size and unpunctuated(typed) == unpunctuated(name):
                matches.setdefault((size, folded(typed) == folded(name)), set()).add(value)
        if not matches:
            return None
        best = max(matches)
        typed, self.left = " ".join(self.left[: best[0]]), self.left[best[0] :]
        return _only(sorted(matches[best]), typed)


def _only(found: list[int], typed: str) -> int:
    if len(found) > 1:
        raise Refused(f"{quoted(typed)} could be {' or '.join(map(str, found))}; give the number.")
    return found[0]


def unpunctuated(name: str) -> str:
    """A name without the punctuation that people leave out."""
    return re.sub(r"[.,'’]", "", folded(name)) or name
