"""Holding the bots: on request, or while a listener hears a bot's offer and thinks it over."""

import asyncio

from passgo.net.client.client import Client

SECONDS_FOR_AN_OFFER = 60.0  # not for ever, since a script may never answer


class BotHold:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._requested = False
        self._offer_id = 0  # the last one that was held for
        self._timer: asyncio.TimerHandle | None = None  # runs while an offer is held for
        self.ignores_offers = False  # a move is typed already, and waits for its turn

    @property
    def is_for_an_offer(self) -> bool:
        return self._timer is not None and not self._requested

    def request(self, on: bool) -> None:
        self._requested = on
        self.stop_timer()
        self._client.hold(on)

    def follow_offers(self) -> None:
        """Hold while the bot whose turn it is has an offer open to someone here."""
        client = self._client
        offer_id = self._lapsing_offer() if client.at_table else 0
        if not offer_id:
            self.release_offer()
        elif offer_id != self._offer_id and not self.ignores_offers:
            self._offer_id = offer_id
            self.stop_timer()
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(SECONDS_FOR_AN_OFFER, self.release_offer)
            client.hold(True)

    def release_offer(self) -> None:
        if self.is_for_an_offer:
            self._client.hold(False)
        self.stop_timer()

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _lapsing_offer(self) -> int:
        view, table = self._client.view, self._client.table
        if table.pace == "instant" or table.seats[view.turn].kind != "bot":
            return 0
        mine = [seat for seat in table.yours if not table.seats[seat].auto]
        return next((o.id for o in view.offers if o.maker == view.turn and o.partner in mine), 0)
