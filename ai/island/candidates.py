"""The candidate moves for each decision, and the position that each would leave."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from passgo.ai.island.board_stats import jail_wait
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.position import Position, baskets, without
from passgo.ai.island.style import IslandStyle
from passgo.engine.island import queries
from passgo.engine.island.edition import GO, Kind, Task
from passgo.engine.island.moves import Buy, Fly, Learn, Redeem, Sell, Skip, Stay
from passgo.engine.island.state import HIDDEN, Chip, IslandState
from passgo.engine.moves import Bail, End, Move, Roll

_MOST_HELD_BACK = 4  # chips kept out of a sale


class Candidate(Struct, frozen=True, gc=False):
    move: Move
    position: Position
    slots: tuple[int, ...] = ()  # in the shop: all that it means to buy
    chance: float | None = None  # of winning, if the rest of the game has been played out


def options(forecast: Forecast, seat: int) -> list[Candidate]:
    """The options for the decision that the seat owes, the plainest first."""
    view, position = forecast.view, forecast.positions[seat]
    match view.decision:
        case "roll":
            freed = replace(position, wait=0, bells=position.bells - view.edition.bail)
            return [Candidate(Roll(), position), Candidate(Bail(), freed)]
        case "fly":
            stay = Candidate(Stay(), _after_landing(forecast, position))
            return [*_flights(forecast, position), stay]
        case "sell":
            sales = [
                Candidate(Sell(lot), position.swapped(lot, (), queries.takings(view, seat, lot)))
                for lot in lots(view, seat, queries.sales(view, seat), forecast.style)
            ]
            return [*sales, Candidate(Skip(), position)]
        case "debt":
            return [
                Candidate(Sell(lot), position.swapped(lot, (), queries.total(lot) - view.debt))
                for lot in lots(view, seat, [tuple(position.chips)], forecast.style)
                if position.bells + queries.total(lot) >= view.debt
            ]
        case "skill":
            return [
                Candidate(Learn(skill), replace(position, skill=skill))
                for skill in queries.free_skills(view)
            ]
    return [
        Candidate(Buy(slots[0]) if slots else End(), after, slots)
        for slots, after in baskets(view, position)
    ]


def redemptions(view: IslandState, position: Position) -> Iterator[Candidate]:
    """Each task that the position could finish now."""
    for index, card in enumerate(position.cards):
        if isinstance(card, Task) and sum(card.chips.values()) <= len(position.chips):
            taken = queries.task_chips(view.edition, position.chips, card)
            if len(taken) == sum(card.chips.values()):
                after = position.swapped(taken, (), 0).without_card(index, card.miles)
                yield Candidate(Redeem(index + 1), after)


def lots(
    view: IslandState, seat: int, fullest: Sequence[tuple[Chip, ...]], style: IslandStyle
) -> list[tuple[Chip, ...]]:
    """The sales worth weighing: each of the fullest, less what a task or a Merchant might keep."""
    player = view.players[seat]
    found = list(fullest)
    for sale in fullest:
        for card in player.cards:
            if isinstance(card, Task):
                found.append(without(sale, queries.task_chips(view.edition, sale, card)))
        if style.holds_back and player.skill == "merchant":
            cheapest = sorted(sale, key=lambda chip: chip.value)[:_MOST_HELD_BACK]
            found += [without(sale, cheapest[: kept + 1]) for kept in range(len(cheapest))]
    return [lot for lot in dict.fromkeys(found) if lot]


def _flights(forecast: Forecast, position: Position) -> Iterator[Candidate]:
    view, edition = forecast.view, forecast.view.edition
    for square in queries.destinations(view, position.at):
        home = edition.steps(position.at, square) >= edition.steps(position.at, GO)
        at = GO if home and view.last_lap else square
        if edition.squares[at].kind != "go_to_jail":
            landed = replace(position, at=at, shopping=position.shopping or home)
            yield Candidate(Fly(square), _after_landing(forecast, landed))
        elif forecast.style.detours and view.last_lap:
            yield Candidate(Fly(square), replace(position, at=edition.jail, wait=jail_wait(0)))


def _after_landing(forecast: Forecast, position: Position) -> Position:
    """The position as it stands when the turn reaches the shop, or its end."""
    view, at = forecast.view, position.at
    if at in view.edition.kinds:
        haul, _ = queries.haul(view, position.seat, at)
        position = position.swapped((), [Chip(at, HIDDEN)] * haul, 0)
        if view.markers[at] is None and len(position.islands) < view.edition.markers:
            position = replace(position, islands=[*position.islands, at])
    elif view.edition.squares[at].kind == "chance":
        position = replace(position, bells=max(0, position.bells + forecast.stats.windfall))
    position = _after_sale(forecast, position)
    if position.shopping and position.skill is None:
        return replace(position, skill=max(queries.free_skills(view), key=forecast.economy.perk))
    return position


def _after_sale(forecast: Forecast, position: Position) -> Position:
    """The position after the dearest sale that the Cranny die allows, as it lies."""
    view, kinds = forecast.view, forecast.view.edition.kinds
    values: dict[Kind, float] = defaultdict(float)
    for chip in position.chips:
        values[kinds[chip.pile]] += forecast.stats.value(chip)
    sold: set[Kind] = set()
    for kind in sorted(values, key=values.__getitem__, reverse=True):
        if queries.may_sell_kinds(view, position.seat, sold | {kind}):
            sold.add(kind)
    if not sold:
        return position
    takings = sum(values[kind] for kind in values if kind in sold)
    takings += queries.skill_number(view, position.seat, "merchant")
    chips = [chip for chip in position.chips if kinds[chip.pile] in sold]
    return position.swapped(chips, (), takings)
