"""Plain mode on this process's standard input and output, be they a terminal or pipes."""

import asyncio
import codecs
import os
import shutil
import sys
import threading
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from passgo.net.client.client import Client
from passgo.tui.exit_message import guests_present, list_names, resume_hint
from passgo.tui.local_host import LocalHost
from passgo.tui.logs import log_to_file
from passgo.tui.plain.run import run_plain
from passgo.tui.settings import Pace, Settings, load_settings
from passgo.tui.terminal.cbreak import key_by_key
from passgo.tui.terminal.lines import EchoingLineIO, LineIO


class Stdio:
    """A terminal for `LineIO`. Once its reader has gone, input ends too and the game closes."""

    def __init__(self) -> None:
        self.broken: OSError | None = None
        self._reading: asyncio.Future[bytes] | None = None
        self._decode = codecs.getincrementaldecoder(_input_encoding())(errors="replace").decode

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = shutil.get_terminal_size()
        return columns, rows

    async def read(self) -> bytes:
        if self.broken:
            return b""
        if not self._reading:
            self._reading = asyncio.get_running_loop().create_future()
            # A thread, since a loop cannot watch a file, nor any input at all on Windows.
            threading.Thread(target=self._fetch, args=(self._reading,), daemon=True).start()
        data = await asyncio.shield(self._reading)
        self._reading = None
        return data

    def write(self, data: bytes) -> None:
        try:
            print(data.decode(), end="", flush=True)
        except OSError as error:
            self.broken = error
            self._deliver(b"")

    async def drain(self) -> None:
        """Each write is flushed already."""

    def _fetch(self, reading: asyncio.Future[bytes]) -> None:
        text = ""
        with suppress(OSError, AttributeError):  # there may be no standard input at all
            # Not through `sys.stdin`, whose lock this thread would still hold as Python exits.
            while not text and (data := os.read(sys.stdin.fileno(), 4096)):
                text = self._decode(data)
        with suppress(RuntimeError):  # the loop has closed
            reading.get_loop().call_soon_threadsafe(self._deliver, text.encode())

    def _deliver(self, data: bytes) -> None:
        if self._reading and not self._reading.done():
            self._reading.set_result(data)


async def play_on_stdio(client: Client, local_host: LocalHost, pace: Pace) -> None:
    log_to_file()
    stdio, settings = Stdio(), replace(load_settings(), pace=pace)
    with key_by_key() as is_edited_here:
        lines = EchoingLineIO(stdio) if is_edited_here else LineIO(stdio)
        await _play(client, local_host, settings, lines)
    if stdio.broken:
        raise stdio.broken


async def _play(client: Client, local_host: LocalHost, settings: Settings, lines: LineIO) -> None:
    if local_host.notice:
        lines.write(local_host.notice)
    _keep_telling_notes(local_host, lines)
    try:
        await run_plain(
            client,
            lines.read_line,
            lines.write,
            complete_with=lines.complete_with,
            settings=settings,
            is_serving=local_host.is_serving,
            ssh_lines=partial(_plain_lines, local_host),
            joined=local_host.joined,
        )
        await _offer_to_keep_serving(client, local_host, lines)
    finally:
        if local_host.is_serving:
            lines.write(resume_hint(client, local_host.ssh_lines, is_serving=True, plain=True))


def _plain_lines(local_host: LocalHost, code: str) -> list[str]:
    return [f"{line} --plain" for line in local_host.ssh_lines(code)]


def _keep_telling_notes(local_host: LocalHost, lines: LineIO) -> None:
    """Each of the host's notes and warnings, when it becomes true."""
    told: list[str] = []

    def tell() -> None:
        current = [*local_host.notes, *local_host.warnings]
        for note in current:
            if note not in told:
                lines.write(note)
        told[:] = current

    tell()
    local_host.watchers.add(tell)


async def _offer_to_keep_serving(client: Client, local_host: LocalHost, lines: LineIO) -> None:
    """Ask only on a terminal, since a script cannot answer."""
    if not local_host.is_hosting or client.table.stage == "over" or not guests_present(client):
        return
    lines.write(f"Leaving stops the game for {list_names(guests_present(client))}.")
    if not (sys.stdin and sys.stdin.isatty()):
        return
    lines.write("Keep serving it, with a bot playing for you? (yes/no)")
    if (await lines.read_line() or "").strip().lower() in ("y", "yes"):
        await client.close()
        line: str | None = ""
        while line is not None and line.strip().lower() != "quit":
            lines.write("Still serving. Type quit to stop.")
            line = await lines.read_line()


def _input_encoding() -> str:
    """The locale's, or a Windows console's code page. Failing those, and for ASCII, UTF-8."""
    named = os.device_encoding(0) if sys.platform == "win32" else sys.stdin and sys.stdin.encoding
    return named if named and codecs.lookup(named).name != "ascii" else "utf-8"
