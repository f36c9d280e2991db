"""The hosting form: the port, address and tunnel on which to listen for guests."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from passgo.net.saves.records import Hosting
from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.tui import last_setup
from passgo.tui.local_host import LocalHost
from passgo.tui.widgets.fields import NumberPicker, Picker, PickerOption, TextField
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Form, TextBlock, labelled

_REACH: list[PickerOption[str | None]] = [
    PickerOption(
        None, "any network", "Anyone who can reach this computer and has the invite can join"
    ),
    PickerOption(
        "127.0.0.1", "this computer", "Only people logged in here can join, or by the tunnel"
    ),
]


class HostingFields(VerticalGroup):
    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self.port = NumberPicker(
            "Port",
            "Where friends connect. Step through these, or type any other",
            [0, *range(DEFAULT_PORT, DEFAULT_PORT + 8)],
            hosting.port,
            bounds=(0, 65535),
            zero="any that is free",
            id="port",
        )
        self.reach = Picker("Open to", _REACH, hosting.bind, id="reach")
        self.via = TextField(
            hosting.via or "",
            about="Behind a home router? Name an SSH server that you can log in to",
            placeholder="none, or USER@SERVER",
            longest=300,
        )

    def compose(self) -> ComposeResult:
        yield self.port
        yield self.reach
        yield labelled("Tunnel", self.via)

    def read(self) -> Hosting:
        return Hosting(self.port.value, self.reach.value, self.via.value.strip() or None)


class HostingPanel(Form[None]):
    """Starts listening for guests in a game that began without any."""

    def __init__(self, local_host: LocalHost, game: str) -> None:
        super().__init__("Let friends in")
        self.local_host, self.game = local_host, game
        self.fields = HostingFields(last_setup.load().hosting)

    def body(self) -> ComposeResult:
        yield TextBlock("", "Friends can then watch, or take a seat that you open for them.", "")
        yield self.fields
        yield TextBlock(id="about")

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        start = partial(self.attempt, self._start, last=True)
        yield Key("enter", "Start hosting", start, primary=True)
        yield self.escape_key()

    async def _start(self) -> None:
        hosting = self.fields.read()
        await self.local_host.host(self.game, hosting)
        last_setup.update(hosting=hosting)
        self.finish()
