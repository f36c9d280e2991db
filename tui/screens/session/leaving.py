"""The dialog that confirms leaving a table, and the page for a host who keeps serving."""

from collections.abc import Iterable

from textual.app import ComposeResult

from passgo.tui.exit_message import guests_present, list_names
from passgo.tui.screens.session.client_session import ClientSession, LeaveChoice
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line, bold, muted


class LeavePanel(Panel[LeaveChoice]):
    shown_when_too_small = True  # the notice offers to leave, which asks this first

    def __init__(self, session: ClientSession) -> None:
        super().__init__("Leave the table?")
        self.session = session
        self.hosting = bool(session.local_host and session.local_host.is_hosting)

    def body(self) -> ComposeResult:
        yield TextBlock("", *(self._as_host() if self.session.is_serving else self._as_guest()))

    def keys(self) -> Iterable[Key]:
        if self.hosting:
            yield Key("k", "Keep serving", lambda: self.finish("serve"))
        if self.session.client.has_lobby:
            yield Key("l", "To the lobby", lambda: self.finish("lobby"))
        yield Key(
            "y", "Stop for everyone" if self.hosting else "Leave", lambda: self.finish("leave")
        )
        yield Key("escape n", "Stay", self.finish, primary=True)

    def _as_host(self) -> list[Line]:
        client = self.session.client
        resume = bold(f"passgo resume {client.table.id}", "gold")
        saved: list[Line] = ["The game is saved. To go on, choose Continue or run:", resume]
        if client.table.stage == "over":
            saved = ["The game is saved, and can be replayed."]
        if not self.hosting:
            return saved
        guests = list_names(guests_present(client)) or "your guests"
        return [
            bold(f"Leaving stops the game for {guests}."),
            "Or keep serving: they play on, and a bot plays for you.",
            "",
            *saved,
        ]

    def _as_guest(self) -> list[Line]:
        if self.session.guide:
            return ["This guided game is not saved. How to play starts it again."]
        if line := self.session.rejoin_line:
            kept = "Your seat is kept. A bot plays for you while you are away."
            if self.session.client.table.stage == "waiting":
                kept = "Before the game begins, a seat is kept only for a short while."
            return [kept, "", "To get it back:", bold(line, "gold")]
        return ["The game goes on without you."]


class ServingPage(Panel[bool]):
    """Closes with True if the host wants their seat again."""

    def __init__(self, session: ClientSession) -> None:
        super().__init__("Still serving", page=True)
        self.lines = list(filter(None, session.invitation))

    def body(self) -> ComposeResult:
        yield TextBlock(
            "",
            "Your friends can play on for as long as this window stays open.",
            "",
            muted("They join with:"),
            *(bold(line, "gold") for line in self.lines),
        )

    def keys(self) -> Iterable[Key]:
        yield Key("enter escape", "Back to the table", lambda: self.finish(True), primary=True)
        yield Key("y", "Stop for everyone", lambda: self.finish(False))
