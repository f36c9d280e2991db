"""How the island's small things are drawn: kinds, chips, Bells and Miles cards."""

from collections.abc import Iterable, Mapping

from passgo.engine.island import queries
from passgo.engine.island.edition import KINDS, CrannyFace, IslandEdition, Kind, Penalty, Task
from passgo.engine.island.state import HIDDEN, Chip, HeldCard, HiddenTask, IslandState
from passgo.tui.look.text import Span, bold, muted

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
    return edition.sides[edition.squares[at].side].color


def value_text(chip: Chip) -> str:
    return "?" if chip.value == HIDDEN else str(chip.value)


def chip_span(edition: IslandEdition, chip: Chip, shape: str = " {} ") -> Span:
    """A chip, in the colour of its island's side."""
    return Span(shape.format(value_text(chip)), fill=side_colour(edition, chip.pile), bold=True)


def by_kind(edition: IslandEdition, chips: Iterable[Chip]) -> dict[Kind, list[Chip]]:
    held: dict[Kind, list[Chip]] = {kind: [] for kind in KINDS}
    for chip in chips:
        held[edition.kinds[chip.pile]].append(chip)
    return held


def face_up(chips: Iterable[Chip]) -> bool:
    return all(chip.value != HIDDEN for chip in chips)


def brief_kinds(counts: Mapping[Kind, int]) -> str:
    return " ".join(f"{counts[kind]}{GLYPHS[kind]}" for kind in KINDS if counts.get(kind))


def progress(view: IslandState, seat: int, card: HeldCard) -> tuple[int, int]:
    """How much of what the card takes the player has, and how much it takes."""
    player = view.players[seat]
    if isinstance(card, HiddenTask):
        return 0, 1
    if isinstance(card, Task):
        return len(queries.task_chips(view.edition, player.chips, card)), sum(card.chips.values())
    return min(player.bells, card.bells), card.bells


def is_ready(view: IslandState, seat: int, card: HeldCard) -> bool:
    has, takes = progress(view, seat, card)
    return has == takes


def progress_span(view: IslandState, seat: int, card: HeldCard) -> Span:
    if isinstance(card, HiddenTask):
        return Span("")
    has, takes = progress(view, seat, card)
    return bold("ready", "gain") if has == takes else muted(f"{has}/{takes}")


def stake_span(card: HeldCard) -> Span:
    """The Miles that the card would bring, or costs until it is paid."""
    if isinstance(card, HiddenTask):
        return muted("?")
    return bold(f"-{card.miles}", "loss") if isinstance(card, Penalty) else bold(f"+{card.miles}")
