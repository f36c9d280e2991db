"""A level's weights. config/bots/classic.toml says what each one means."""

from functools import cache

import msgspec
from msgspec import Struct

from passgo.ai.levels import Weights, weights_of


class Style(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # The valuation.
    network: float
    horizon: float
    spending: float
    growth: float
    set_credit: float
    most_idle: float
    part_set: float
    near_set: float
    full_group: float
    fade: float
    ruin: float
    sharpness: float
    trading_odds: float
    per_set: float
    per_round: float
    per_refusal: float

    # Buying and building.
    reserve: float
    caution: float
    leverage: float
    timing: float
    hoards: float
    appraises: float
    bid_share: float
    bid_cap: float
    jail_liking: float

    # Answering offers.
    margin: float
    large_trade: float
    least_share: float
    asking_share: float
    wariness: float
    concession: float
    patience: float

    # Making them.
    effort: float
    rest: float
    least_cash: float
    speculates: float
    extra_groups: float
    offered_share: float
    lowballs: float
    least_chance: float
    urgency: float
    persistence: float
    learns: float
    playouts: float


def style_from(weights: Weights) -> Style:
    return msgspec.convert(weights, Style)


@cache
def style_of(level: str) -> Style:
    return style_from(weights_of("classic", level))
