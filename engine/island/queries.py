"""Read-only queries on an island position, for the rules, bots and screens."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from passgo.engine.island.edition import (
    GO,
    JAIL_TRIES,
    KINDS,
    SKILLS,
    Decoration,
    IslandEdition,
    Kind,
    Penalty,
    Skill,
    Task,
)
from passgo.engine.island.state import HIDDEN, Chip, HeldCard, HiddenTask, IslandPlayer, IslandState
from passgo.engine.rng import NUMBER_DIE


def total(chips: Iterable[Chip]) -> int:
    """The chips' face value. Only their holder's view has it."""
    return sum(chip.value for chip in chips)


def by_kind(edition: IslandEdition, chips: Iterable[Chip]) -> dict[Kind, list[Chip]]:
    held: dict[Kind, list[Chip]] = {kind: [] for kind in KINDS}
    for chip in chips:
        held[edition.kinds[chip.pile]].append(chip)
    return held


def face_up(chips: Iterable[Chip]) -> bool:
    return all(chip.value != HIDDEN for chip in chips)


def count_kinds(edition: IslandEdition, chips: Iterable[Chip]) -> Counter[Kind]:
    return Counter(edition.kinds[chip.pile] for chip in chips)


def skill_number(view: IslandState, seat: int, skill: Skill) -> int:
    """What the Skill is worth to this player: 0 unless it is theirs."""
    return getattr(view.edition.skills, skill) if view.players[seat].skill == skill else 0


def free_skills(view: IslandState) -> list[Skill]:
    taken = {player.skill for player in view.players}
    return [skill for skill in SKILLS if skill not in taken]


def islands_of(view: IslandState, seat: int) -> list[int]:
    return [at for at, discoverer in enumerate(view.markers) if discoverer == seat]


def markers_left(view: IslandState, seat: int) -> int:
    return view.edition.markers - view.markers.count(seat)


def haul(view: IslandState, seat: int, at: int) -> tuple[int, int]:
    """How many chips landing on this island gives the visitor, and its discoverer if another."""
    discoverer, height = view.markers[at], len(view.piles[at])
    first = min(height, 2 if discoverer == seat else 1)
    share = 0 if discoverer in (None, seat) else min(height - first, 1)
    return first + min(height - first - share, skill_number(view, seat, "forager")), share


def on_last_try(player: IslandPlayer) -> bool:
    """Whether a jailed player's next roll frees them, whatever it shows."""
    return player.tries + 1 >= JAIL_TRIES


def next_roll(view: IslandState, seat: int) -> dict[int, float]:
    """The chance that the player's next roll takes them to each square, if they pay no bail."""
    player, size = view.players[seat], len(view.edition.squares)
    if player.out or player.finished or view.over:
        return {}
    face = 1 / len(NUMBER_DIE)
    moves = face if player.jailed and not on_last_try(player) else 1
    ends = (player.at + number for number in NUMBER_DIE)
    ways = Counter(GO if view.last_lap and end >= size else end % size for end in ends)
    return {at: moves * face * count for at, count in ways.items()}


def destinations(view: IslandState, at: int) -> Sequence[int]:
    """Where a player on this Dodo Airlines may fly, nearest first."""
    squares = view.edition.flights[at]
    if view.rules.island_flights:
        return [square for square in squares if square in view.edition.kinds]
    return squares


def may_sell_kinds(view: IslandState, seat: int, kinds: set[Kind]) -> bool:
    """Whether the current Cranny die allows one sale to hold all these kinds."""
    of_choice = skill_number(view, seat, "peddler") + (view.cranny == "wild")
    return len(kinds - {view.cranny}) <= of_choice


def saleable(view: IslandState, seat: int) -> dict[Kind, list[Chip]]:
    """The chips that could go into a sale, by kind: in a debt, all of them."""
    return {
        kind: chips
        for kind, chips in by_kind(view.edition, view.players[seat].chips).items()
        if chips and (view.decision == "debt" or may_sell_kinds(view, seat, {kind}))
    }


def sales(view: IslandState, seat: int) -> list[tuple[Chip, ...]]:
    """Each fullest sale that the Cranny die allows, the dearest first."""
    chips, kinds = view.players[seat].chips, view.edition.kinds
    held = {kinds[chip.pile] for chip in chips}
    ordered = [kind for kind in KINDS if kind in held]
    for size in range(len(ordered), 0, -1):
        found = [
            tuple(chip for chip in chips if kinds[chip.pile] in chosen)
            for chosen in combinations(ordered, size)
            if may_sell_kinds(view, seat, set(chosen))
        ]
        if found:
            return sorted(found, key=total, reverse=True)
    return []


def takings(view: IslandState, seat: int, chips: Iterable[Chip]) -> int:
    """What selling these chips now would bring."""
    extra = skill_number(view, seat, "merchant") if view.decision == "sell" else 0
    return total(chips) + extra


def price(view: IslandState, seat: int, decoration: Decoration) -> int:
    off = skill_number(view, seat, "haggler")
    return max(1, decoration.cost - off) if off else decoration.cost


def task_chips(edition: IslandEdition, chips: Iterable[Chip], task: Task) -> list[Chip]:
    """The chips that the task would take, cheapest first: too few, if it cannot be done yet."""
    wanted = Counter(task.chips)
    taken = []
    for chip in sorted(chips, key=lambda chip: (chip.value, chip.pile)):
        kind = edition.kinds[chip.pile]
        if wanted[kind]:
            wanted[kind] -= 1
            taken.append(chip)
    return taken


def task_lacks(edition: IslandEdition, chips: Iterable[Chip], task: Task) -> Counter[Kind]:
    return Counter(task.chips) - count_kinds(edition, chips)


def progress(view: IslandState, seat: int, card: HeldCard) -> tuple[int, int]:
    """How much of what the card takes the player has, and how much it takes."""
    player = view.players[seat]
    if isinstance(card, HiddenTask):
        return 0, 1
    if isinstance(card, Task):
        return len(task_chips(view.edition, player.chips, card)), sum(card.chips.values())
    return min(player.bells, card.bells), card.bells


def is_ready(view: IslandState, seat: int, card: HeldCard) -> bool:
    has, takes = progress(view, seat, card)
    return has == takes


def spare_chips(view: IslandState, seat: int, sale: Sequence[Chip]) -> tuple[Chip, ...]:
    """The sale, less the cheapest chips that the player's tasks could not do without."""
    player = view.players[seat]
    tasks = [Counter(card.chips) for card in player.cards if isinstance(card, Task)]
    kept = count_kinds(view.edition, player.chips) - count_kinds(view.edition, sale)
    needs = Task(chips=sum(tasks, Counter[Kind]()) - kept, miles=0)
    return tuple((Counter(sale) - Counter(task_chips(view.edition, sale, needs))).elements())


def traded_chips(player: IslandPlayer, piles: Iterable[int]) -> list[Chip]:
    """The chips that naming these piles hands over: the cheapest of each, as far as held."""
    wanted = Counter(piles)
    handed = []
    for chip in player.chips:
        if wanted[chip.pile]:
            wanted[chip.pile] -= 1
            handed.append(chip)
    return handed


def score_parts(player: IslandPlayer) -> tuple[int, int, int]:
    """Miles from Decorations, from redeemed tasks and bonuses, and lost to unpaid penalties."""
    return (
        sum(decoration.miles for decoration in player.decorations),
        sum(card.miles for card in player.redeemed if not isinstance(card, Penalty)),
        sum(card.miles for card in player.cards if isinstance(card, Penalty)),
    )


def miles(player: IslandPlayer) -> int:
    """The player's score if the game ended now."""
    decorations, cards, penalties = score_parts(player)
    return 0 if player.out else decorations + cards - penalties
