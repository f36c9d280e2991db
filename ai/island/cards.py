"""What Miles cards are worth: exactly once shopping is over, and roughly until then."""

from collections.abc import Sequence
from functools import partial

from passgo.ai.island.board_stats import LapStats
from passgo.ai.island.position import Position
from passgo.ai.island.style import IslandStyle
from passgo.engine.island import queries
from passgo.engine.island.edition import KINDS, Task
from passgo.engine.island.state import Chip, HiddenTask

_MOST_PLANS = 64  # kept while searching, so that a huge hand of cards stays quick
_TASKS_DONE = 0.3  # the share of open tasks that are redeemed by the end
# Its Miles, what it leaves (chips of each kind, then Bells), and its cards.
_Plan = tuple[int, list[float], tuple[int, ...]]


def settlement(stats: LapStats, position: Position) -> tuple[int, tuple[int, ...]]:
    """The most Miles that redeeming could add now, and the cards to redeem, counted from 0."""
    held = queries.count_kinds(stats.edition, position.chips)
    plans: list[_Plan] = [(0, [*(held[kind] for kind in KINDS), position.bells], ())]
    for index, card in enumerate(position.cards):
        if isinstance(card, HiddenTask):
            continue
        if isinstance(card, Task):
            needs = [*(card.chips.get(kind, 0) for kind in KINDS), 0]
        else:
            needs = [0] * len(KINDS) + [card.bells]
        for miles, means, cards in plans[:]:
            left = [have - need for have, need in zip(means, needs, strict=True)]
            if min(left) >= 0:
                plans.append((miles + card.miles, left, (*cards, index)))
        if len(plans) > _MOST_PLANS:
            plans = sorted(plans, key=lambda plan: plan[0])[-_MOST_PLANS:]
    miles, _, cards = max(plans, key=lambda plan: (plan[0], plan[1][-1]))
    return miles, cards


def at_the_end(stats: LapStats, position: Position) -> float:
    """The Miles still to come from the cards of a player who will not shop again."""
    miles: float = settlement(stats, position)[0]
    if stats.tasks and (hidden := sum(isinstance(card, HiddenTask) for card in position.cards)):
        lacks = partial(queries.task_lacks, stats.edition, position.chips)
        within_reach = sum(task.miles for task in stats.tasks if not lacks(task))
        miles += hidden * within_reach / len(stats.tasks)
    return miles


def in_brief(stats: LapStats, position: Position) -> tuple[float, int, int]:
    """The Miles to expect from its tasks, the Miles in its other cards, and the Bells they take."""
    others = [card for card in position.cards if not isinstance(card, Task | HiddenTask)]
    usual_task = sum(task.miles for task in stats.tasks) / max(1, len(stats.tasks))
    return (
        (len(position.cards) - len(others)) * usual_task * _TASKS_DONE,
        sum(card.miles for card in others),
        sum(card.bells for card in others),
    )


def on_the_way(
    stats: LapStats, style: IslandStyle, position: Position, bell: float, selling: float
) -> float:
    """The Miles to expect from the cards, beyond what their price would buy in the shop.

    A Bell is worth `bell` Miles there, and a chip has the chance `selling` of being sold.
    """
    worth = 0.0
    for card in position.cards:
        if isinstance(card, Task):
            lacking, price = _progress(stats, position.chips, card)
            worth += max(0, card.miles - price * selling * bell) * style.tasks ** (lacking + 1)
        elif not isinstance(card, HiddenTask):
            worth += max(0, card.miles - card.bells * bell * style.cards)
    return worth


def _progress(stats: LapStats, chips: Sequence[Chip], task: Task) -> tuple[int, float]:
    """How many chips the task lacks, and the value of those that it would take."""
    lacking, price, kinds = 0, 0.0, stats.edition.kinds
    for kind, count in task.chips.items():
        values = sorted(stats.value(chip) for chip in chips if kinds[chip.pile] == kind)[:count]
        lacking += count - len(values)
        price += sum(values)
    return lacking, price
