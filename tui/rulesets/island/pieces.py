"""Glyphs, colours and spans for the island's kinds, chips and Miles cards."""

from passgo.engine.island import queries
from passgo.engine.island.edition import CrannyFace, IslandEdition, Penalty
from passgo.engine.island.state import HIDDEN, Chip, HeldCard, HiddenTask, IslandState
from passgo.tui.theme.palette import edition_colour
from passgo.tui.widgets.text import Span, bold, muted

GLYPHS: dict[CrannyFace, str] = {"fruit": "♣", "fish": "≈", "bug": "✱", "fossil": "◉", "wild": "★"}
# Fills only: as text, no one colour would read in every theme.
FILLS: dict[CrannyFace, str] = {
    "fruit": "#ffab6b",
    "fish": "#7fcdf5",
    "bug": "#a6dd6b",
    "fossil": "#d9c7a5",
    "wild": "#ffe27a",
}
CHANCE, MILES, DODO, SHOP = "#f29441", "#3bb8a4", "#4aa8e8", "#f2cf5b"


def kind_label(kind: CrannyFace) -> str:
    return f"{GLYPHS[kind]} {kind}"


def side_colour(edition: IslandEdition, at: int) -> str:
    return edition_colour(edition.sides[edition.squares[at].side].color)


def chip_span(edition: IslandEdition, chip: Chip, shape: str = " {} ") -> Span:
    """A chip, in the colour of its island's side."""
    value = "?" if chip.value == HIDDEN else chip.value
    return Span(shape.format(value), fill=side_colour(edition, chip.pile), bold=True)


def progress_span(view: IslandState, seat: int, card: HeldCard) -> Span:
    if isinstance(card, HiddenTask):
        return Span("")
    has, takes = queries.progress(view, seat, card)
    return bold("ready", "gain") if has == takes else muted(f"{has}/{takes}")


def stake_span(card: HeldCard) -> Span:
    """The Miles that the card would bring, or costs until it is paid."""
    if isinstance(card, HiddenTask):
        return muted("?")
    return bold(f"-{card.miles}", "loss") if isinstance(card, Penalty) else bold(f"+{card.miles}")
