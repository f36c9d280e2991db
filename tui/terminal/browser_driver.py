"""The Textual driver for a guest's browser page."""

import re
from typing import cast

from rich.cells import split_graphemes

from passgo.net.web import messages
from passgo.net.web.session import WebSession
from passgo.tui.terminal.driver import TerminalDriver
from passgo.tui.terminal.text_entry import TextEntry

# Characters that are always one cell and join nothing: Latin, box drawing, blocks and braille.
_NARROW = "\x00-\xac\xae-\u02ff\u2500-\u25fc\u2800-\u28ff"
_UNSURE = re.compile(f"[^{_NARROW}]")
_ESCAPE = re.compile(r"(\x1b\[[\d;?]*[a-zA-Z]|\x1b\][^\a]*\a|\n)")


class BrowserDriver(TerminalDriver):
    """Also tells the page how wide each character is, and which field has the keyboard."""

    _entry: TextEntry | None = None

    def write(self, data: str) -> None:
        super().write(mark_widths(data))

    def show_text_entry(self, entry: TextEntry | None) -> None:
        if entry != self._entry:
            self._entry = entry
            cast(WebSession, self._terminal).tell(
                messages.Field(*entry.cursor, entry.before, entry.room, entry.digits, entry.default)
                if entry
                else messages.NoField()
            )


def mark_widths(frame: str) -> str:
    """Wrap each grapheme that is not one code point in one cell in a text-sizing code, OSC 66.

    The page then needs no Unicode tables, and cannot disagree with the layout about a width.
    """
    if not _UNSURE.search(frame):
        return frame
    pieces = _ESCAPE.split(frame)
    pieces[::2] = [_marked(text) if _UNSURE.search(text) else text for text in pieces[::2]]
    return "".join(pieces)


def _marked(text: str) -> str:
    return "".join(
        text[start] if end - start == cells == 1 else f"\x1b]66;w={cells};{text[start:end]}\a"
        for start, end, cells in split_graphemes(text)[0]
        if cells
    )
