"""A terminal at the end of no connection, and a small app to run on it."""

import asyncio
from contextlib import asynccontextmanager

import pyte
from textual import events
from textual.widgets import Static

from passgo.tui.terminal.app import TerminalApp
from tests.waiting import eventually

# Parts of escape sequences, to be joined at random.
PIECES = [
    *b"\x1b \x1b[ \x1b[< \x1b[M \x1bO \x1b] \x1bP \x1b\\ \x1b[200~ \x1b[201~ \xe9 \xf0\x9f".split(),
    *b"[ ? 0 1 27 55296 99999999 ; : u M m t ~ $ \a".split(),
    *(b"\r", b"\n"),
]


class FakeTerminal:
    def __init__(self, term="xterm-256color", size=(40, 6), **environ):
        self.environ = {"TERM": term, **environ}
        self.size = size
        self.resized = asyncio.Event()
        self.output = b""
        self.flowing = asyncio.Event()
        self.flowing.set()
        self._input = asyncio.Queue()

    def send(self, *chunks: bytes):
        for chunk in chunks:
            self._input.put_nowait(chunk)

    async def read(self):
        return await self._input.get()

    def write(self, data):
        self.output += data

    @property
    def congested(self):
        return not self.flowing.is_set()

    async def drain(self):
        await self.flowing.wait()

    async def shows(self, text):
        await eventually(lambda: text in "\n".join(emulate(self.output).display))


def emulate(output: bytes) -> pyte.Screen:
    screen = pyte.Screen(80, 24)
    pyte.ByteStream(screen).feed(output)
    return screen


class Echo(TerminalApp[str]):
    """Shows the last key. `x` raises, and `q` leaves."""

    CSS = "Static { color: #ff8000; background: #102030; border: inner red; }"

    def __init__(self):
        super().__init__()
        self.keys = []

    def compose(self):
        yield Static("ready", markup=False)

    def on_key(self, event: events.Key):
        self.keys.append(event.key)
        self.query_one(Static).update(f"key {event.key}")
        if event.key == "x":
            private_matter = "the host's secret"
            raise RuntimeError(len(private_matter))
        if event.key == "q":
            self.exit("goodbye")


@asynccontextmanager
async def running(terminal: FakeTerminal):
    app = Echo()
    task = asyncio.create_task(app.run_remotely(terminal))
    try:
        await terminal.shows("ready")
        yield app
    finally:
        terminal.send(b"")
        await task
