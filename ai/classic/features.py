"""The features from which the network scores each player.

None names a square or a colour, and money is measured against the board's prices, so they serve
any board. tests/bench/fit_classic/scoring.h computes the same ones for fitting.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from passgo.ai.classic.board_stats import BoardStats
from passgo.ai.classic.holdings import Holding, Ownership, group_rents
from passgo.ai.classic.network import ONE, Network
from passgo.engine.classic.state import State

# The rent that a player's unfinished sets could bring, by what stands in the way.
(
    _LACKS_ONE,  # which the bank has
    _LACKS_MORE,  # all of which the bank has
    _CONTESTED,  # the bank has some, and a rival has some
    _SCATTERED,  # among several rivals
    _MOSTLY_MINE,  # one rival has the rest
    _MOSTLY_THEIRS,
    _MOSTLY_MINE_IF_WILLING,  # those two again, weighed by that rival's willingness to trade
    _MOSTLY_THEIRS_IF_WILLING,
    _TOP_RENT_IF_WILLING,
    _BEST_SWAP,  # of two sets with one rival
) = range(10)
# Where each further kind of feature starts.
_HOLDING, _SEAT, _TABLE, _RIVALS, MONEY, COUNT = 10, 17, 20, 24, 27, 35

_USUAL_HOUSES = 32
_LEAD_POWER = 4  # steep, since a small lead in rent decides a long game with no trades


class EncodedSeat(NamedTuple):
    """One player's deeds, with what they add to the network's first layer."""

    seat: int
    holding: Holding
    sums: int


class NetworkScorer:
    """Scores the players of one position, with any deeds and cash in place of their own."""

    def __init__(
        self,
        network: Network,
        ownership: Ownership,
        view: State,
        willingness: Sequence[float],
    ) -> None:
        self._network, self._ownership, self._willingness = network, ownership, willingness
        self._seats, self._unit = view.seats_in(), ownership.board.unit
        self._turn = view.turn
        self._houses = min(view.houses / _USUAL_HOUSES, 1) if view.rules.building_limit else 1

    def encode(self, owned: Sequence[int]) -> list[EncodedSeat]:
        """For each seat in the game, all that does not depend on cash."""
        ownership, network, unit = self._ownership, self._network, self._unit
        board, willingness = ownership.board, self._willingness
        free = board.deeds - sum(owned)
        prospects = _prospects(board, owned, willingness)
        holdings = [ownership.holding(owned[seat]) for seat in self._seats]
        tops = sum([holding.build_plan.top_rent for holding in holdings])
        tradable = [p[_MOSTLY_MINE_IF_WILLING] + p[_MOSTLY_THEIRS_IF_WILLING] for p in prospects]
        all_tradable, half = sum(tradable), 60 * unit
        table = _table_sums(network, board, len(holdings), free.bit_count(), self._houses)
        earnings = [(h.loose_rent + h.build_plan.top_rent + unit) ** _LEAD_POWER for h in holdings]
        *_, second, highest = sorted(earnings)
        willing, others = sum([willingness[seat] for seat in self._seats]), len(holdings) - 1
        encoded = []
        for seat, holding, earning in zip(self._seats, holdings, earnings, strict=True):
            rival_tops = tops - holding.build_plan.top_rent
            rival_tradable = all_tradable - tradable[seat]
            rivals = (
                int(ONE * rival_tops / (rival_tops + 200 * unit)),
                int(ONE * rival_tradable / (rival_tradable + 150 * unit)),
                int(ONE * earning / (earning + (second if earning == highest else highest))),
            )
            sums = table + network.weigh(_RIVALS, rivals)
            own = willingness[seat]
            sums += _seat_sums(network, own, (willing - own) / others, seat == self._turn)
            sums += _holding_sums(network, holding, unit)
            sums += _prospect_sums(network, half, *prospects[seat])
            encoded.append(EncodedSeat(seat, holding, sums))
        return encoded

    def holdings(self, encoded: list[EncodedSeat]) -> dict[int, Holding]:
        return {seat: holding for seat, holding, _ in encoded}

    def odds(self, encoded: list[EncodedSeat], cash: Sequence[float]) -> list[float]:
        network, unit = self._network, self._unit
        half, rows, reaches, wealths = 60 * unit, [], [], 0
        for seat, holding, _ in encoded:
            plan, money = holding.build_plan, cash[seat] + holding.spare
            funds, means = max(money, 0), max(money + plan.raisable, 0)
            wealth = int(ONE * means / (means + 3000 * unit))
            row, reach = [int(ONE * funds / (funds + 500 * unit)), wealth, 0, 0, 0], 0.0
            if plan.top_rent:
                # The rent that its money can build now, after a good lap and after a bad one.
                reach = plan.rent_with(money - 150 * unit)
                good, bad = plan.rent_with(money + 450 * unit), plan.rent_with(money - 650 * unit)
                row[2:] = [int(ONE * rent / (rent + half)) for rent in (reach, good, bad)]
            rows.append(row)
            reaches.append(reach)
            wealths += wealth
        *_, second, highest = sorted(reaches)
        total, odds = sum(reaches), [0.0] * len(cash)
        for (seat, _, sums), row, reach in zip(encoded, rows, reaches, strict=True):
            rents, worst = total - reach, second if reach == highest else highest
            row += (
                int(ONE * rents / (rents + 100 * unit)),
                int(ONE * worst / (worst + half)),
                (wealths - row[1]) // (len(rows) - 1),
            )
            odds[seat] = exp(network.output(sums + network.weigh(MONEY, row)))
        return odds


def _squash(amount: float, half: float) -> int:
    """From 0 towards `ONE`, which it is halfway to at `half`."""
    return int(ONE * amount / (amount + half))


@lru_cache(maxsize=256)
def _table_sums(network: Network, board: BoardStats, players: int, free: int, houses: float) -> int:
    shares = 2 / players, free / board.deeds.bit_count(), houses
    income = _squash(max(board.income, 0), 40 * board.unit)
    return network.weigh(_TABLE, [*(int(ONE * share) for share in shares), income])


@lru_cache(maxsize=256)
def _seat_sums(network: Network, willingness: float, rivals: float, to_move: bool) -> int:
    return network.weigh(_SEAT, (int(ONE * willingness), int(ONE * rivals), ONE * to_move))


@lru_cache(maxsize=512)
def _holding_sums(network: Network, holding: Holding, unit: float) -> int:
    plan = holding.build_plan
    amounts = (
        (holding.loose_rent, 15),
        (holding.pledged, 500),
        (holding.full_rent, 15),
        (plan.rent, 60),
        (plan.top_rent, 100),
        (plan.raisable, 1500),
        (plan.room, 2000),
    )
    return network.weigh(_HOLDING, [int(ONE * x / (x + half * unit)) for x, half in amounts])


@lru_cache(maxsize=512)
def _prospect_sums(network: Network, half: float, *prospects: float) -> int:
    return network.weigh(0, [int(ONE * rent / (rent + half)) if rent else 0 for rent in prospects])


def _prospects(
    board: BoardStats, owned: Sequence[int], willingness: Sequence[float]
) -> list[list[float]]:
    prospects = [[0.0] * _HOLDING for _ in owned]
    shared: dict[tuple[int, int], list[float]] = {}  # by a seat and a rival
    for mask in board.set_masks:
        for seat, kind, usual, top, rival in _part_owners(board, mask, *map(mask.__and__, owned)):
            mine = prospects[seat]
            mine[kind] += usual
            if rival is not None:
                willing = willingness[rival]
                mine[kind + 2] += usual * willing
                mine[_TOP_RENT_IF_WILLING] += top * willing / 2
                shared.setdefault((seat, rival), []).append(usual * willing)
    for (seat, _), found in shared.items():
        if len(found) > 1:
            prospects[seat][_BEST_SWAP] = max(prospects[seat][_BEST_SWAP], sum(found) / len(found))
    return prospects


@lru_cache(maxsize=2048)
def _part_owners(
    board: BoardStats, mask: int, *held: int
) -> list[tuple[int, int, float, float, int | None]]:
    """For each holder of part of a set: their seat, the feature that it counts towards, its
    rents, and the rival who has all the rest."""
    group = board.group_at[mask.bit_length() - 1]
    (usual, top), size, free = group_rents(board, group), len(group.squares), mask - sum(held)
    owners = []
    for seat, deeds in enumerate(held):
        count, share, rival = deeds.bit_count(), 1.0, None
        if count in (0, size):
            continue
        if deeds | free == mask:
            kind = _LACKS_ONE if count == size - 1 else _LACKS_MORE
        elif free:
            kind, share = _CONTESTED, count / size
        elif mask - deeds in held:
            rival = held.index(mask - deeds)
            kind = _MOSTLY_THEIRS if 2 * count < size else _MOSTLY_MINE
        else:
            kind = _SCATTERED
        owners.append((seat, kind, usual * share, top, rival))
    return owners
