"""Which text field has the keyboard: for input methods, a phone's keyboard, and key mapping."""

import re
from typing import Any, NamedTuple

from textual.app import App
from textual.geometry import Offset
from textual.widgets import Input

_ROOM = 1000  # in a field with no limit


class TextEntry(NamedTuple):
    cursor: Offset  # on the screen
    before: str  # the text before the cursor
    room: int  # for more characters
    digits: bool  # it takes a number
    default: str  # what stands in it until something is typed


def text_entry_of(app: App[Any]) -> TextEntry | None:
    if not (app.screen_stack and isinstance(field := app.focused, Input)):
        return None
    start, end = sorted(field.selection)
    shown = "" if field.password else field.value
    return TextEntry(
        cursor=field.cursor_screen_offset,
        before=shown[:start],
        room=field.max_length - len(field.value) + end - start if field.max_length else _ROOM,
        digits=bool(field.restrict and not re.fullmatch(field.restrict, "a")),
        default=shown[start:end] or field.placeholder,
    )
