"""The island's things in words, for refusals, the log, the screen and plain mode alike."""

from collections.abc import Iterable, Mapping

from passgo.engine.island.edition import (
    KINDS,
    Advance,
    Bonus,
    ChanceCard,
    Charge,
    Collect,
    Decoration,
    IslandEdition,
    Kind,
    Penalty,
    Skill,
    Task,
)
from passgo.engine.island.queries import count_kinds
from passgo.engine.island.state import Chip, HeldCard, HiddenTask
from passgo.engine.sentences import counted, listed


def bells(amount: int) -> str:
    return counted(amount, "Bell")


def kinds_list(counts: Mapping[Kind, int]) -> str:
    """As in "2 fruit and 1 fossil"."""
    items = [_of_kind(counts[kind], kind) for kind in KINDS if counts.get(kind)]
    return "".join(map(str, listed(items))) or "nothing"


def chips_list(edition: IslandEdition, chips: Iterable[Chip]) -> str:
    return kinds_list(count_kinds(edition, chips))


def decoration_name(decoration: Decoration) -> str:
    return decoration.name or "Decoration"


def card_name(card: HeldCard) -> str:
    return "Task" if isinstance(card, HiddenTask) else card.name or type(card).__name__


def card_terms(card: HeldCard) -> str:
    match card:
        case Task():
            return f"{kinds_list(card.chips)} for {counted(card.miles, 'Mile')}"
        case Bonus():
            return f"{bells(card.bells)} for {counted(card.miles, 'Mile')}"
        case Penalty():
            return f"pay {bells(card.bells)} or lose {counted(card.miles, 'Mile')}"
    return "a secret task"


def chance_text(edition: IslandEdition, card: ChanceCard) -> str:
    match card:
        case Collect():
            effect = f"Collect {bells(card.amount)}."
        case Charge():
            effect = f"Pay {bells(card.amount)}."
        case Advance():
            effect = f"Advance to {edition.squares[edition.target(card)].name}."
        case _:
            effect = "Go to jail."
    return f"{card.text} {effect}".strip()


def skill_effect(edition: IslandEdition, skill: Skill) -> str:
    numbers = edition.skills
    return {
        "haggler": f"Decorations cost {bells(numbers.haggler)} less",
        "merchant": f"{bells(numbers.merchant)} more for each sale",
        "forager": f"{counted(numbers.forager, 'more chip')} on every island",
        "peddler": f"sell {counted(numbers.peddler, 'more kind')} in each sale",
    }[skill]


def _of_kind(number: int, kind: Kind) -> str:
    return f"{number} {kind}" if kind in ("fruit", "fish") else counted(number, kind)
