"""How the sides and Skills of an island edition play, and whether Bells stay scarce."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from passgo.ai.arena.edition_survey import (
    Figure,
    GameRecord,
    Section,
    Sections,
    Surveyor,
    landings_a_turn,
    share_of,
)
from passgo.engine.events import Event
from passgo.engine.island.edition import SKILLS, IslandEdition, Skill
from passgo.engine.island.events import Gathered
from passgo.engine.island.state import IslandState

_WINS_TOO_OFTEN, _WINS_TOO_SELDOM = 0.4, 0.1  # for a Skill
_SIDE_DECIDES = 0.5
_TOO_MANY_RICH = 0.25


class _Details(NamedTuple):
    skills: list[Skill | None]  # by seat
    bells: list[int]  # by seat, at the end
    gathered: Counter[str]  # by side: the values of the chips taken
    discoverers: dict[str, int]  # by side: who marked most of it, unless that is a tie


class IslandSurveyor(Surveyor):
    reference = "island"

    def __init__(self, state: IslandState) -> None:
        super().__init__(state)
        self._gathered: Counter[str] = Counter()

    def note(self, state: IslandState, event: Event) -> None:
        if isinstance(event, Gathered):
            side = state.edition.squares[event.square].side
            self._gathered[side] += sum(chip.value for chip in event.chips)

    def details(self, state: IslandState) -> _Details:
        discoverers = {}
        for side, squares in _sides(state.edition).items():
            marks = Counter(seat for at in squares if (seat := state.markers[at]) is not None)
            if len(most := [seat for seat in marks if marks[seat] == max(marks.values())]) == 1:
                discoverers[side] = most[0]
        skills, bells = [p.skill for p in state.players], [p.bells for p in state.players]
        return _Details(skills, bells, self._gathered, discoverers)

    @staticmethod
    def sections(edition: IslandEdition, records: Sequence[GameRecord], turns: int) -> Sections:
        odds, ended = landings_a_turn(records, turns), [r for r in records if r.winners]
        landings, income, wins = {}, {}, {}
        for side, squares in _sides(edition).items():
            name = side.replace("_", " ").capitalize()
            landings[side] = Figure(name, 100 * sum(odds[at] for at in squares))
            income[side] = Figure(
                name, sum(r.details.gathered[side] for r in records) / len(records)
            )
            firsts = [(r, r.details.discoverers.get(side)) for r in ended]
            wins[side] = share_of(name, [r.won(seat) for r, seat in firsts if seat is not None])
        skills = {
            str(skill): share_of(
                edition.name_of(skill),
                [r.won(r.details.skills.index(skill)) for r in ended if skill in r.details.skills],
            )
            for skill in SKILLS
        }
        dearest = max(card.cost for card in edition.decorations)
        rich = [bells >= dearest for record in ended for bells in record.details.bells]
        unspent = {"rich": share_of(f"{edition.numbers.write(dearest)} or more", rich)}
        return {
            "landings": Section("Landings in 100 turns", "number", landings),
            "income": Section("Bells' worth gathered in a game", "number", income),
            "wins": Section("Wins for its chief discoverer", "share", wins),
            "skills": Section("Wins by Skill", "share", skills),
            "unspent": Section("Players left with Bells unspent", "share", unspent),
        }

    @staticmethod
    def findings(sections: Sections, reference: Sections) -> Iterator[str]:
        for side in sections["wins"].figures.values():
            if side.is_above(_SIDE_DECIDES):
                yield f"{side.label} decides games: its chief discoverer wins {side.value:.0%}."
        for skill in sections["skills"].figures.values():
            if skill.is_above(_WINS_TOO_OFTEN):
                yield f"{skill.label} dominates: its holder wins {skill.value:.0%} of games."
            elif skill.is_below(_WINS_TOO_SELDOM):
                yield f"{skill.label} is weak: its holder wins {skill.value:.0%} of games."
        if (rich := sections["unspent"].figures["rich"]).is_above(_TOO_MANY_RICH):
            yield f"Bells are not scarce: {rich.value:.0%} of players end with {rich.label}."


def _sides(edition: IslandEdition) -> dict[str, list[int]]:
    sides: dict[str, list[int]] = {}
    for at in edition.kinds:
        sides.setdefault(edition.squares[at].side, []).append(at)
    return sides


SURVEYOR = IslandSurveyor
