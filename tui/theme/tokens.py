"""The playing pieces. Each is one cell wide, and differs from the others in ASCII too."""

from collections.abc import Iterable
from typing import Protocol

from rich.cells import cell_len

PIECES = {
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


def tokens_for(seats: Iterable[NamedSeat]) -> list[str]:
    """Each seat's chosen piece, or else the first letter of its name that nobody has yet."""
    tokens: list[str] = []
    for seat in seats:
        letters = [c for c in seat.name.upper() if c.isalpha() and cell_len(c) == 1]
        letters[1:] = [c for c in letters[1:] if c not in "IO"]  # beside a rent they are digits
        candidates = [*PIECES.get(seat.token, ""), *letters, *_FALLBACK_LETTERS]
        tokens.append(next(token for token in candidates if token not in tokens))
    return tokens
