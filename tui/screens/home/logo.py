"""The title's logo: PASSGO drawn on six title deeds."""

from textual.geometry import Region, Size

from passgo.tui.widgets.backdrop import GREEN, ORANGE, PINK, RED, SKY
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import bold

# Drawn in filled cells, which need nothing of the font.
_LETTERS = {
    "P": ("##### ", "##  ##", "##### ", "##    ", "##    "),
    "A": (" #### ", "##  ##", "######", "##  ##", "##  ##"),
    "S": (" #####", "##    ", " #### ", "    ##", "##### "),
    "G": (" #####", "##    ", "## ###", "##  ##", " #### "),
    "O": (" #### ", "##  ##", "##  ##", "##  ##", " #### "),
}
_DEEDS = (("P", SKY), ("A", PINK), ("S", ORANGE), ("S", GREEN), ("G", RED), ("O", RED))
_CARD = Size(10, 8)
_SMALL_CARD = Size(5, 3)


def logo_size(scale: int) -> Size:
    """At scale 0 the deeds are small, and their letters are the font's."""
    if not scale:
        return Size((_SMALL_CARD.width + 1) * len(_DEEDS), _SMALL_CARD.height + 1)
    return Size(((_CARD.width + 1) * len(_DEEDS)) * scale, _CARD.height * scale)


def _draw_small_logo(canvas: Canvas, left: int, top: int, go_ink: str) -> None:
    for place, (letter, band) in enumerate(_DEEDS):
        is_go = band == RED
        card = Region(left + place * (_SMALL_CARD.width + 1) + is_go, top, *_SMALL_CARD)
        canvas.fill(card, "card")
        canvas.half_line(card.x, top, card.width, band, upper=True)
        canvas.centre(card, top + 1, bold(letter, go_ink if is_go else "card-ink"))


def draw_logo(canvas: Canvas, left: int, top: int, scale: int, go_ink: str) -> None:
    if not scale:
        _draw_small_logo(canvas, left, top, go_ink)
        return

    def fill(x: int, y: int, width: int, height: int, colour: str) -> None:
        canvas.fill(
            Region(left + x * scale, top + y * scale, width * scale, height * scale), colour
        )

    for place, (letter, band) in enumerate(_DEEDS):
        is_go = band == RED
        x = place * (_CARD.width + 1) + is_go
        fill(x, 0, *_CARD, "card")
        fill(x, 0, _CARD.width, 1, band)
        for y, row in enumerate(_LETTERS[letter], 2):
            for column, mark in enumerate(row, x + 2):
                if mark == "#":
                    fill(column, y, 1, 1, go_ink if is_go else "card-ink")
