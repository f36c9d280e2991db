"""The local user's set-up page, with their own editions, last choices and hosting fields."""

from collections.abc import Callable

from passgo.engine.editions import list_editions
from passgo.net.client.client import Client
from passgo.net.protocol.messages import EditionSummary, Setup
from passgo.net.protocol.views import edition_summary
from passgo.tui import last_setup
from passgo.tui.local_host import LocalHost
from passgo.tui.screens.setup.hosting import HostingFields
from passgo.tui.screens.setup.page import SetupPage


class NewGamePage(SetupPage):
    def __init__(
        self, local_host: LocalHost, enter: Callable[[Client], None], *, hosted: bool
    ) -> None:
        self.local_host, self.enter, self.hosted = local_host, enter, hosted
        last = last_setup.load()
        self.hosting = HostingFields(last.hosting)
        self.extra_fields = [self.hosting]
        setup = last.hosted if hosted else last.played
        super().__init__(
            "Host a game" if hosted else "New game",
            _editions(),
            setup or last_setup.default_setup(last_setup.default_name(), guests=int(hosted)),
        )

    def reconcile(self) -> None:
        super().reconcile()
        self.hosting.display = self._expects_guests()

    async def open(self, setup: Setup) -> None:
        hosting = self.hosting.read() if self._expects_guests() else None
        client = await self.local_host.open(setup, hosting)
        last = last_setup.load()
        last_setup.update(
            **{"hosted" if self.hosted else "played": setup},
            hosting=hosting or last.hosting,
            name=next((seat.name for seat in setup.seats if seat.kind == "here"), last.name),
        )
        self.enter(client)

    def _expects_guests(self) -> bool:
        return any(seat.kind == "open" for seat in self.seats())


def _editions() -> list[EditionSummary]:
    return [
        edition_summary(name, edition)
        if edition
        else EditionSummary(name=name, title=f"{name} (faulty)", ruleset="classic", about=fault)
        for name, _, edition, fault in list_editions()
    ]
