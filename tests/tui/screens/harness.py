"""Test harness for the screens around the table, as the local user or as a guest."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.saves.records import Hosting
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.app import PassgoApp
from passgo.tui.guest import run_browser_guest, run_guest
from passgo.tui.local_host import LocalHost
from passgo.tui.screens.table.screen import TableScreen
from passgo.tui.settings import Settings
from tests.tui.harness import TableHarness

ANN, OPEN, BOT = SeatSetup("here", "Ann"), SeatSetup("open"), SeatSetup("bot")
LOOPBACK = Hosting(0, "127.0.0.1")
SETTINGS = Settings(pace="instant")


class AppHarness(TableHarness):
    """Unlike a `TableHarness`, a person may have no client yet, and may change it."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def client(self):
        return self.app.client

    @property
    def is_at_table(self) -> bool:
        return isinstance(self.app.screen, TableScreen) and self.app.screen.is_mounted

    def strips(self):
        with self.app._context():  # several apps share a test
            return super().strips()

    async def settle(self) -> None:
        seen = None
        while seen is not (seen := self.app.screen if self.app.is_running else None):
            await self._drain()

    async def click(self, target, times=1) -> None:
        """Aim only once the layout has caught up, or the words could move from under the click."""
        painted = []
        await self.settle()
        self.app.screen.call_after_refresh(painted.append, True)
        await self.until(lambda: painted)
        await super().click(target, times)

    async def type(self, text: str) -> None:
        self.send(*("space" if letter == " " else letter for letter in text))
        await self.settle()

    async def reaches_table(self) -> None:
        await self.until(lambda: self.is_at_table)
        await self.settle()

    async def request_answered(self) -> None:
        """A panel ignores a request while its last is unanswered, even if the update has come."""
        await self.until(lambda: not self.app.screen._pending)

    async def gone(self) -> str:
        """What is printed once the app has closed."""
        await self.until(lambda: self.app.return_code is not None)
        return self.app.return_value

    async def step(self, label: str, arrow: str = "▸") -> None:
        """Click an arrow of the first field that follows the label."""
        x, y = self.find(label)
        await self.click((self.text().split("\n")[y].index(arrow, x), y))

    def notices(self) -> str:
        return "\n".join(f"{each.title}: {each.message}" for each in self.app._notifications)


def new_local_host() -> LocalHost:
    return LocalHost(lambda: (run_guest, run_browser_guest))


@asynccontextmanager
async def running(app: PassgoApp, size=(80, 24)) -> AsyncIterator[AppHarness]:
    async with app.run_test(size=size) as pilot:
        person = AppHarness(app, pilot)
        await person.settle()
        yield person


@asynccontextmanager
async def at_title(size=(80, 24)) -> AsyncIterator[AppHarness]:
    async with (
        new_local_host() as local_host,
        running(PassgoApp(settings=SETTINGS, local_host=local_host), size) as person,
    ):
        yield person


@asynccontextmanager
async def hosting(*seats: SeatSetup, size=(80, 24)) -> AsyncIterator[AppHarness]:
    """As `passgo host` leaves things: listening, on loopback."""
    async with new_local_host() as local_host:
        client = await local_host.open(setup_of(*seats), LOOPBACK, seed=1)
        async with running(
            PassgoApp(client, settings=SETTINGS, local_host=local_host), size
        ) as host:
            yield host


@asynccontextmanager
async def guest(server: Server, identity: Identity, size=(80, 24)) -> AsyncIterator[AppHarness]:
    """As the SSH listener would run one."""
    async with await server.connect(identity) as client:
        app = PassgoApp(client, settings=SETTINGS, ssh_lines=lambda word: [ssh_line(word)])
        async with running(app, size) as person:
            yield person


def invited(server: Server, game: str) -> Identity:
    return server.admit(server.invite(game), "192.0.2.9")


def server_of(host: AppHarness) -> Server:
    return host.app.local_host._server


def setup_of(*seats: SeatSetup) -> Setup:
    return Setup(seats=seats, rules={"first_player": "seat"}, pace="instant")


def ssh_line(word: str) -> str:
    return f"ssh -p 2222 {word}@192.0.2.7"
