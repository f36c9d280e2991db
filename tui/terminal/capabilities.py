"""Detects a terminal's colour depth and Unicode support from its environment."""

import codecs
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

ColourDepth = Literal["truecolor", "256", "16", "none"]

_TRUECOLOR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")
_LEGACY_TERMS = ("vt52", "vt100", "vt102", "vt220", "vt320", "dumb")
_CONSOLES = ("linux", "cons25", "wsvt25")  # whose fonts lack many of the board's characters
_OLD_ENCODINGS = re.compile(r"iso-?8859-?\d+|koi8-[ru]|cp125\d|euc-?(jp|kr)|gbk|gb\d+|big5|sjis")


class Capabilities(NamedTuple):
    colours: ColourDepth = "truecolor"
    unicode: bool = True
    encoding: str = "utf-8"
    touch: bool = False  # only a browser says

    @classmethod
    def of(cls, environ: Mapping[str, str]) -> Self:
        """`ssh` always sends TERM, and often the locale; the rest only if it is told to."""
        term = environ.get("TERM", "").lower()
        # Only a locale that names another encoding counts: many UTF-8 terminals run under "C".
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
        named = locale.partition(".")[2].partition("@")[0].lower()
        is_utf8 = not named or named.startswith("utf")
        has_glyphs = not term.startswith(_LEGACY_TERMS + _CONSOLES)
        touch = environ.get("POINTER") == "coarse"
        return cls(_depth(term, environ), is_utf8 and has_glyphs, _codec(named), touch)


def _depth(term: str, environ: Mapping[str, str]) -> ColourDepth:
    if environ.get("NO_COLOR") or term.startswith(_LEGACY_TERMS) or term.endswith(("-m", "-mono")):
        return "none"
    if (
        environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or any(name in term for name in _TRUECOLOR_TERMS)
        or not term  # Windows sets no TERM, and its consoles show every colour
    ):
        # GNU screen passes on its outer terminal's variables, but garbles true colour.
        in_screen = "STY" in environ or (term.startswith("screen") and "TMUX" not in environ)
        return "256" if in_screen else "truecolor"
    return "256" if "256" in term else "16"


def _codec(name: str) -> str:
    """A guest chooses the name, so only the encodings that terminals use are looked up."""
    try:
        return codecs.lookup(name).name if _OLD_ENCODINGS.fullmatch(name) else "utf-8"
    except LookupError:
        return "utf-8"
