"""The hosting form: who can join, and by which port and tunnel."""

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

_REACH: list[PickerOption[str]] = [
    PickerOption(
        "network", "this network", "Friends on your Wi-Fi or network join with the invite"
    ),
    PickerOption(
        "online",
        "friends anywhere",
        "Through free relays that others run. A relay can read what browsers send, but not ssh",
    ),
    PickerOption(
        "computer", "this computer", "Only people logged in here can join, or by the tunnel"
    ),
]
_LOOPBACK = "127.0.0.1"


class HostingFields(VerticalGroup):
    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self.port = NumberPicker(
            "Port",
            "Where ssh connects. Step through these, or type any other",
            [0, *range(DEFAULT_PORT, DEFAULT_PORT + 8)],
            hosting.port,
            bounds=(0, 65535),
            zero="any that is free",
            id="port",
        )
        reach = "computer" if hosting.bind else "network"  # going online is chosen afresh each time
        self.reach = Picker("Open to", _REACH, reach, id="reach")
        self.via = TextField(
            hosting.via or "",
            about="In place of a public relay: an SSH server that you can log in to",
            placeholder="none, or USER@SERVER",
            longest=300,
        )

    def compose(self) -> ComposeResult:
        yield self.reach
        yield self.port
        yield labelled("Tunnel", self.via)

    def read(self) -> Hosting:
        reach, via = self.reach.value, self.via.value.strip() or None
        bind = _LOOPBACK if reach == "computer" else None
        return Hosting(
            self.port.value, bind, via, web=None if via else True, online=reach == "online"
        )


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
