"""Who holds each deed of each set, for the centre of a large board."""

from collections.abc import Sequence
from math import ceil

from passgo.engine.classic.state import State
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.theme.palette import owner_fill, seat_colour
from passgo.tui.theme.tokens import short_names
from passgo.tui.widgets.text import Span, cells, clip, fitting, plain

_NARROWEST, _WIDEST = 7, 11  # a set's column, with the gap after it


def holdings(view: State, width: int, height: int) -> list[list[Span]]:
    """A column for each set: its name, and the owner of each deed."""
    sets = list(view.edition.sets.values())
    across = ceil(len(sets) / ceil(len(sets) / max(1, (width + 1) // _NARROWEST)))
    each = min(_WIDEST, (width + 1) // across) - 1
    lines: list[list[Span]] = []
    for start in range(0, len(sets), across):
        columns = [_column(view, deeds, each) for deeds in sets[start : start + across]]
        for row in range(max(map(len, columns))):
            parts = [c[row] if row < len(c) else Span(" " * each) for c in columns]
            lines.append([span for part in parts for span in (Span(" "), part)][1:])
    return lines if len(lines) <= height else []


def _column(view: State, deeds: Sequence[int], width: int) -> list[Span]:
    title = view.edition.name_of(view.edition.set_name(deeds[0]))
    title = fitting(width, title, title.replace("light ", "lt ").replace("dark ", "dk ")) or title
    column = [Span(_centred(title, width), fill=set_colour(view.edition, deeds[0]), bold=True)]
    names = short_names(tuple(player.name for player in view.players))
    for at in deeds:
        owner = view.owners[at]
        if owner is None:
            column.append(Span(_centred("·", width), "muted", "tile"))
            continue
        whole = all(view.owners[other] == owner for other in deeds)
        name = fitting(width - 2 * whole, *names[owner])
        text, colour = (f"★ {name}", "ink") if whole else (name, seat_colour(owner))
        column.append(Span(_centred(text, width), colour, owner_fill(owner, strong=whole), True))
    return column


def _centred(text: str, width: int) -> str:
    text = plain(clip(text, width))
    spare = width - cells(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
