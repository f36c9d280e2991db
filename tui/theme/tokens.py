"""How players are told apart on the board: by a token, its picture, and a short name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol

from rich.cells import cell_len, set_cell_size

# Each piece's form in one cell, which differs from the others in ASCII too. No font has a dog
# that narrow, so a piece with no glyph shows its player's initial there.
PIECES = {
    **dict.fromkeys(("dog", "hat", "car", "ship", "boot", "cat", "duck", "key"), ""),
    "star": "★",
    "heart": "♥",
    "spade": "♠",
    "club": "♣",
    "diamond": "♦",
    "note": "♪",
    "arrow": "➤",
    "ring": "◎",
}
_FALLBACK_LETTERS = "ABCDEFGHJKLMNPRS"


class NamedSeat(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def token(self) -> str: ...


def glyph_of(piece: str) -> str:
    """A board's own piece may be a glyph. One that is a word has none."""
    return piece if 0 < cell_len(piece) <= 2 and piece.isprintable() else PIECES.get(piece, "")


def tokens_for(seats: Iterable[NamedSeat]) -> list[str]:
    """Each seat's chosen piece, or else the first letter of its name that nobody has yet."""
    tokens: list[str] = []
    for seat in seats:
        letters = [c for c in seat.name.upper() if c.isalpha() and cell_len(c) == 1]
        letters[1:] = [c for c in letters[1:] if c not in "IO"]  # they would pass for digits
        candidates = [*filter(None, [glyph_of(seat.token)]), *letters, *_FALLBACK_LETTERS]
        tokens.append(next(token for token in candidates if token not in tokens))
    return tokens


def pictures_for(seats: Sequence[NamedSeat]) -> list[str]:
    """Each seat's chosen piece, or else one that nobody chose."""
    free = (name for name in PIECES if all(seat.token != name for seat in seats))
    return [seat.token or next(free) for seat in seats]


@lru_cache(64)
def short_names(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Each name whole, and then in as few as three cells, where it still differs from the rest."""
    forms = [names]
    for width in (6, 4, 3):
        cut = [set_cell_size(name, width).rstrip() for name in names]
        stems = [set_cell_size(name, width - 1).rstrip() for name in names]
        numbered = [f"{stem}{seat}" for seat, stem in enumerate(stems, 1)]
        ends = [stem + name[-1] for stem, name in zip(stems, names, strict=True)]
        for other in (ends, numbered):
            cut = [
                other[seat] if cut.count(form) > 1 or cell_len(form) > width else form
                for seat, form in enumerate(cut)
            ]
        forms.append(tuple(cut))
    return list(zip(*forms, strict=True))
