"""A guest's bytes as keys, clicks and pastes, whatever they send and however fast."""

from codecs import getincrementaldecoder

from textual import constants, events
from textual.message import Message

from passgo.tui.terminal.private import KeyParser

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
LONGEST_PASTE = 1000  # characters kept
PASTE_SILENCE = 1.0  # seconds without input after which a paste is taken to have lost its end
PASTE_SECONDS = 15.0  # and the longest that one may last, however steadily input comes
LONGEST_BURST = 1000  # more characters at once than this were not typed
EVENTS_AT_ONCE = 400
EVENTS_A_SECOND = 60


class Keyboard:
    """Does no waiting of its own: the caller gives the time, and calls `lapse` after `patience`."""

    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._parser = KeyParser()
        self._held = ""  # what may be the first part of a paste's marker
        self._paste: str | None = None
        self._paste_began = 0.0
        self._allowance = float(EVENTS_AT_ONCE)
        self._last_fed = self._deaf_until = 0.0
        self.patience: float | None = None

    def feed(self, data: bytes, now: float) -> list[Message]:
        self._allowance += (now - self._last_fed) * EVENTS_A_SECOND
        self._allowance = min(self._allowance, EVENTS_AT_ONCE)
        self._last_fed = now
        found = self._end_paste() if now - self._paste_began > PASTE_SECONDS else []
        text, self._held = self._held + self._decode(data), ""
        while text:
            if self._paste is None:
                typed, text, marked = self._cut(text, PASTE_START)
                found += self._keys(typed, now)
                if marked:
                    found += self._parser.flush()
                    self._paste, self._paste_began = "", now
            else:
                pasted, text, marked = self._cut(text, PASTE_END)
                self._paste = (self._paste + pasted)[:LONGEST_PASTE]
                if marked:
                    found += self._end_paste()
        self.patience = constants.ESCAPE_DELAY + 0.005 if self._paste is None else PASTE_SILENCE
        return self._ration(found)

    def lapse(self) -> list[Message]:
        """Nothing more came, so a lone Escape was the key, and an open paste is over."""
        held, self._held, self.patience = self._held, "", None
        if self._paste is not None:
            return self._ration(self._end_paste())
        found = list(self._parser.flush())
        if held == "\x1b":
            found.append(events.Key("escape", held))
        return self._ration(found)

    def _cut(self, text: str, marker: str) -> tuple[str, str, bool]:
        """The text before the marker and after it. Half a marker at the end is held back."""
        before, marked, after = text.partition(marker)
        start = before.rfind("\x1b", -len(marker))
        if not marked and start >= 0 and marker.startswith(before[start:]):
            before, self._held = before[:start], before[start:]
        return before, after, bool(marked)

    def _keys(self, text: str, now: float) -> list[Message]:
        if len(text) > LONGEST_BURST:  # a paste with no markers: not even its tail may play a move
            self._deaf_until = now + PASTE_SILENCE
        if self._allowance >= 1 and now >= self._deaf_until:
            try:
                found = list(self._parser.feed(text))
            except (ValueError, OverflowError):
                pass  # a key whose number is no character
            else:
                if not any(isinstance(event, events.Resize) for event in found):
                    return [event for event in found if isinstance(event, events.InputEvent)]
        self._parser = KeyParser()
        return []

    def _end_paste(self) -> list[Message]:
        pasted, self._paste = self._paste, None
        if not pasted:
            return []
        text = pasted.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
        return [events.Paste("".join(c for c in text if c == "\n" or not _is_control(c)))]

    def _ration(self, found: list[Message]) -> list[Message]:
        allowed = found[: int(self._allowance)]
        self._allowance -= len(allowed)
        return allowed


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"
