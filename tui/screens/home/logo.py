"""The title's logo: PASSGO drawn on six title deeds."""

from textual.geometry import Region, Size

from passgo.tui.widgets.backdrop import GREEN, ORANGE, PINK, RED, SKY
from passgo.tui.widgets.canvas import Canvas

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


def logo_size(scale: int) -> Size:
    return Size(((_CARD.width + 1) * len(_DEEDS)) * scale, _CARD.height * scale)


def draw_logo(canvas: Canvas, left: int, top: int, scale: int, go_ink: str) -> None:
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
