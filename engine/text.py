"""Text utilities: terminal width, sanitising, spelling suggestions and player names."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from passgo.engine.errors import BadInput

NAME_CELLS = 16
BOT_NAMES = ("Bolt", "Cog", "Dynamo", "Fuse", "Gizmo", "Pixel", "Rivet", "Sprocket")
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji are spelt with them
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}


def is_hex_colour(text: str) -> bool:
    """Whether it is written as `#rrggbb`."""
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", text))


def width(text: str) -> int:
    """How many terminal cells the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(printable(text)), 0)


def clipped(text: str, cells: int) -> str:
    """As much of the text as fits in so many cells."""
    while width(text) > cells:
        text = text[:-1]
    return text.rstrip()


def printable(text: str) -> str:
    """The text without escape codes, line breaks or marks that reorder what follows."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        character
        for character in text
        if character in _JOINERS or unicodedata.category(character) not in _UNPRINTABLE
    )


def folded(text: str) -> str:
    """The text as it is compared: in one letter case, and one way of composing accents."""
    return unicodedata.normalize("NFKC", text).casefold()


def quoted(value: object) -> str:
    """Someone's input, made safe and short enough to repeat in a message."""
    text = "".join(printable(character) or "?" for character in str(value)[:41])
    return f'"{text[:37]}..."' if len(text) > 40 else f'"{text}"'


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is probably a misspelling of."""
    by_folded = {folded(each): each for each in known}
    close = difflib.get_close_matches(folded(word[:80]), by_folded, n=1)
    return by_folded[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest one, or else all of them."""
    choices = list(known)
    if close := nearest(word, choices):
        return f'Did you mean "{close}"?'
    return f"Use one of: {', '.join(choices)}." if choices else "There is none to choose from."


def clean_name(name: str) -> str:
    """A player's name as it is kept and shown, or `BadInput`."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if printable(name) != name:
        raise BadInput(f"The name {quoted(name)} holds a character that cannot be shown.")
    if not width(name) or unicodedata.category(name[0]) in ("Mn", "Me", "Mc", "Cf"):
        raise BadInput("A name must start with a character that can be seen.")
    # Accents take no cell, so a pile of them needs its own bound.
    if width(name) > NAME_CELLS or len(name) > 4 * NAME_CELLS:
        raise BadInput(f"The name {quoted(name)} is wider than the limit of {NAME_CELLS} cells.")
    return name


def clean_names(names: Iterable[str]) -> list[str]:
    """The names at one table: each clean, and no two alike."""
    by_folded: dict[str, str] = {}
    for name in map(clean_name, names):
        if folded(name) in by_folded:
            raise BadInput(f"Two players are called {quoted(name)}; each needs their own name.")
        by_folded[folded(name)] = name
    return list(by_folded.values())
