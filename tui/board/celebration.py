"""What marks a moment of the game: a player's token on its card, and confetti."""

from collections.abc import Sequence
from dataclasses import replace

from textual.geometry import Region

from passgo.tui.board.presenter import Card
from passgo.tui.board.view_state import SeatLabel
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.token_pictures import picture
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Span

_CONFETTI = "★•✦◆"
_COLUMNS_A_PIECE = 2


def with_portrait(card: Card, labels: Sequence[SeatLabel]) -> Card:
    """The card, with its player's token at the head of its tall form."""
    if card.portrait is None:
        return card
    fill, rows = seat_colour(card.portrait), picture(labels[card.portrait].picture)
    portrait = [Span(f"  {row}  ", fill=fill) for row in rows]
    edges = [Span(half * (len(rows[0]) + 4), "card", fill) for half in "▀▄"]
    return replace(card, tall_rows=[edges[0], *portrait, edges[1], *card.rows])


def draw_confetti(canvas: Canvas, area: Region, fallen: int) -> None:
    """Each piece has a fixed start and speed, so that drawing is repeatable."""
    for piece in range(area.width // _COLUMNS_A_PIECE):
        y = (piece * piece * 7 + piece * 3 + fallen * (1 + piece % 2)) % area.height
        glyph = Span(_CONFETTI[piece % len(_CONFETTI)], seat_colour(piece % 7))
        canvas.write(area.x + piece * _COLUMNS_A_PIECE, area.y + y, glyph)
