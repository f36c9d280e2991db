"""Someone who types at plain mode, a line at a time."""

import asyncio
import json

from passgo.net.protocol.messages import SeatSetup
from passgo.tui.plain.run import run_plain

HERE, OPEN, BOT = SeatSetup("here"), SeatSetup("open"), SeatSetup("bot")


class PlainUser:
    def __init__(self, client):
        self.client, self.output = client, []
        self._lines, self._ready = asyncio.Queue(), asyncio.Event()
        playing = run_plain(client, self._read, self.output.append, complete_with=self._tab)
        self.task = asyncio.create_task(playing)
        self.task.add_done_callback(lambda _: self._ready.set())

    def _tab(self, completer):
        self.completions = lambda text: completer(text)[1]

    async def _read(self):
        self._ready.set()
        return await self._lines.get()

    async def types(self, *lines):
        """All that is printed until the last line has been answered."""
        start = len(self.output)
        await self._ready.wait()
        for line in lines:
            self._ready.clear()
            self._lines.put_nowait(line)
            await self._ready.wait()
        return "\n".join(self.output[start:])

    async def state(self):
        return json.loads((await self.types("state")).splitlines()[-1])
