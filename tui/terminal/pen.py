"""Rewrites a frame for one terminal: in the colours that it has, and in fewer bytes.

Rich's styles remember their escape codes and are shared by every app in the process, so all apps
draw in true colour and the difference is made here, on the way out.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from passgo.tui.terminal.abilities import Depth
from passgo.tui.terminal.colours import RGB, reduce, stands_out

_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_ONLY_MOVES = re.compile(r"(?:\x1b\[\d+;\d+H|\n)+")
_REVERSE = "7"


class Pen(NamedTuple):
    """SGR parameters. Empty ones are the terminal's defaults."""

    effects: str = ""
    ink: str = ""
    paper: str = ""


_PLAIN = Pen()


def restyle(frame: str, depth: Depth) -> str:
    """Textual styles each run of text in full and resets after it. Send only what changes."""
    first, *rest = _STYLE.split(frame)
    pieces = [first]
    held = _PLAIN
    for style, text in zip(rest[::2], rest[1::2], strict=True):
        if not text:
            continue
        pen = _pen(style, depth)
        if pen != held and not _looks_the_same(text, held, pen):
            pieces.append(_change(held, pen))
            held = pen
        pieces.append(text)
    if held != _PLAIN:
        pieces.append(_change(held, _PLAIN))
    return "".join(pieces)


def _looks_the_same(text: str, held: Pen, pen: Pen) -> bool:
    if text[0] in "\x1b\n":
        return _ONLY_MOVES.fullmatch(text) is not None
    return pen.paper == held.paper and not (pen.effects or held.effects or text.strip(" "))


@lru_cache(maxsize=4096)
def _change(held: Pen, pen: Pen) -> str:
    if pen.effects != held.effects or (held.ink and not pen.ink) or (held.paper and not pen.paper):
        codes = ["0", *pen]
    else:
        codes = [new for old, new in zip(held, pen, strict=True) if new != old]
    return f"\x1b[{';'.join(filter(None, codes))}m"


@lru_cache(maxsize=4096)
def _pen(style: str, depth: Depth) -> Pen:
    effects: list[str] = []
    true: dict[str, RGB] = {}
    named: dict[str, str] = {}  # colours from the terminal's own palette
    codes = iter(style.split(";"))
    for code in codes:
        if code in ("38", "48"):
            if next(codes, "") == "2":
                red, green, blue = (int(next(codes, "") or 0) for _ in range(3))
                true[code] = (red, green, blue)
            else:
                named[code] = f"{code};5;{next(codes, '0')}"
        elif re.fullmatch(r"[39]\d", code):
            named["38"] = code
        elif re.fullmatch(r"(4|10)\d", code):
            named["48"] = code
        elif code not in ("", "0"):
            effects.append(code)
    if depth == "none":
        if stands_out(true.get("48")) and _REVERSE not in effects:
            effects.append(_REVERSE)
        return Pen(";".join(effects))
    ink, paper = reduce(true.get("38"), true.get("48"), depth)
    return Pen(";".join(effects), named.get("38", ink), named.get("48", paper))
