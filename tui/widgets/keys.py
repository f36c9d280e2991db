"""Key declarations, and what follows from them: dispatch, buttons, hints, help and clashes.

Textual's bindings are not used. They are looked up only after a key has bubbled to the app, so in
a burst of keys a later one could act first; and their labels cannot follow a screen's state.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from inspect import iscoroutine
from typing import Any, Generic, TypeVar, cast

from textual import events, on
from textual.message_pump import MessagePump
from textual.widget import Widget

from passgo.tui.widgets.text import Line, Span, bold, cells, muted

Action = Callable[[], object]
D = TypeVar("D")
K = TypeVar("K", bound="BaseKey[Any]")
V = TypeVar("V")

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_CAPTIONS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", **_ARROWS}


class KeyClashWarning(UserWarning):
    """One key has two meanings at once. The first wins in play, and the tests fail."""


@dataclass(frozen=True)
class BaseKey(Generic[D]):
    """A key and what it does. With a label it has a button, or an entry on a key bar."""

    key: str  # Textual's name or the character; several are separated by spaces: "+ ="
    label: str
    do: D
    _: KW_ONLY
    enabled: bool = True  # if not, its button is greyed and the key is ignored
    primary: bool = False  # its button is gold
    hint: str = ""  # a word or two for a line of hints
    about: str = ""  # a line for the help
    printed: str = ""  # in place of its first key's name: "0-9"

    @property
    def caption(self) -> str:
        """The key as it is printed."""
        return self.printed or key_name(self.key)

    def matches(self, event: events.Key) -> bool:
        """By Textual's name for the key or by its character, Caps Lock or not."""
        character = (event.character or "").lower() if event.is_printable else event.key
        return not {event.key, character}.isdisjoint(self.key.split())


class Key(BaseKey[Action]):
    """A key that calls a function, which may be a coroutine function."""


class KeyHandler(MessagePump):
    """A mixin for a screen or widget that declares keys. Any other key goes on to its parent.

    It is no `Widget`, because Textual takes a class's styles from its first base that is one.
    """

    def keys(self) -> Iterable[Key]:
        """The keys as they are now. It is called at every press, so it may depend on any state."""
        return ()

    def fallback_keys(self) -> Iterable[Key]:
        """Keys that apply only where `keys` has no use for them."""
        return ()

    def refresh_keys(self) -> None:
        """Bring whatever shows the keys up to date. It is called after every press."""

    def press(self, key: Key) -> None:
        # A second key or click can arrive after the first has closed the screen.
        if key.enabled and self.is_attached and cast(Widget, self).screen is self.app.screen:
            if iscoroutine(rest := key.do()):
                self.app.run_worker(rest)  # the app's, since it may outlive this screen
            self.refresh_keys()

    @on(events.Key)
    def _handle_key(self, event: events.Key) -> None:
        if key := find_key(self.keys(), event) or find_key(self.fallback_keys(), event):
            event.stop()
            event.prevent_default()
            self.press(key)


def key_group(
    values: Mapping[str, V],
    do: Callable[[V], object],
    *,
    printed: str = "",
    hint: str = "",
    about: str = "",
) -> Iterator[Key]:
    """Keys that each call `do` with their own value, and share one hint and one line of help."""
    printed = printed or " ".join(map(key_name, values))
    for key, value in values.items():
        yield Key(key, "", partial(do, value), printed=printed, hint=hint, about=about)
        hint = about = ""


def checked(keys: Iterable[K]) -> list[K]:
    """The keys, with a warning if any is declared twice."""
    declared = list(keys)
    counts = Counter(name for key in declared for name in key.key.split())
    if twice := [name for name, count in counts.items() if count > 1]:
        warnings.warn(f"Declared twice: {' '.join(twice)}", KeyClashWarning, stacklevel=2)
    return declared


def find_key(keys: Iterable[K], event: events.Key) -> K | None:
    return next((key for key in checked(keys) if key.enabled and key.matches(event)), None)


def key_name(keys: str) -> str:
    key = keys.partition(" ")[0]
    name = key.replace("ctrl+", "^")
    return _CAPTIONS.get(key, name.title() if len(key) > 1 and name == key else name)


def hint_line(keys: Iterable[BaseKey[Any]], width: int) -> list[Span]:
    """The keys that have hints, as many as fit on one line."""
    line: list[Span] = []
    for key in keys:
        more = [Span("  " if line else ""), bold(key.caption, "gold"), muted(f" {key.hint}")]
        if key.hint and cells([*line, *more]) <= width:
            line += more
    return line


def help_rows(keys: Iterable[BaseKey[Any]]) -> list[tuple[str, Line]]:
    """The caption and explanation of each key that has a label or a line of help."""
    return [
        (key.caption, [f"{key.label:<11} ", muted(key.about)] if key.label else key.about)
        for key in keys
        if key.label or key.about
    ]
