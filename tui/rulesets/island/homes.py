"""Decorations as pictures, and each player's home, which fills up with them."""

from collections.abc import Sequence

from rich.cells import set_cell_size

from passgo.engine.island import queries
from passgo.engine.island.edition import (
    MOST_DECORATIONS,
    PICTURE_HEIGHT,
    PICTURE_WIDTH,
    Decoration,
    IslandEdition,
)
from passgo.engine.island.state import IslandState
from passgo.engine.sentences import counted
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.text import Span, cells, clip, plain

HOME_WIDTH, HOME_HEIGHT = 25, 12

_FLOWERS = "\n ✿ ✿ ✿\n \\_|_/"  # for a Decoration that the edition has no picture of
_ROOF = (("    .-'  ", "  '-.    "), ("  .'     ", "     '.  "), (".'       ", "       '."))
_COLOURS = ("ink", "gain", "gold")


def picture_lines(picture: str) -> list[str]:
    """Lines of one width, resting on the last. A stranger's server may send any text."""
    lines = [""] * PICTURE_HEIGHT + [plain(line) for line in picture.splitlines()]
    return [set_cell_size(line, PICTURE_WIDTH) for line in lines[-PICTURE_HEIGHT:]]


def decoration_picture(edition: IslandEdition, decoration: Decoration) -> list[str]:
    return picture_lines(edition.pictures.get(decoration.name, _FLOWERS))


def street(view: IslandState, seats: Sequence[int], width: int) -> list[list[Span]]:
    """The homes side by side, in as many rows as the width needs."""
    across = max(1, (width + 1) // (HOME_WIDTH + 1))
    gap = Span(" " * max(1, min(4, width // across - HOME_WIDTH)))
    lines: list[list[Span]] = []
    for start in range(0, len(seats), across):
        homes = [_home(view, seat) for seat in seats[start : start + across]]
        lines += [[]] * bool(lines)
        for parts in zip(*homes, strict=True):
            lines.append([span for part in parts for span in (gap, *part)][1:])
    return lines


def _home(view: IslandState, seat: int) -> list[list[Span]]:
    """Three places on each of two floors, filled from the ground up, and the last in the attic."""
    player, colour = view.players[seat], seat_colour(seat)
    places = [
        [
            Span(line, _COLOURS[(index + index // 3) % 3])
            for line in decoration_picture(view.edition, each)
        ]
        for index, each in enumerate(player.decorations)
    ]
    places += [[Span(line, "muted") for line in picture_lines("   ·")]] * MOST_DECORATIONS
    wall, gap = Span("│", colour), Span(" ")

    def floor(first: int) -> list[list[Span]]:
        rows = zip(*places[first : first + 3], strict=True)
        return [[wall, left, gap, middle, gap, right, wall] for left, middle, right in rows]

    attic = [
        [Span(left, colour), part, Span(right, colour)]
        for (left, right), part in zip(_ROOF, places[MOST_DECORATIONS - 1], strict=True)
    ]
    ridge = [Span("_.-----._".center(HOME_WIDTH), colour)]
    joists = [Span("├" + "─" * (HOME_WIDTH - 2) + "┤", colour)]
    return [ridge, *attic, *floor(3), joists, *floor(0), [_nameplate(view, seat)]]


def _nameplate(view: IslandState, seat: int) -> Span:
    player = view.players[seat]
    score = "resigned" if player.out else counted(queries.miles(player), "Mile")
    name = "★ " * (seat in view.winners) + player.name
    name = plain(clip(name, HOME_WIDTH - 3 - len(score)))
    gap = " " * (HOME_WIDTH - 2 - cells(name) - len(score))
    return Span(f" {name}{gap}{score} ", fill=seat_colour(seat), bold=True)
