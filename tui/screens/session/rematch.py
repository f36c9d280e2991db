"""The set-up page on which a host changes the players and rules for a rematch."""

from passgo.net.client.client import Client
from passgo.net.protocol.messages import ChangeRematch, Setup
from passgo.net.protocol.views import edition_summary
from passgo.tui.rematch_setup import same_again
from passgo.tui.screens.setup.page import SetupPage


class RematchPage(SetupPage):
    AUTO_FOCUS = "#preset"

    def __init__(self, client: Client) -> None:
        setup = same_again(client)
        super().__init__("Rematch", [edition_summary(setup.edition, client.view.edition)], setup)
        self.client = client

    async def open(self, setup: Setup) -> None:
        await self.client.request(ChangeRematch(setup))
        self.finish()
