"""What a browser guest costs, and how soon they are painted, beside a guest on the real `ssh`.

python -m tests.bench.web_guests

First paint runs from starting `ssh`, or from opening the link in a running Chromium with an empty
cache, to the board. Key to paint runs from a player's own key to their next frame: its arrival for
`ssh`, whose terminal has yet to draw it, and its drawing for Chromium. Memory is the growth of the
server's resident set from 4 browser guests to 32, tables included; those speak the page's protocol
with no browser. That a solo launch is no slower is shown by `launch`.
"""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from passgo.net.client.client import Client
from passgo.net.client.events import Played
from passgo.net.web.static import page_files
from tests.bench.crowd import NAMES, Guest, Lobby, key_for, lobby, report
from tests.net.ssh.hosts import WINDOW
from tests.net.web.chromium import visiting
from tests.net.web.sockets import open_tab
from tests.waiting import eventually

WEB = ("--web-port", "0")
VIEWPORT = {"width": 1080, "height": 600}  # 120x30 cells, as the `ssh` guest has
THINKING_SECONDS = 1.5  # longer than an animation

_STOPWATCH = """
window.paints = [];
addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
new MutationObserver(() => {
  if (/jail/i.test(document.body?.textContent)) window.firstPaint ||= performance.now();
  if (window.pressed) paints.push(performance.now() - pressed);
  window.pressed = 0;
}).observe(document, { childList: true, subtree: true });
"""


async def moved(watcher: Client, pressing) -> None:
    news = watcher.events()
    await pressing
    async with asyncio.timeout(30):
        while not isinstance(await anext(news), Played):
            pass


async def painting() -> dict[str, float]:
    async with lobby(*WEB) as server, visiting(viewport=VIEWPORT) as browser:
        watcher = await server.open_table(seats=2)
        line, link = watcher.table.invite_lines[0], watcher.table.invite_links[0]
        await browser.page.add_init_script(_STOPWATCH)
        await browser.sit_down(link)
        terminal = Guest(server.ssh_user, line, "Bo", term="xterm-direct")
        await terminal.sees_the_board()
        ssh_keys, ssh_joins, browser_joins = [], [], []
        await browser.page.evaluate("paints.length = 0")
        for _ in range(36):
            await asyncio.sleep(THINKING_SECONDS)
            key, pressed = key_for(watcher.view), time.perf_counter()
            if watcher.view.owing[0] == 0:
                await moved(watcher, browser.page.keyboard.press(key))
            else:
                await moved(watcher, terminal.ssh.type(key))
                await eventually(lambda pressed=pressed: terminal.frames[-1] > pressed)
                ssh_keys.append(1000 * (next(t for t in terminal.frames if t > pressed) - pressed))
        browser_keys = await browser.page.evaluate("paints")

        for _ in range(9):
            page = await browser.page.context.browser.new_page(viewport=VIEWPORT)
            await page.add_init_script(_STOPWATCH)
            await asyncio.sleep(1)
            await page.goto(link, wait_until="commit")
            painted = await page.wait_for_function("() => window.firstPaint")
            browser_joins.append(await painted.json_value())
            await page.close()
            await asyncio.sleep(1)
            guest = Guest(server.ssh_user, line, term="xterm-direct")
            ssh_joins.append(1000 * await guest.sees_the_board())
            guest.ssh.kill()
    return {
        "first paint in Chromium, median (ms)": statistics.median(browser_joins),
        "first paint over ssh, median (ms)": statistics.median(ssh_joins),
        "key to paint in Chromium, median (ms)": statistics.median(browser_keys),
        "key to paint over ssh, median (ms)": statistics.median(ssh_keys),
    }


async def play_in_tabs(server: Lobby, open_tabs: AsyncExitStack) -> None:
    watcher = await server.open_table(seats=len(NAMES))
    link, (columns, rows) = urlsplit(watcher.table.invite_links[0]), WINDOW
    tabs = []
    for name in NAMES:
        tab = open_tab(link.port, link.fragment, plain=False, name=name, columns=columns, rows=rows)
        tabs.append(await open_tabs.enter_async_context(tab))
        await tabs[-1].is_told("seat", "token")
    for _ in range(8):
        await asyncio.sleep(THINKING_SECONDS)
        await moved(watcher, tabs[watcher.view.owing[0]].type(key_for(watcher.view)))


async def memory() -> dict[str, float]:
    async with lobby(*WEB) as server, AsyncExitStack() as open_tabs:
        await play_in_tabs(server, open_tabs)
        with_four = server.megabytes()
        await asyncio.gather(*(play_in_tabs(server, open_tabs) for _ in range(7)))
        return {"memory for a browser guest (MB)": (server.megabytes() - with_four) / 28}


def measure() -> dict[str, float]:
    files = page_files().values()
    return {
        "the page (kB)": sum(len(file.content) for file in files) / 1000,
        "the page, compressed (kB)": sum(len(file.gzipped) for file in files) / 1000,
        **asyncio.run(painting()),
        **asyncio.run(memory()),
    }


if __name__ == "__main__":
    report(measure())
