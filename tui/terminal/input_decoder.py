"""Decodes a terminal's bytes into key, mouse and paste events, with size and rate limits.

Escape sequences are cut out here by their grammar, and only then looked up. Textual's parser would
replay one that it does not know as letters, and letters play moves.
"""

import re
from codecs import getincrementaldecoder

from textual import constants, events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from passgo.tui.terminal.textual_internals import KeyParser

ESCAPE, PASTE_START, PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"
LONGEST_PASTE = 1000  # characters kept
PASTE_IDLE_SECONDS = 1.0  # seconds without input after which a paste is taken to have lost its end
PASTE_SECONDS = 15.0  # and the longest that one may last, however steadily input comes
LONGEST_BURST = 1000  # more bytes of keys at once than this were not typed
LONGEST_SEQUENCE = 256
EVENT_BURST = 400
EVENTS_PER_SECOND = 60
KEPT_FOR_KEYS = 50  # of the burst, so that a spinning wheel never costs a key

_SEQUENCE = re.compile(
    rb"""\x1b (?: \[M[ -\xff]{3}                         # a click, from a terminal with no SGR mode
                | \[\[[A-E] | \[\d+\$                    # keys of the Linux console and of rxvt
                | \[(?!M|\[)[0-?]*[ -/]*[@-~]            # CSI
                | [bf\x7f\t]                             # Alt with the keys that edit a field
                | O[\d;]*[@-~]                           # SS3
                | [\]P_][^\a\x1b]*(?:\a|\x1b\\) )        # a terminal's answer to a question""",
    re.VERBOSE,
)
_BEGUN = re.compile(
    rb"\x1b(?:\[M[ -\xff]{0,2}|\[\[|\[[0-?]*[ -/]*|O[\d;]*|[\]P_][^\x00-\x1f]*(?:\x1b\Z)?)?"
)
_CAN_SYNCHRONIZE = re.compile(rb"\x1b\[\?2026;[12]\$y")
_MOUSE = (b"\x1b[<", b"\x1b[M")
_UNDECODABLE = "\ufffd"


class InputDecoder:
    """Has no clock: the caller passes the time, and calls `flush` after `timeout` idle seconds."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._decode = getincrementaldecoder(encoding)(errors="replace").decode
        self._parser = KeyParser()
        self._held = b""  # the first part of an escape sequence
        self._after_return = False
        self._paste: str | None = None
        self._paste_began = 0.0
        self._tokens = float(EVENT_BURST)
        self._now = self._ignore_until = 0.0
        self.timeout: float | None = None

    def feed(self, data: bytes, now: float) -> list[Message]:
        self._tokens = min(self._tokens + (now - self._now) * EVENTS_PER_SECOND, EVENT_BURST)
        self._now = now
        found = self._end_paste() if now - self._paste_began > PASTE_SECONDS else []
        data, self._held = self._held + data, b""
        typed = 0
        while data:
            unread, is_typed = len(data), self._paste is None and not data.startswith(_MOUSE)
            if self._paste is not None:
                more, data = self._take_pasted(data)
            elif data.startswith(ESCAPE):
                more, data = self._take_sequence(data)
            else:
                more, data = self._take_text(data)
            typed += is_typed * (unread - len(data))
            if typed > LONGEST_BURST:  # a paste with no markers: not even its tail may play a move
                self._ignore_until, found = now + PASTE_IDLE_SECONDS, []
                self._held, data = b"", b""
            elif now >= self._ignore_until:
                found += more
        if self._paste is not None:
            self.timeout = PASTE_IDLE_SECONDS
        else:
            self.timeout = constants.ESCAPE_DELAY if self._held else None
        return self._rate_limit(found)

    def flush(self) -> list[Message]:
        """Input has paused, so a pending Escape is a key, and an open paste is over."""
        held, self._held, self.timeout = self._held, b"", None
        if self._paste is not None:
            return self._rate_limit(self._end_paste())
        return self._rate_limit([_escape_key()] if held == ESCAPE else [])

    # Each of these gives the events at the start of the data, and the rest of it.

    def _take_text(self, data: bytes) -> tuple[list[Message], bytes]:
        typed, escape, rest = data.partition(ESCAPE)
        found: list[Message] = []
        if self._tokens >= 1 and len(typed) <= LONGEST_BURST:
            for character in self._decode(typed):
                # Enter is CR, LF, CR LF or CR NUL, as the terminal pleases.
                is_second_half = self._after_return and character in "\n\0"
                self._after_return = character == "\r"
                if not is_second_half and character != _UNDECODABLE:
                    found += self._parser.events(character.replace("\n", "\r"))
        return found, escape + rest

    def _take_sequence(self, data: bytes) -> tuple[list[Message], bytes]:
        self._after_return = False
        if whole := _SEQUENCE.match(data):
            return self._events_of(whole[0]), data[whole.end() :]
        begun = _BEGUN.match(data)
        assert begun  # Escape alone matches
        if begun.end() == len(data):
            self._held = data if len(data) <= LONGEST_SEQUENCE else b""
            return [], b""
        if begun[0] != ESCAPE:  # it was broken off
            return [], data[begun.end() :]
        return [_escape_key()], data[1:]  # a slow link has bunched it with the next key

    def _take_pasted(self, data: bytes) -> tuple[list[Message], bytes]:
        pasted, ended, rest = data.partition(PASTE_END)
        start = pasted.rfind(ESCAPE, -len(PASTE_END))
        if not ended and start >= 0 and PASTE_END.startswith(pasted[start:]):
            pasted, self._held = pasted[:start], pasted[start:]
        self._paste = f"{self._paste}{self._decode(pasted)}"[:LONGEST_PASTE]
        return self._end_paste() if ended else [], rest

    def _events_of(self, sequence: bytes) -> list[Message]:
        if sequence == PASTE_START:
            self._paste, self._paste_began = "", self._now
        elif _CAN_SYNCHRONIZE.fullmatch(sequence):
            return [TerminalSupportsSynchronizedOutput()]
        elif sequence.startswith(b"\x1b[M"):
            return [*self._parser.events(_as_sgr_report(*sequence[3:]))]
        elif len(sequence) <= LONGEST_SEQUENCE and self._tokens >= 1:
            return [*self._parser.events(sequence.decode("latin-1"))]
        return []

    def _end_paste(self) -> list[Message]:
        pasted, self._paste = self._paste, None
        text = (pasted or "").replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
        text = "".join(c for c in text if c == "\n" or not _is_control(c))
        return [events.Paste(text)] if text else []

    def _rate_limit(self, found: list[Message]) -> list[Message]:
        allowed = []
        for event in found:
            is_wheel = isinstance(event, events.MouseEvent) and not event.button
            if self._tokens >= 1 + is_wheel * KEPT_FOR_KEYS:
                self._tokens -= 1
                allowed.append(event)
        return allowed


def _escape_key() -> events.Key:
    return events.Key("escape", "\x1b")


def _as_sgr_report(button: int, x: int, y: int) -> str:
    """The old form adds 32 to each number, and does not say which button was released."""
    is_release = (button - 32) & 0b1000011 == 3
    return f"\x1b[<{0 if is_release else button - 32};{x - 32};{y - 32}{'m' if is_release else 'M'}"


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"
