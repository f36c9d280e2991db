"""How to play, for someone who has read nothing. At a table, `?` has the rules in force."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from textual.app import ComposeResult

from passgo.engine.rulesets import NAMES
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.sheet import lines_sheet
from passgo.tui.widgets.text import Line, bold, wrap

_KEYS = (
    ("Space", "roll, or end your turn: it never buys, bids or agrees"),
    ("letters", "each button shows its key, and can be clicked instead"),
    ("arrows", "look at any square"),
    ("Tab", "pass the keyboard to another player here"),
    ("?  o  q", "keys and rules in force; seats and settings; leave"),
)
_GUIDE = {
    "The classic game": (
        "Buy the deeds that you land on, or they go to auction. Others pay you rent. Trade to "
        "complete a colour set, then build houses on it: that is where the big rents are. Whoever "
        "cannot pay is out, and the last player left wins."
    ),
    "The island game": (
        "Collect bugs, fish, fossils and fruit as you go round, sell them for Bells, and spend "
        "the Bells on Decorations. The most Miles wins."
    ),
    "Friends, and coming back": (
        "Host shows one ssh line to send; your friends install nothing. Every move is saved, so "
        "leave when you like and choose Continue later."
    ),
}


class HowToPlay(Panel[None]):
    """Given a way to `learn` a ruleset, it offers the guided games."""

    def __init__(
        self, *, page: bool, learn: Callable[[str], Awaitable[object]] | None = None
    ) -> None:
        super().__init__("How to play", page=page)
        self._learn = learn

    def body(self) -> ComposeResult:
        if self._learn:
            yield TextBlock(bold("New here? Learn by playing a short game, with a guide."))
        yield lines_sheet(_lines)

    def keys(self) -> Iterable[Key]:
        if self._learn:
            for name in NAMES:
                start = partial(self.attempt, partial(self._learn, name), last=True)
                yield Key(name[0], f"Learn {name}", start)
        yield Key("enter escape", "Got it", self.finish, primary=True)


def _lines(width: int) -> list[Line]:
    lines: list[Line] = []
    for key, does in _KEYS:
        for row in wrap(does, max(1, width - 9)):
            lines.append([bold(f"{key:9}", "gold"), *row])
            key = ""
    for heading, paragraph in _GUIDE.items():
        lines += ["", bold(heading, "gold"), paragraph]
    return lines
