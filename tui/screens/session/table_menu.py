"""The table's menu: its invite, its people, the host's controls and this person's settings."""

from collections.abc import Awaitable, Iterable, Iterator
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.screen import Screen

from passgo.net.protocol import messages as wire
from passgo.tui.dialogs.finishing import FinishPanel
from passgo.tui.screens.how_to_play import HowToPlay
from passgo.tui.screens.session.client_session import ClientSession, answerable_claims
from passgo.tui.screens.session.going_online import online_keys
from passgo.tui.screens.session.host_controls import OptionsPanel, SeatsPanel
from passgo.tui.screens.session.invitation import HostListener, MessagePage, copy, invitation_lines
from passgo.tui.screens.session.live_panel import LivePanel
from passgo.tui.screens.session.take_seat import TakeSeatPanel
from passgo.tui.screens.setup.hosting import HostingPanel
from passgo.tui.screens.table.people import may_resume
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import bold

_NEW_INVITE = "The old invitation stops working for newcomers. Those seated can still come back."


class DicePanel(Panel[None]):
    def __init__(self, commitment: str) -> None:
        super().__init__("The dice")
        self.commitment = commitment

    def body(self) -> ComposeResult:
        yield TextBlock(
            "",
            "The dice are fixed, by a secret that is shown when the game ends. Its hash is:",
            "",
            *(bold(self.commitment[start : start + 32]) for start in (0, 32)),
        )


class TableMenu(HostListener, LivePanel[None]):
    def __init__(self, session: ClientSession) -> None:
        super().__init__(f"Table {session.client.table.id}", session.client)
        self.session = session
        self.connection = TextBlock()
        self.menu = Menu(list(self._items()))

    def body(self) -> ComposeResult:
        yield self.connection
        yield self.menu

    def keys(self) -> Iterable[Key]:
        yield from online_keys(self, self.session.local_host)
        yield Key("escape o", "Go back", self.action_close, primary=True)

    def sync(self) -> None:
        lines = invitation_lines(self.session)
        self.connection.say(*[""] * bool(lines), *lines, "")
        self.menu.show(list(self._items()))

    def _items(self) -> Iterator[MenuItem]:
        table, show = self.client.table, self._go_to
        yield from self._claim_items()
        if self.session.invitation:
            invite = partial(MessagePage, self.session)
            yield MenuItem("Invite friends", lambda: show(invite()), "copies a message", "c")
        if line := self.session.rejoin_line:
            yield MenuItem("Copy your own way back", partial(copy, self.app, line), key="r")
        available = ("open",) if table.yours else ("open", "person")
        if table.stage != "over" and any(seat.kind in available for seat in table.seats):
            label = "Add a player at this keyboard" if table.yours else "Take a seat"
            yield MenuItem(label, lambda: show(TakeSeatPanel(self.client)), key="a")
        if table.stage == "playing" and (may_resume(table) or not table.paused):
            pause = partial(self.attempt, partial(self.client.pause, not table.paused))
            yield MenuItem("Go on" if table.paused else "Pause", pause, table.paused, "p", "pause")
        if table.host and table.stage != "over":
            yield from self._host_controls()
        if table.stage == "waiting" and not table.seeded:  # later, the help has it
            yield MenuItem("The dice", lambda: show(DicePanel(table.commitment)), key="d")
        settings = partial(self._act, "settings")
        yield MenuItem("Settings", settings, "theme, colours, pace, bell", "e")
        yield MenuItem("How to play", lambda: show(HowToPlay(page=False)), key="?")
        yield MenuItem("Leave", partial(self._act, "leave"), key="q")

    def _go_to(self, panel: Screen[Any]) -> None:
        self.finish()
        self.app.push_screen(panel)

    def _act(self, action: str) -> Awaitable[bool]:
        self.finish()
        return self.app.run_action(action)

    def _answer(self, claim: int, allow: bool) -> None:
        async def answer() -> None:
            await self.client.request(wire.LetIn(claim, allow))
            if not answerable_claims(self.client.table):
                self.finish()

        self.attempt(answer)

    def _claim_items(self) -> Iterator[MenuItem]:
        """One at a time, so that `y` and `n` can mean only one person."""
        for claim in answerable_claims(self.client.table)[:1]:
            name = self.client.table.seats[claim.seat].name
            allow, refuse = (partial(self._answer, claim.id, yes) for yes in (True, False))
            origin = f"asking from {claim.address}"
            yield MenuItem(bold(f"Let {name} back in", "gold"), allow, origin, "y", (claim.id, "y"))
            yield MenuItem(f"That is not {name}: refuse", refuse, "", "n", (claim.id, "n"))

    def _host_controls(self) -> Iterator[MenuItem]:
        table, show, local_host = self.client.table, self._go_to, self.session.local_host
        if table.stage == "playing":
            finish = partial(FinishPanel, self.client)
            yield MenuItem("Finish", lambda: show(finish()), "the last round, or a clock", "f")
        detail = "remove someone, seat a bot or a newcomer"
        yield MenuItem("Seats", lambda: show(SeatsPanel(self.client)), detail, "s")
        yield MenuItem("Hints and timers", lambda: show(OptionsPanel(self.client)), key="t")
        if local_host and local_host.is_serving and not local_host.is_hosting:
            host = partial(HostingPanel, local_host, table.id)
            yield MenuItem("Let friends in", lambda: show(host()), key="i")
        else:
            label = "Change the invite"
            change = partial(self.confirm, label, _NEW_INVITE, wire.NewInvite())
            yield MenuItem(label, change, key="i")
