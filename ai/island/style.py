"""A level's weights by name. config/bots/island.toml says what each one means."""

from functools import cache

from msgspec import Struct

from passgo.ai.levels import weights_of


class IslandStyle(Struct, frozen=True, kw_only=True):
    # Income
    income: float
    dividends: float
    claims: float
    wilds: float
    delay: float
    merchant: float
    stockpile: float
    forager: float
    peddler: float
    haggler: float
    # Spending
    later: float
    rate: float
    change: float
    choice: float
    ceiling: float
    corner: float
    cards: float
    tasks: float
    # The race
    seventh: float
    dawdle: float
    blur: float
    clock: float
    luck: float
    fog: float
    # Play
    greed: float
    haste: float
    pace: float
    courtesy: float
    lure: float
    rations: float
    detours: float
    nerve: float
    # Looking ahead
    trials: float
    picky: float
    narrow: float
    bar: float
    bar_room: float
    bar_time: float
    bar_lead: float
    # Bargaining
    margin: float
    share: float
    thrift: float
    trust: float
    quiet: float
    haggles: float


@cache
def style_of(level: str) -> IslandStyle:
    return IslandStyle(**weights_of("island", level))
