"""How each set of a classic edition plays."""

from collections.abc import Iterator, Sequence

from passgo.ai.arena.edition_survey import (
    PLAYERS,
    Figure,
    GameRecord,
    Section,
    Sections,
    Surveyor,
    landings_a_turn,
    share_of,
)
from passgo.engine.classic.edition import Edition
from passgo.engine.classic.events import Bought, Traded
from passgo.engine.classic.state import State
from passgo.engine.events import Event

_HOUSES = 3  # on each street, for the payback
_USUAL_ROLL = 7
_PAYBACK_RATIO = 2  # beyond the reference's quickest and slowest sets
_WINS_TOO_OFTEN, _WINS_TOO_SELDOM = 0.6, 0.1


class ClassicSurveyor(Surveyor):
    reference = "us"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._first_owners: dict[str, int] = {}

    def note(self, state: State, event: Event) -> None:
        """Sets taken from a bankrupt are left out, since whoever takes them is winning anyway."""
        if isinstance(event, Bought):
            deeds: tuple[int, ...] = (event.square,)
        elif isinstance(event, Traded):
            deeds = event.give.deeds + event.take.deeds
        else:
            return
        for deed in deeds:
            if (owner := state.owners[deed]) is not None and state.owns_set(owner, deed):
                self._first_owners.setdefault(state.edition.set_name(deed), owner)

    def details(self, state: State) -> dict[str, int]:
        return self._first_owners

    @staticmethod
    def sections(edition: Edition, records: Sequence[GameRecord], turns: int) -> Sections:
        odds = landings_a_turn(records, turns)
        landings, payback, wins = {}, {}, {}
        for key, squares in edition.sets.items():
            name = edition.name_of(key)
            landings[key] = Figure(name, 100 * sum(odds[at] for at in squares))
            payback[key] = Figure(name, _payback(edition, squares, odds))
            wins[key] = share_of(
                name, [r.won(r.details[key]) for r in records if r.winners and key in r.details]
            )
        return {
            "landings": Section("Landings in 100 turns", "number", landings),
            "payback": Section(f"Rounds to pay back, with {_HOUSES} houses", "number", payback),
            "wins": Section("Wins for the first to finish it", "share", wins),
        }

    @staticmethod
    def findings(sections: Sections, reference: Sections) -> Iterator[str]:
        usual = [each.value for each in reference["payback"].figures.values() if each.value]
        paybacks = sections["payback"].figures.values()
        quickest, slowest = min(usual, default=0), max(usual, default=float("inf"))
        if quick := [f.label for f in paybacks if f.value and f.value < quickest / _PAYBACK_RATIO]:
            yield f"Rents are high for the cost on {', '.join(quick)}: see the payback."
        if slow := [f.label for f in paybacks if f.value and f.value > slowest * _PAYBACK_RATIO]:
            yield f"Rents are low for the cost on {', '.join(slow)}: see the payback."
        for wins in sections["wins"].figures.values():
            if wins.is_above(_WINS_TOO_OFTEN):
                yield f"{wins.label} decides games: the first to finish it wins {wins.value:.0%}."
            elif wins.is_below(_WINS_TOO_SELDOM):
                yield f"{wins.label} is a trap: the first to finish it wins {wins.value:.0%}."


def _payback(edition: Edition, squares: Sequence[int], odds: Sequence[float]) -> float | None:
    """The rounds in which the rivals' rent repays a whole set and its houses."""
    cost = rent = 0.0
    for at in squares:
        square = edition.squares[at]
        cost += square.price + _HOUSES * edition.building_cost[at]
        due = square.rent[_HOUSES if square.color else len(squares) - 1]
        rent += odds[at] * due * (_USUAL_ROLL if square.kind == "utility" else 1)
    return cost / (rent * (PLAYERS - 1)) if rent else None


SURVEYOR = ClassicSurveyor
