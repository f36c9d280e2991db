"""The classic game's house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from passgo.engine import state
from passgo.engine.numbers import MOST_MONEY


def _money(about: str) -> Meta:
    return Meta(ge=0, le=MOST_MONEY, description=about)


def _about(text: str, least: int | None = None, most: int | None = None) -> Meta:
    return Meta(ge=least, le=most, description=text)


class HouseRules(state.HouseRules, frozen=True, kw_only=True):
    starting_cash: Annotated[int, _money("What each player starts with")] = 1500
    auctions: Annotated[bool, _about("A deed that is declined goes to auction")] = True
    go_bonus: Annotated[int, _money("Extra pay for landing exactly on GO")] = 0
    parking_jackpot: Annotated[bool, _about("Taxes and fines go to a pot, won on Free Parking")] = (
        False
    )
    parking_seed: Annotated[int, _money("What the bank starts each Free Parking pot with")] = 0
    rent_in_jail: Annotated[bool, _about("An owner in jail still collects rent")] = True
    lap_before_buying: Annotated[bool, _about("Nobody buys or bids before passing GO")] = False
    snake_eyes: Annotated[int, _money("What the bank pays for a roll of double one")] = 0
    even_build: Annotated[bool, _about("Houses go up and come down evenly over a set")] = True
    building_limit: Annotated[bool, _about("The bank can run out of houses and hotels")] = True
    auction_estates: Annotated[
        bool, _about("A bankrupt's deeds are auctioned, not handed to the creditor")
    ] = False
    immunity: Annotated[bool, _about("A trade may grant rent-free landings")] = False
    player_loans: Annotated[bool, _about("A trade may hold a promise to repay later")] = False
    bank_loans: Annotated[
        bool, _about("Borrow up to half your worth, at 10% each time you pass GO")
    ] = False
    deal: Annotated[int, _about("Deeds dealt free to each player at the start", 0, 30)] = 0
    jail_tries: Annotated[int, _about("The failed roll at which bail is forced", 1, 100)] = 3
    hotel_after: Annotated[Literal[3, 4], _about("How many houses a hotel replaces")] = 4
    bankruptcies: Annotated[
        int, _about("End, by worth, at this many bankruptcies; 0 is no limit", 0, 100)
    ] = 0
    speed_die: Annotated[
        bool, _about("A third die after your first lap, and more cash to start with")
    ] = False
    income_tax_percent: Annotated[
        int, _about("Income Tax may be paid as this percentage of worth; 0 is no choice", 0, 100)
    ] = 0

    def contradiction(self) -> str | None:
        if self.parking_seed and not self.parking_jackpot:
            return "The rule parking_seed needs parking_jackpot: there is no pot to seed."
        if self.auction_estates and not self.auctions:
            return "The rule auction_estates needs auctions, which are off."
        return None
