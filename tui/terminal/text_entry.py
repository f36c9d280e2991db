"""Which text field has the keyboard: for input methods, a phone's keyboard, and key mapping."""

from typing import Any, NamedTuple

from textual.app import App
from textual.geometry import Offset
from textual.widgets import Input

_DIGITS_ONLY = "[0-9]*"


class TextEntry(NamedTuple):
    """A widget or screen that draws its own field returns this from a `text_entry` method."""

    cursor: Offset  # on the screen
    before: str = ""  # the text before the cursor
    room: int = 1000  # for more characters
    digits: bool = False


def text_entry_of(app: App[Any]) -> TextEntry | None:
    if not app.screen_stack:
        return None
    if isinstance(app.focused, Input):
        return _of_input(app.focused)
    for node in (app.focused, app.screen):
        if (describe := getattr(node, "text_entry", None)) and (entry := describe()):
            return TextEntry(*entry)
    return None


def _of_input(field: Input) -> TextEntry:
    start, end = sorted(field.selection)
    entry = TextEntry(field.cursor_screen_offset, digits=field.restrict == _DIGITS_ONLY)
    if field.max_length:
        entry = entry._replace(room=field.max_length - len(field.value) + end - start)
    return entry if field.password else entry._replace(before=field.value[:start])
