"""Handlers for read-only requests. Each reads the table in a job, then computes in a thread."""

from collections.abc import Callable

from msgspec import Raw

from passgo.ai import coach
from passgo.ai.registry import names_code
from passgo.ai.ruleset_ai import ruleset_ai
from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Proposal, Reject
from passgo.engine.state import State
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import raw
from passgo.net.saves.replay import as_spectator
from passgo.net.saves.standings import up_to_now
from passgo.net.server.table.live_game import LOG_PAGE
from passgo.net.server.table.play_requests import read_move
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.threads import in_thread

Computation = Callable[[], object]


async def hint(table: Table, sender: Participant, request: wire.AskHint) -> Computation:
    view = _view_for_coach(table, sender, request.seat)
    held = table.held_deal
    bid = held.invited_bid(view, request.seat) if held else None

    def compute() -> wire.AdviceReply:
        if held and bid:
            rated = held.deal.rate(view, request.seat, bid)
            answer = Accept if rated.verdict == "good" else Reject
            return wire.AdviceReply(rated.reason, raw(answer(bid.partner)))
        if advice := coach.hint(view, request.seat):
            return wire.AdviceReply(advice.reason, raw(advice.move))
        return wire.AdviceReply("There is nothing that you need do just now.")

    return compute


async def rating(table: Table, sender: Participant, request: wire.AskRating) -> Computation:
    seat, view = request.seat, _view_for_coach(table, sender, request.seat)
    if request.draft != wire.NIL:
        maker, offer = seat, _draft(table, view, seat, request.draft)
    elif open_offer := view.offer_between(seat, request.partner):
        maker, offer = open_offer.maker, table.game.codec.proposal(open_offer)
    else:
        raise Refused("There is no offer to rate.")
    held = table.held_deal
    bid = held.bid_in(view, seat, maker, offer) if held else None

    def compute() -> wire.AdviceReply:
        if held and bid:
            rated = held.deal.rate(view, seat, bid)
        else:
            rated = coach.rate_offer(view, seat, maker, offer)
        return wire.AdviceReply(rated.reason, verdict=rated.verdict)

    return compute


async def price(table: Table, sender: Participant, request: wire.AskPrice) -> Computation:
    view = _view(table, sender, request.seat)
    offer = _draft(table, view, request.seat, request.draft)
    partner = table.seat_at(offer.partner)
    if partner.kind != "bot":
        raise Refused(f"{partner.name} is not a bot: ask them in the chat.")
    if names_code(partner.level):
        raise Refused(f"{partner.name} does not name prices: make an offer.")
    held = table.held_deal
    deal = held.deal if held and held.is_rival_bid(view, request.seat, offer) else None
    bot = table.bots.get(offer.partner)

    def compute() -> wire.AdviceReply:
        if deal:
            quote = deal.quote(view, request.seat, offer)
        else:
            quote = coach.asking_price(view, request.seat, offer, partner.level)
            if bot:
                quote = ruleset_ai(view.edition.ruleset).as_haggled(bot, view, request.seat, quote)
        return wire.AdviceReply(quote.reason, raw(quote.offer))

    return compute


async def log_page(table: Table, sender: Participant, request: wire.AskLog) -> Computation:
    page = table.game.log_page(request.before, table.presence.seats_of(sender))
    return lambda: page


async def standings(table: Table, sender: Participant, request: wire.AskStandings) -> Computation:
    if table.game.stage == "waiting":
        return list
    earlier, view = table.game.standings(), table.game.view(())
    return lambda: up_to_now(earlier, view)


async def replay_page(table: Table, sender: Participant, request: wire.AskReplay) -> Computation:
    game = table.game
    if game.stage == "waiting":
        raise Refused("The game has not started, so there is nothing to replay.")
    end, saved = game.number + 1, game.saved
    first = min(request.first, end)
    entries = await in_thread(lambda: game.save.entries(first, min(first + LOG_PAGE, end)))

    def compute() -> wire.ReplayPage:
        with game.save.reading():
            return wire.ReplayPage(game.id, end, as_spectator(game.codec, saved, entries))

    return compute


def _view(table: Table, sender: Participant, seat: int) -> State:
    table.require_own_seat(sender, seat)
    if table.game.stage != "playing":
        raise Refused("There is no game running.")
    return table.game.view((seat,))


def _view_for_coach(table: Table, sender: Participant, seat: int) -> State:
    if not table.seating.hints:
        raise Refused("Hints are off at this table.")
    return _view(table, sender, seat)


def _draft(table: Table, view: State, seat: int, data: Raw) -> Proposal:
    offer = read_move(table.game, data)
    if not isinstance(offer, Proposal):
        raise Refused("That is not an offer.")
    if refusal := table.game.ruleset.refusal(view, seat, offer):
        raise Refused(refusal)
    return offer
