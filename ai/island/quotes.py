"""The terms that a bot names, and its reasons.

Both come from what the whole table can see, so nobody learns its chips or its tasks by asking.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from passgo.ai.island.forecast import Forecast
from passgo.ai.island.style import IslandStyle
from passgo.ai.island.trades import ChipTrade, gains, price, surplus
from passgo.engine.island import queries
from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import IslandState
from passgo.engine.island.wording import bells, chips_list

NEAR_SHOP = 2.5  # turns
_MOST_EXTRA_CHIPS = 4  # added to a trade in place of Bells


class Terms(NamedTuple):
    """A trade at the price that its seat asks first, and the least that it would come down to."""

    deal: ChipTrade
    least: int


def quote(view: IslandState, style: IslandStyle, draft: ChipTrade) -> tuple[Terms | None, str]:
    """Terms that the draft's seat is sure to accept, and why."""
    if not style.ideas:
        return None, "I do not trade."
    forecast = Forecast(view_for(view, ()), style)
    deal = in_kind(forecast, draft.at(0))
    if not draft.gives and (deal is None or (deal.bells >= 0 and not deal.gives)):
        gift = "I would take that as a gift, but not pay for it."
        return Terms(draft.at(0), 0), f"{_why(forecast, draft)} {gift}"
    if deal is None:
        if forecast.positions[draft.seat].finished:
            return None, "My shopping is done, so your Bells are no use to me."
        return None, f"{_why(forecast, draft)} You have too little to make it worth my while."
    most = view.players[deal.partner].bells if deal.gives else -1
    asked = deal.at(min(most, deal.bells + round(style.markup * abs(deal.bells))))
    if not deal.same_chips(draft):
        return Terms(deal, deal.bells), f"{_why(forecast, draft)} {_extras(view, draft, deal)}"
    return Terms(asked, deal.bells), f"{_why(forecast, deal)} {in_words(asked)}"


def meets_price(view: IslandState, style: IslandStyle, deal: ChipTrade) -> bool:
    """Whether the deal is a gift, or as good for its seat as the least that it would quote."""
    if not deal.gives and deal.bells >= 0:
        return True
    least = price(Forecast(view_for(view, ()), style), deal)
    return least is not None and deal.bells >= least.bells


def in_kind(forecast: Forecast, draft: ChipTrade) -> ChipTrade | None:
    """The trade at the seat's least price, with chips added by a side that is short of Bells."""
    players, deal = forecast.view.players, draft
    for _ in range(_MOST_EXTRA_CHIPS):
        if price(forecast, deal):
            break
        wider = [
            replace(deal, gets=piles, bells=players[deal.partner].bells)
            for piles in _one_more(forecast.view, deal.partner, deal.gets, deal.gives)
        ]
        if not wider:
            break
        deal = _least_that_suffices(forecast, wider)
    priced = price(forecast, deal)
    return priced and _topped_up(forecast, priced)


def in_words(deal: ChipTrade) -> str:
    if deal.bells > 0:
        return f"I want {bells(deal.bells)}{' on top' if deal.gets else ''}."
    if deal.bells < 0:
        return f"I would {'add' if deal.gives else 'pay'} {bells(-deal.bells)}."
    return "I would swap those with no Bells."


def _least_that_suffices(forecast: Forecast, deals: list[ChipTrade]) -> ChipTrade:
    """The one that only just satisfies the seat, or else the one that comes nearest."""
    surpluses = {deal: surplus(forecast, deal) for deal in deals}
    return min(deals, key=lambda deal: (surpluses[deal] < 0, abs(surpluses[deal])))


def _topped_up(forecast: Forecast, deal: ChipTrade) -> ChipTrade:
    """If the seat would pay more Bells than it has, the trade with chips of its own added."""
    for _ in range(_MOST_EXTRA_CHIPS):
        if deal.bells != -forecast.view.players[deal.seat].bells:
            break
        wider = [
            replace(deal, gives=piles)
            for piles in _one_more(forecast.view, deal.seat, deal.gives, deal.gets)
        ]
        if not wider or surplus(forecast, best := _least_that_suffices(forecast, wider)) < 0:
            break
        deal = best
    return deal


def _one_more(
    view: IslandState, seat: int, named: tuple[int, ...], received: tuple[int, ...]
) -> Iterator[tuple[int, ...]]:
    """Each way to add one of the seat's chips to those named, but for a pile that it receives."""
    spare = Counter(chip.pile for chip in view.players[seat].chips) - Counter(named)
    return (tuple(sorted((*named, pile))) for pile in spare if pile not in received)


def _extras(view: IslandState, draft: ChipTrade, deal: ChipTrade) -> str:
    asks = deal.gets != draft.gets
    seat, now, before = (
        (deal.partner, deal.gets, draft.gets) if asks else (deal.seat, deal.gives, draft.gives)
    )
    player, piles = view.players[seat], tuple((Counter(now) - Counter(before)).elements())
    chips = chips_list(view.edition, queries.traded_chips(view_for(view, ()).players[seat], piles))
    purse = f"only {bells(player.bells)}" if player.bells else "no Bells"
    return f"You have {purse}, so add {chips}." if asks else f"I have {purse}, so I add {chips}."


def _why(forecast: Forecast, deal: ChipTrade) -> str:
    """The facts that weigh most in its price."""
    view, stats, style = forecast.view, forecast.stats, forecast.style
    me, facts = forecast.positions[deal.seat], []
    if deal.gives:
        usual = bells(round(sum(stats.usual[pile] for pile in deal.gives)))
        facts.append(f"Mine would usually fetch {usual}")
        if me.skill == "merchant" and not me.finished:
            facts[-1] += f", and more for a {view.edition.name_of(me.skill)}"
    if deal.gets:
        lowest = bells(sum(stats.lowest[pile] for pile in deal.gets))
        facts.append(f"Yours may fetch only {lowest}")
        if me.finished:
            facts[-1] = "I have no more turns in which to sell chips"
        elif deal.bells <= 0 and (me.shopping or stats.turns[me.at] < NEAR_SHOP):
            facts[-1] += ", and I shop soon"
    chances = forecast.chances()
    leads = len(chances) > 2 and max(chances, key=chances.__getitem__) == deal.partner
    surcharged = forecast.threats(deal.seat)[deal.partner] > style.share
    if leads and surcharged and gains(forecast, deal, style.trust)[1] > 0:
        facts.append("It helps you, and you are the likeliest winner")
    return " ".join(f"{fact}." for fact in facts)
