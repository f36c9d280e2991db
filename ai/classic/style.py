"""A level's weights. config/bots/classic.toml says what each one means."""

from functools import cache

import msgspec
from msgspec import Struct

from passgo.ai.levels import Weights, weights_of


class Style(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # The valuation.
    horizon: float
    spending: float
    growth: float
    bricks: float
    foothold: float
    near_set: float
    network: float
    fade: float
    ruin: float
    sharpness: float
    next_roll: float

    # Buying and building.
    reserve: float
    caution: float
    leverage: float
    timing: float
    bid_share: float
    bid_cap: float
    homebody: float

    # Bargaining.
    margin: float
    envy: float
    greed: float
    grudge: float
    wariness: float
    patience: float
    rest: float
    effort: float
    reads_rivals: float


def style_from(weights: Weights) -> Style:
    return msgspec.convert(weights, Style)


@cache
def style_of(level: str) -> Style:
    return style_from(weights_of("classic", level))
