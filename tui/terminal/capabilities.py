"""Detects a terminal's colour depth and Unicode support from its environment."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

ColourDepth = Literal["truecolor", "256", "16", "none"]

_TRUECOLOR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "ghostty", "foot")
_LEGACY_TERMS = ("vt52", "vt100", "vt102", "vt220", "vt320", "dumb")


class Capabilities(NamedTuple):
    colours: ColourDepth = "truecolor"
    unicode: bool = True

    @classmethod
    def of(cls, environ: Mapping[str, str]) -> Self:
        """`ssh` always sends TERM, and often the locale; the rest only if it is told to."""
        term = environ.get("TERM", "").lower()
        return cls(_depth(term, environ), _has_unicode(term, environ))


def _depth(term: str, environ: Mapping[str, str]) -> ColourDepth:
    if environ.get("NO_COLOR") or term.startswith(_LEGACY_TERMS) or term.endswith(("-m", "-mono")):
        return "none"
    if (
        environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or any(name in term for name in _TRUECOLOR_TERMS)
        or not term  # Windows sets no TERM, and its consoles show every colour
    ):
        return "truecolor"
    return "256" if "256" in term else "16"


def _has_unicode(term: str, environ: Mapping[str, str]) -> bool:
    if term.startswith(_LEGACY_TERMS):
        return False
    # Only a locale that names another encoding counts: many UTF-8 terminals run under plain "C".
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    encoding = locale.partition(".")[2].lower()
    return not encoding or encoding.startswith("utf")
