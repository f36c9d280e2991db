"""The ways to answer each decision, and the hand that each would leave."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from passgo.ai.island.board_stats import jail_wait
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.hand import Hand, baskets
from passgo.engine.island import queries
from passgo.engine.island.edition import GO, Kind, Task
from passgo.engine.island.moves import Buy, Fly, Learn, Redeem, Sell, Skip, Stay
from passgo.engine.island.state import HIDDEN, Chip, IslandState
from passgo.engine.moves import Bail, End, Move, Roll

_MOST_HELD_BACK = 4  # chips kept out of a sale


class Option(Struct, frozen=True, gc=False):
    move: Move
    hand: Hand
    slots: tuple[int, ...] = ()  # in the shop: all that it means to buy
    chance: float | None = None  # of winning, if the rest of the game has been played out


def options(forecast: Forecast, seat: int) -> list[Option]:
    """The options for the decision that the seat owes, the plainest first."""
    view, hand = forecast.view, forecast.hands[seat]
    match view.decision:
        case "roll":
            freed = replace(hand, wait=0, bells=hand.bells - view.edition.bail)
            return [Option(Roll(), hand), Option(Bail(), freed)]
        case "fly":
            return [*_flights(forecast, hand), Option(Stay(), _after_landing(forecast, hand))]
        case "sell":
            sales = [
                Option(Sell(lot), hand.swapped(lot, (), queries.takings(view, seat, lot)))
                for lot in lots(view, seat, queries.sales(view, seat), forecast.style.rations > 0)
            ]
            return [*sales, Option(Skip(), hand)]
        case "debt":
            return [
                Option(Sell(lot), hand.swapped(lot, (), queries.total(lot) - view.debt))
                for lot in lots(view, seat, [tuple(hand.chips)], forecast.style.rations > 0)
                if hand.bells + queries.total(lot) >= view.debt
            ]
        case "skill":
            return [
                Option(Learn(skill), replace(hand, skill=skill))
                for skill in queries.free_skills(view)
            ]
    return [
        Option(Buy(slots[0]) if slots else End(), after, slots)
        for slots, after in baskets(view, hand)
    ]


def redemptions(view: IslandState, hand: Hand) -> Iterator[Option]:
    """Each task that the hand could finish now."""
    for index, card in enumerate(hand.cards):
        if isinstance(card, Task) and sum(card.chips.values()) <= len(hand.chips):
            taken = queries.task_chips(view.edition, hand.chips, card)
            if len(taken) == sum(card.chips.values()):
                after = hand.swapped(taken, (), 0).without_card(index, card.miles)
                yield Option(Redeem(index + 1), after)


def lots(
    view: IslandState, seat: int, fullest: Sequence[tuple[Chip, ...]], rationing: bool
) -> list[tuple[Chip, ...]]:
    """The sales worth weighing: each of the fullest, less what a task or a Merchant might keep."""
    player = view.players[seat]
    found = list(fullest)
    for sale in fullest:
        for card in player.cards:
            if isinstance(card, Task):
                found.append(_without(sale, queries.task_chips(view.edition, sale, card)))
        if rationing and player.skill == "merchant":
            cheapest = sorted(sale, key=lambda chip: chip.value)[:_MOST_HELD_BACK]
            found += [_without(sale, cheapest[: kept + 1]) for kept in range(len(cheapest))]
    return [lot for lot in dict.fromkeys(found) if lot]


def _without(chips: Sequence[Chip], kept: Sequence[Chip]) -> tuple[Chip, ...]:
    left = list(chips)
    for chip in kept:
        left.remove(chip)
    return tuple(left)


def _flights(forecast: Forecast, hand: Hand) -> Iterator[Option]:
    view, edition = forecast.view, forecast.view.edition
    for square in queries.destinations(view, hand.at):
        home = edition.steps(hand.at, square) >= edition.steps(hand.at, GO)
        at = GO if home and view.last_lap else square
        if edition.squares[at].kind != "go_to_jail":
            landed = replace(hand, at=at, shopping=hand.shopping or home)
            yield Option(Fly(square), _after_landing(forecast, landed))
        elif forecast.style.detours and view.last_lap:
            yield Option(Fly(square), replace(hand, at=edition.jail, wait=jail_wait(0)))


def _after_landing(forecast: Forecast, hand: Hand) -> Hand:
    """The hand as it stands when the turn reaches the shop, or its end."""
    view, at = forecast.view, hand.at
    if at in view.edition.kinds:
        hand = hand.swapped((), [Chip(at, HIDDEN)] * queries.haul(view, hand.seat, at)[0], 0)
        if view.markers[at] is None and len(hand.islands) < view.edition.markers:
            hand = replace(hand, islands=[*hand.islands, at])
    elif view.edition.squares[at].kind == "chance":
        hand = replace(hand, bells=max(0, hand.bells + forecast.chart.windfall))
    hand = _after_sale(forecast, hand)
    if hand.shopping and hand.skill is None:
        return replace(hand, skill=max(queries.free_skills(view), key=forecast.economy.perk))
    return hand


def _after_sale(forecast: Forecast, hand: Hand) -> Hand:
    """The hand after the dearest sale that the Cranny die allows, as it lies."""
    view, usual = forecast.view, forecast.chart.usual
    kinds = view.edition.kinds
    values: dict[Kind, float] = {}
    for at, value in hand.chips:
        values[kinds[at]] = values.get(kinds[at], 0) + (usual[at] if value == HIDDEN else value)
    sold: set[Kind] = set()
    for kind in sorted(values, key=values.__getitem__, reverse=True):
        if queries.may_sell_kinds(view, hand.seat, sold | {kind}):
            sold.add(kind)
    if not sold:
        return hand
    takings = sum(values[kind] for kind in values if kind in sold)
    takings += queries.skill_number(view, hand.seat, "merchant")
    return hand.swapped([chip for chip in hand.chips if kinds[chip.pile] in sold], (), takings)
