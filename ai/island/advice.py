"""The coach: `hard`'s moves and judgements, in plain words and then figures."""

from passgo.ai.island.candidates import Candidate
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.heuristic_bot import IslandBot
from passgo.ai.island.trades import ChipTrade, gains
from passgo.ai.rejections import unwilling_partners
from passgo.ai.ruleset_ai import Hint, Rating, advice_on_offer
from passgo.engine.island import queries, referee
from passgo.engine.island.edition import JAIL_TRIES, Penalty
from passgo.engine.island.moves import Buy, Done, Fly, Learn, Offer, Redeem, Sell, Skip, Stay
from passgo.engine.island.state import HiddenTask, IslandOffer, IslandState
from passgo.engine.island.wording import bells, card_name, chips_list, skill_effect
from passgo.engine.moves import Accept, Bail, End, Move, Pay, Reject, Roll
from passgo.engine.sentences import counted, in_words

_NOTICEABLE = 0.03  # of a usual Decoration's Miles
_LABELS = {
    "roll": "by rolling",
    "bail": "by paying bail",
    "stay": "by staying",
    "skip": "by not selling",
    "end": "by buying nothing more",
}


def hint(view: IslandState, bot: IslandBot) -> Hint | None:
    seat = bot.seat
    for offer in view.offers:
        if offer.partner == seat:
            return _reply(view, bot, offer)
    if seat not in view.owing:
        return None
    bot.negotiator.leave_alone(unwilling_partners(view, seat))
    optional = bot.volunteer(view) if view.decision in view.closing_decisions else None
    if isinstance(optional, Offer):
        deal = ChipTrade.of(seat, optional)
        gain = gains(Forecast(view, bot.style), deal, bot.style.trust)[0]
        return Hint(optional, f"First {_terms(view, deal)}: you {_change(gain)}.")
    return Hint(optional, _why(view, seat, optional)) if optional else _decision(view, bot)


def _reply(view: IslandState, bot: IslandBot, offer: IslandOffer) -> Hint:
    move, forecast = bot.answer(view, offer.maker), Forecast(view, bot.style)
    if reason := referee.refusal(view, bot.seat, Accept(offer.maker)):
        return Hint(move, reason)
    rating = rate(forecast, ChipTrade.of(offer.maker, offer).reversed())
    reason = f"{advice_on_offer(move)} {rating.reason}"
    if isinstance(move, Offer):
        counter = ChipTrade.of(bot.seat, move)
        if gains(forecast, counter, bot.style.trust)[1] > 0:
            return Hint(move, f"{reason} Counter, and {_terms(view, counter)}.")
        move, reason = Reject(offer.maker), f"{reason} No price suits you both."
    return Hint(move, reason)


def _decision(view: IslandState, bot: IslandBot) -> Hint:
    if obvious := bot.obvious(view):
        return Hint(obvious, _why(view, bot.seat, obvious))
    forecast = Forecast(view, bot.style)
    best, *others = bot.rank(forecast)
    reason = _why_buy(view, bot.seat, best) if best.slots else _why(view, bot.seat, best.move)
    return Hint(best.move, f"{reason} {_compare(forecast, best, others[0])}" if others else reason)


def rate(forecast: Forecast, deal: ChipTrade) -> Rating:
    mine, theirs = gains(forecast, deal, forecast.style.trust)
    edge = mine - forecast.threats(deal.seat)[deal.partner] * theirs
    notable = _NOTICEABLE * forecast.stats.miles
    name = forecast.view.players[deal.partner].name
    reason = f"By the end of the game you {_change(mine)}, and {name} {_change(theirs, 's')}."
    return Rating("good" if edge > notable else "poor" if edge < -notable else "fair", reason)


def _change(miles: float, verb_ending: str = "") -> str:
    if not round(miles):
        return f"break{verb_ending} even"
    verb = "gain" if miles > 0 else "lose"
    return f"{verb}{verb_ending} about {counted(abs(round(miles)), 'Mile')}"


def _terms(view: IslandState, deal: ChipTrade) -> str:
    def side(seat: int, piles: tuple[int, ...], amount: int) -> str:
        chips = queries.traded_chips(view.players[seat], piles)
        parts = [chips_list(view.edition, chips)] * bool(chips) + [bells(amount)] * (amount > 0)
        return " plus ".join(parts) or "nothing"

    given = side(deal.seat, deal.gives, -deal.bells)
    got = side(deal.partner, deal.gets, deal.bells)
    return f"offer {view.players[deal.partner].name} {given} for {got}"


def _why(view: IslandState, seat: int, move: Move) -> str:
    edition, me = view.edition, view.players[seat]
    match move:
        case Roll() if me.jailed:
            tries = "this try" if me.tries == JAIL_TRIES - 1 else f"{JAIL_TRIES - me.tries} tries"
            return f"You are free after {tries} at most, and bail is {bells(edition.bail)}."
        case Roll():
            return f"GO and the shop are {counted(edition.steps(me.at, 0), 'square')} away."
        case Bail():
            return f"Bail is {bells(edition.bail)}, and moving now is worth more."
        case Fly(square):
            return _why_fly(view, seat, square)
        case Stay():
            return "No flight from here beats staying."
        case Sell(chips):
            kept = len(me.chips) - len(chips)
            takings = bells(queries.takings(view, seat, chips))
            keep = f", and keep {counted(kept, 'chip')} for later" if kept else ""
            return f"Sell {chips_list(edition, chips)} for {takings}{keep}."
        case Skip():
            return "Your chips are worth more kept." if me.chips else "You have nothing to sell."
        case Pay():
            return f"You owe {bells(view.debt)}, and have {me.bells}."
        case Learn(skill):
            return f"{edition.name_of(skill)}: {skill_effect(edition, skill)}."
        case Redeem(number) if not isinstance(card := me.cards[number - 1], HiddenTask):
            verb = "saves" if isinstance(card, Penalty) else "adds"
            return f"{card_name(card)} {verb} {counted(card.miles, 'Mile')}."
        case Done():
            return f"You can redeem nothing more, and have {counted(queries.miles(me), 'Mile')}."
        case End() if view.decision == "shop":
            return f"Keep your {bells(me.bells)}."
    return f"End your turn, on {counted(queries.miles(me), 'Mile')} and {bells(me.bells)}."


def _why_fly(view: IslandState, seat: int, at: int) -> str:
    edition, square = view.edition, view.edition.squares[at]
    if square.kind == "go_to_jail":
        return "Jail sends you back past more islands before you shop."
    home = edition.steps(view.mover.at, at) >= edition.steps(view.mover.at, 0)
    if square.kind != "island" or (home and view.last_lap):
        return f"Fly to {square.name}{', and shop now' if home else ''}."
    chips = queries.haul(view, seat, at)[0]
    worth = bells(round(chips * edition.usual_value(at)))
    new = view.markers[at] is None and queries.markers_left(view, seat)
    more = ", and becomes yours" if new else ""
    return f"{square.name} gives {counted(chips, 'chip')}, about {worth}{more}."


def _why_buy(view: IslandState, seat: int, option: Candidate) -> str:
    me, position = view.players[seat], option.position
    miles = counted(round(position.miles) - queries.miles(me), "Mile")
    last = " That starts the last lap." if not position.room and not view.last_lap else ""
    return (
        f"Buy {_wares(view, option)}: {miles} for {bells(me.bells - round(position.bells))}.{last}"
    )


def _wares(view: IslandState, option: Candidate) -> str:
    names = [card.name or f"slot {slot}" for slot in option.slots if (card := view.shop[slot - 1])]
    return in_words(names)


def _compare(forecast: Forecast, best: Candidate, second: Candidate) -> str:
    """The best option against the next best, by whatever measure chose it."""
    other = _label(forecast.view, second)
    if best.chance is not None and second.chance is not None:
        one, two = round(100 * best.chance), round(100 * second.chance)
        claim = f"That wins {one}% of trial endings, against {two}%"
    else:
        one, two = (round(forecast.miles(option.position)) for option in (best, second))
        claim = f"Expect {one} Miles in the end, against {two}"
    if one > two:
        return f"{claim} {other}."
    if two > one + 1 and best.chance is None and forecast.view.decision != "shop":
        return f"You reach the shop sooner than {other}."
    return f"You would do about as well {other}."


def _label(view: IslandState, option: Candidate) -> str:
    match option.move:
        case Fly(square):
            return f"by flying to {view.edition.squares[square].name}"
        case Sell(chips):
            return f"by selling {chips_list(view.edition, chips)}"
        case Learn(skill):
            return f"as the {view.edition.name_of(skill)}"
        case Buy():
            return f"with {_wares(view, option)}"
    return _LABELS[option.move.word]
