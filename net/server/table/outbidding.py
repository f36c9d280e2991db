"""Holding a deal between two bots, inviting people to beat it, and then letting it close."""

from collections.abc import Mapping
from functools import partial

from passgo.ai import registry
from passgo.ai.bot_scheduler import BotRequest
from passgo.ai.outbidding import AgreedDeal, Invitation, agreed_deal
from passgo.engine.moves import Accept, Move, Proposal, Withdraw
from passgo.engine.state import State
from passgo.net.server.table.held_deal import SECONDS_TO_BID, HeldDeal, parties_scores
from passgo.net.server.table.table import Table
from passgo.net.server.threads import in_thread


class Outbidding:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._last_held: object = None  # a deal is held only once

    async def hold(self, seat: int, move: Move, view: State, levels: Mapping[int, str]) -> bool:
        """If this is a bot's acceptance that a person could beat, invite them in its place."""
        table = self._table
        if not (isinstance(move, Accept) and move.partner in levels):
            return False
        offer, persons = view.offer_between(seat, move.partner), self._persons(view)
        deal = agreed_deal(view, offer) if offer and persons else None
        if deal is None or table.held_deal or self._last_held == (table.game.id, deal.offer.id):
            return False
        # Someone's own bot names its own prices.
        shipped = registry.levels(view.edition.ruleset)
        sellers = [seller for seller, level in levels.items() if level in shipped]
        invitations = await in_thread(lambda: deal.invitations(view, sellers, persons))
        return bool(invitations) and await table.submit(
            partial(self._invite, deal, invitations, view)
        )

    def due(self, held: HeldDeal, levels: Mapping[int, str]) -> BotRequest | None:
        """Any other offer that a bot has to answer."""
        for offer in held.game.state.offers:
            if offer.partner in levels and offer.id != held.deal.offer.id:
                return BotRequest(offer.partner, offer.maker)
        return None

    def rival_bid(self, held: HeldDeal, request: BotRequest, view: State) -> Proposal | None:
        """The offer that the bot is asked about, if it competes with the deal."""
        offer = None if request.maker is None else view.offer_between(request.maker, request.seat)
        if offer is None:
            return None
        bid = held.game.codec.proposal(offer)
        return bid if held.is_rival_bid(view, offer.maker, bid) else None

    def is_waiting(self, held: HeldDeal) -> bool:
        """Whether someone has an invitation open, and time left or the bots on hold."""
        if not (held.is_open and held.open_invitations()):
            return False
        return held.seconds_left > 0 or bool(self._table.presence.holds())

    async def release(self, held: HeldDeal) -> None:
        """Close the deal. If either party's position has changed, its partner is asked again."""
        table, game, offer = self._table, held.game, held.deal.offer
        for invitation in held.open_invitations():
            await table.play(invitation.maker, [Withdraw(invitation.partner)])
        table.held_deal, accept = None, Accept(offer.maker)
        unchanged = held.is_open and held.scores == parties_scores(game, game.state, offer)
        if unchanged and not game.ruleset.refusal(game.state, offer.partner, accept):
            await table.play(offer.partner, [accept])

    def _persons(self, view: State) -> list[int]:
        """Those who are in the game, connected, and making their own moves."""
        table = self._table
        playing = table.presence.human_seats() - table.timer.overdue
        seats = [seat for seat in view.seats_in() if seat in playing]
        return [s for s in seats if table.presence.connected(table.seating.seats[s].holder)]

    async def _invite(
        self, deal: AgreedDeal[State], invitations: list[Invitation], seen: State
    ) -> bool:
        table, game = self._table, self._table.game
        scores, seconds = (
            parties_scores(game, seen, deal.offer),
            SECONDS_TO_BID[table.presence.pace],
        )
        held = HeldDeal(game, deal, {}, scores, seconds)
        if table.stops_bots or not held.is_open:
            return False
        self._last_held, table.held_deal = (game.id, deal.offer.id), held
        held.restart_time()
        remarks: dict[tuple[int, str], None] = {}  # each once, since everyone hears them
        for seller, offer, remark in invitations:
            if not game.ruleset.refusal(game.state, seller, offer):
                await table.play(seller, [offer])
                held.invited[offer.partner] = seller
                remarks[seller, remark] = None
        for seller, remark in remarks:
            table.remark(seller, remark)
        return True
