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
    room_limit: float
    limit_power: float
    cards: float
    tasks: float
    # The race
    seventh: float
    seventh_lag: float
    race_doubt: float
    clock: float
    lap_luck: float
    last_doubt: float
    # Play
    buy_now: float
    buy_now_growth: float
    pace: float
    last_lap_pace: float
    shop_appeal: float
    holds_back: float
    detours: float
    most_risk: float
    # Looking ahead
    trials: float
    picky: float
    narrow: float
    least: float
    least_room: float
    least_time: float
    least_lead: float
    # Bargaining
    margin: float
    share: float
    markup: float
    concession: float
    generosity: float
    bell_floor: float
    trust: float
    offer_gap: float
    ideas: float


@cache
def style_of(level: str) -> IslandStyle:
    return IslandStyle(**weights_of("island", level))
