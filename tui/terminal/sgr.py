"""Rewrites a frame's SGR (style) codes for one terminal's colour depth, in fewer bytes.

Rich's styles remember their escape codes and are shared by every app in the process, so all apps
draw in true colour and the difference is made here, on the way out.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from passgo.tui.terminal.capabilities import ColourDepth
from passgo.tui.terminal.colours import RGB, is_highlight, reduce

_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_ONLY_MOVES = re.compile(r"(?:\x1b\[\d+;\d+H|\n)+")
_REVERSE = "7"


class SgrState(NamedTuple):
    """SGR parameters. Empty ones are the terminal's defaults."""

    effects: str = ""
    fg: str = ""
    bg: str = ""


_PLAIN = SgrState()


def restyle(frame: str, depth: ColourDepth) -> str:
    """Textual styles each run of text in full and resets after it. Send only what changes."""
    first, *rest = _STYLE.split(frame)
    pieces = [first]
    current = _PLAIN
    for style, text in zip(rest[::2], rest[1::2], strict=True):
        if not text:
            continue
        wanted = _parse_sgr(style, depth)
        if wanted != current and not _looks_the_same(text, current, wanted):
            pieces.append(_change(current, wanted))
            current = wanted
        pieces.append(text)
    if current != _PLAIN:
        pieces.append(_change(current, _PLAIN))
    return "".join(pieces)


def _looks_the_same(text: str, current: SgrState, wanted: SgrState) -> bool:
    if text[0] in "\x1b\n":
        return _ONLY_MOVES.fullmatch(text) is not None
    return wanted.bg == current.bg and not (wanted.effects or current.effects or text.strip(" "))


@lru_cache(maxsize=4096)
def _change(current: SgrState, wanted: SgrState) -> str:
    if (
        wanted.effects != current.effects
        or (current.fg and not wanted.fg)
        or (current.bg and not wanted.bg)
    ):
        codes = ["0", *wanted]
    else:
        codes = [new for old, new in zip(current, wanted, strict=True) if new != old]
    return f"\x1b[{';'.join(filter(None, codes))}m"


@lru_cache(maxsize=4096)
def _parse_sgr(style: str, depth: ColourDepth) -> SgrState:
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
        if is_highlight(true.get("48")) and _REVERSE not in effects:
            effects.append(_REVERSE)
        return SgrState(";".join(effects))
    fg, bg = reduce(true.get("38"), true.get("48"), depth)
    return SgrState(";".join(effects), named.get("38", fg), named.get("48", bg))
