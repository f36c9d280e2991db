"""Text for chips, cards, squares and Skills, shared by refusals, the log and the screens."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from passgo.engine.island import queries
from passgo.engine.island.edition import (
    KINDS,
    Advance,
    Bonus,
    ChanceCard,
    Charge,
    Collect,
    Decoration,
    GoToJail,
    IslandEdition,
    Kind,
    Penalty,
    Skill,
    Task,
)
from passgo.engine.island.state import Chip, HeldCard, HiddenTask, IslandState
from passgo.engine.sentences import counted, in_words


def bells(amount: int) -> str:
    return counted(amount, "Bell")


def kinds_list(counts: Mapping[Kind, int]) -> str:
    """As in "2 fruit and 1 fossil"."""
    items = [_of_kind(counts[kind], kind) for kind in KINDS if counts.get(kind)]
    return in_words(items) or "nothing"


def chips_list(edition: IslandEdition, chips: Iterable[Chip]) -> str:
    return kinds_list(queries.count_kinds(edition, chips))


def finds(edition: IslandEdition, at: int, count: int) -> str:
    """Chips from one island by their own name, as in "2 plums", or else by their kind."""
    names = edition.squares[at].finds
    if not names:
        return _of_kind(count, edition.kinds[at])
    return f"{count} {names[0] if count == 1 else names[-1]}"


def gathered(edition: IslandEdition, at: int, count: int) -> str:
    """As in "picked 2 plums"."""
    verbs = {"fruit": "picked", "fish": "caught", "bug": "netted", "fossil": "dug up"}
    return f"{verbs[edition.kinds[at]]} {finds(edition, at, count)}"


def decoration_name(decoration: Decoration) -> str:
    return decoration.name or "Decoration"


def card_name(card: HeldCard) -> str:
    return "Secret task" if isinstance(card, HiddenTask) else card.name or type(card).__name__


def card_terms(card: HeldCard) -> str:
    match card:
        case Task():
            return f"{kinds_list(card.chips)} for {counted(card.miles, 'Mile')}"
        case Bonus():
            return f"{bells(card.bells)} for {counted(card.miles, 'Mile')}"
        case Penalty():
            return f"pay {bells(card.bells)} or lose {counted(card.miles, 'Mile')}"
    return "face down"


def chance_effect(edition: IslandEdition, card: ChanceCard) -> str:
    match card:
        case Collect():
            return f"Collect {bells(card.amount)}."
        case Charge():
            return f"Pay {bells(card.amount)}."
        case Advance():
            return f"Advance to {edition.squares[edition.target(card)].name}."
        case GoToJail():
            return "Go to jail."
    assert_never(card)


def square_effect(view: IslandState, at: int) -> str:
    """What a square other than an island does."""
    flight = "island" if view.rules.island_flights else "square"
    return {
        "go": "Stop here, shop and finish." if view.last_lap else "Reach or pass it to shop.",
        "chance": f"Draw a {view.edition.name_of('chance')} card and obey it.",
        "miles": "Draw a Miles card and keep it.",
        "dodo": f"Fly to any {flight} before the next {view.edition.squares[at].name}, or stay.",
        "jail": f"Just visiting. Bail is {bells(view.edition.bail)}.",
        "go_to_jail": "Go to jail, with no sale or shop this turn.",
    }.get(view.edition.squares[at].kind, "Nothing happens here.")


def value_range(edition: IslandEdition, at: int) -> str:
    least, most = min(edition.pile(at)), max(edition.pile(at))
    return bells(most) if least == most else f"{least} to {bells(most)}"


def sale_terms(view: IslandState, seat: int) -> str:
    """What the Cranny die lets this player sell."""
    more = queries.skill_number(view, seat, "peddler")
    if view.cranny == "wild":
        return f"any {counted(more + 1, 'kind')}"
    return f"{view.cranny} and {counted(more, 'other kind')}" if more else str(view.cranny)


def tie_break(view: IslandState) -> str:
    """What decided a finished game that was level on Miles, if it was."""
    winner = view.players[view.winners[0]]
    losers = [view.players[seat] for seat in view.seats_in() if seat not in view.winners]
    level = [loser for loser in losers if queries.miles(loser) == queries.miles(winner)]
    if any(loser.bells == winner.bells for loser in level):
        return "Chips broke the tie."
    return "Bells broke the tie." if level else ""


def skill_brief(edition: IslandEdition, skill: Skill) -> str:
    numbers = edition.skills
    return {
        "haggler": f"{numbers.haggler} off in the shop",
        "merchant": f"+{bells(numbers.merchant)} a sale",
        "forager": f"+{counted(numbers.forager, 'chip')} an island",
        "peddler": f"+{counted(numbers.peddler, 'kind')} a sale",
    }[skill]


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
