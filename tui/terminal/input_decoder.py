"""Decodes a guest's bytes into key, mouse and paste events, with size and rate limits."""

from codecs import getincrementaldecoder

from textual import constants, events
from textual.message import Message

from passgo.tui.terminal.textual_internals import KeyParser

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
LONGEST_PASTE = 1000  # characters kept
PASTE_IDLE_SECONDS = 1.0  # seconds without input after which a paste is taken to have lost its end
PASTE_SECONDS = 15.0  # and the longest that one may last, however steadily input comes
LONGEST_BURST = 1000  # more characters at once than this were not typed
EVENT_BURST = 400
EVENTS_PER_SECOND = 60


class InputDecoder:
    """Has no clock: the caller passes the time, and calls `flush` after `timeout` idle seconds."""

    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._parser = KeyParser()
        self._held = ""  # what may be the first part of a paste's marker
        self._paste: str | None = None
        self._paste_began = 0.0
        self._tokens = float(EVENT_BURST)
        self._last_fed = self._ignore_until = 0.0
        self.timeout: float | None = None

    def feed(self, data: bytes, now: float) -> list[Message]:
        self._tokens += (now - self._last_fed) * EVENTS_PER_SECOND
        self._tokens = min(self._tokens, EVENT_BURST)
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
        self.timeout = constants.ESCAPE_DELAY + 0.005 if self._paste is None else PASTE_IDLE_SECONDS
        return self._rate_limit(found)

    def flush(self) -> list[Message]:
        """Input has paused, so a pending Escape is a key, and an open paste is over."""
        held, self._held, self.timeout = self._held, "", None
        if self._paste is not None:
            return self._rate_limit(self._end_paste())
        found = list(self._parser.flush())
        if held == "\x1b":
            found.append(events.Key("escape", held))
        return self._rate_limit(found)

    def _cut(self, text: str, marker: str) -> tuple[str, str, bool]:
        """The text before the marker and after it. Half a marker at the end is held back."""
        before, marked, after = text.partition(marker)
        start = before.rfind("\x1b", -len(marker))
        if not marked and start >= 0 and marker.startswith(before[start:]):
            before, self._held = before[:start], before[start:]
        return before, after, bool(marked)

    def _keys(self, text: str, now: float) -> list[Message]:
        if len(text) > LONGEST_BURST:  # a paste with no markers: not even its tail may play a move
            self._ignore_until = now + PASTE_IDLE_SECONDS
        if self._tokens >= 1 and now >= self._ignore_until:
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

    def _rate_limit(self, found: list[Message]) -> list[Message]:
        allowed = found[: int(self._tokens)]
        self._tokens -= len(allowed)
        return allowed


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"
