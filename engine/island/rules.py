"""The island game's house rules."""

from typing import Annotated

from msgspec import Meta

from passgo.engine.state import HouseRules


class IslandRules(HouseRules, frozen=True, kw_only=True):
    fresh_shop: Annotated[
        bool, Meta(description="A shopper who buys nothing has the shop's cards replaced")
    ] = False
    island_flights: Annotated[bool, Meta(description="Dodo Airlines flies to islands only")] = False
