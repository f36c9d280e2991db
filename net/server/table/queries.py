"""Questions that change nothing. Each looks at the table in a job, and then thinks in a thread."""

from collections.abc import Callable

from msgspec import Raw

from passgo.ai import coach
from passgo.ai.registry import names_code
from passgo.engine.errors import Refused
from passgo.engine.moves import Proposal
from passgo.engine.state import State
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import raw
from passgo.net.saves.standings import up_to_now
from passgo.net.server.table.checks import own_seat, seat_at
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.play_requests import read_move
from passgo.net.server.table.table import Table

Thinking = Callable[[], object]


async def hint(table: Table, visitor: Participant, request: wire.AskHint) -> Thinking:
    view = _view_for_coach(table, visitor, request.seat)

    def think() -> wire.AdviceReply:
        if advice := coach.hint(view, request.seat):
            return wire.AdviceReply(advice.reason, raw(advice.move))
        return wire.AdviceReply("There is nothing that you need do just now.")

    return think


async def rating(table: Table, visitor: Participant, request: wire.AskRating) -> Thinking:
    seat, view = request.seat, _view_for_coach(table, visitor, request.seat)
    if request.draft != wire.NIL:
        maker, offer = seat, _draft(table, view, seat, request.draft)
    elif standing := view.offer_between(seat, request.partner):
        kind = table.match.codec.offer_type  # an open offer has every field of the move
        terms = {name: getattr(standing, name) for name in kind.__struct_fields__}
        maker, offer = standing.maker, kind(**terms)
    else:
        raise Refused("There is no offer to rate.")

    def think() -> wire.AdviceReply:
        rated = coach.rate_offer(view, seat, maker, offer)
        return wire.AdviceReply(rated.reason, verdict=rated.verdict)

    return think


async def price(table: Table, visitor: Participant, request: wire.AskPrice) -> Thinking:
    view = _view(table, visitor, request.seat)
    offer = _draft(table, view, request.seat, request.draft)
    partner = seat_at(table, offer.partner)
    if partner.kind != "bot":
        raise Refused(f"{partner.name} is not a bot: ask them in the chat.")
    if names_code(partner.level):
        raise Refused(f"{partner.name} does not name prices: make an offer.")

    def think() -> wire.AdviceReply:
        quote = coach.asking_price(view, request.seat, offer, partner.level)
        return wire.AdviceReply(quote.reason, raw(quote.offer))

    return think


async def log_page(table: Table, visitor: Participant, request: wire.AskLog) -> Thinking:
    page = table.match.log_page(request.before, table.company.seats_of(visitor))
    return lambda: page


async def standings(table: Table, visitor: Participant, request: wire.AskStandings) -> Thinking:
    if table.match.stage == "waiting":
        return list
    earlier, view = table.match.standings(), table.match.view(())
    return lambda: up_to_now(earlier, view)


def _view(table: Table, visitor: Participant, seat: int) -> State:
    own_seat(table, visitor, seat)
    if table.match.stage != "playing":
        raise Refused("There is no game running.")
    return table.match.view((seat,))


def _view_for_coach(table: Table, visitor: Participant, seat: int) -> State:
    if not table.seating.hints:
        raise Refused("Hints are off at this table.")
    return _view(table, visitor, seat)


def _draft(table: Table, view: State, seat: int, data: Raw) -> Proposal:
    offer = read_move(table.match, data)
    if not isinstance(offer, Proposal):
        raise Refused("That is not an offer.")
    if refusal := table.match.ruleset.refusal(view, seat, offer):
        raise Refused(refusal)
    return offer
