"""Real Chromium, as a desktop or as a phone, and a person who uses the page in it."""

import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import Page, async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on PATH")

PATIENCE = 60_000  # milliseconds; there only to end a hang
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    # These halve the cost of a launch: its own toolbar is drawn as web pages.
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
    "--no-first-run",
    "--no-proxy-server",
    # game.test is loopback without being a secure context, as a host on a home network is.
    "--host-resolver-rules=MAP *game.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_PHONE = {"is_mobile": True, "has_touch": True}
DEVICES = {
    "desktop": {"viewport": {"width": 1100, "height": 620}},
    "sideways": {"viewport": {"width": 844, "height": 390}, **_PHONE},
    "upright": {"viewport": {"width": 390, "height": 664}, **_PHONE},
}

# The middle of the last or first place where some words are on the screen, in the window's pixels.
_FIND = """([words, first]) => {
  const row = [...document.querySelectorAll("#text > div")][first ? "find" : "findLast"](
    (each) => each.textContent.includes(words));
  if (!row) return null;
  let offset = row.textContent[first ? "indexOf" : "lastIndexOf"](words) + (words.length >> 1);
  const nodes = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (offset >= nodes.nextNode().length) offset -= nodes.currentNode.length;
  const range = new Range();
  range.setStart(nodes.currentNode, offset);
  range.setEnd(nodes.currentNode, offset + 1);
  const [letter, line] = [range, row].map((each) => each.getBoundingClientRect());
  return [letter.x + letter.width / 2, line.y + line.height / 2];
}"""


class Visitor:
    def __init__(self, page: Page, is_phone: bool):
        self.page, self.is_phone = page, is_phone
        self.problems: list[str] = []  # uncaught errors, and breaches of the security policy
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note)

    async def rows(self) -> list[str]:
        return await self.page.locator("#text > div").all_text_contents()

    async def sees(self, words: str, within="#text") -> None:
        await expect(self.page.locator(within)).to_contain_text(words, timeout=PATIENCE)

    async def stops_seeing(self, words: str) -> None:
        await expect(self.page.locator("#text")).not_to_contain_text(words, timeout=PATIENCE)

    async def has_shown(self, selector: str, is_shown=True) -> None:
        await expect(self.page.locator(selector)).to_be_visible(visible=is_shown, timeout=PATIENCE)

    async def has_title(self, pattern: str) -> None:
        await expect(self.page).to_have_title(re.compile(pattern), timeout=PATIENCE)

    async def place_of(self, words: str, first=False) -> tuple[float, float]:
        """Once they have stopped moving: a tap on a screen that is being laid out goes astray."""
        before = None
        for _ in range(30):
            await self.sees(words)
            place = await self.page.evaluate(_FIND, [words, first])
            if place and place == before:
                return place
            before = place
            await self.page.wait_for_timeout(150)
        raise AssertionError(f"{words!r} is on no one line of:\n" + "\n".join(await self.rows()))

    async def click(self, words: str, first=False) -> None:
        place = await self.place_of(words, first)
        await (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(*place)

    async def swipe(self, x: float, y: float, *, down: float) -> None:
        devtools = await self.page.context.new_cdp_session(self.page)
        for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x, "y": y + down * step / 4}]
            await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def choose(self, key: str, label: str) -> None:
        """By its key at a desk, and by a tap on a phone."""
        if self.is_phone:
            await self.click(label)
        else:
            await self.sees(label)
            await self.page.keyboard.press(key)

    async def enter(self, text: str) -> None:
        """Type into the field that is open, and press Enter."""
        if self.is_phone:
            await self.has_shown("#type.primary")
            if not await self.page.locator("#compose").is_visible():
                await self.page.tap("#type")
            await self.page.keyboard.insert_text(text)
        else:
            await expect(self.page.locator("#input-method")).to_be_focused(timeout=PATIENCE)
            await self.page.keyboard.type(text)
        await self.page.keyboard.press("Enter")

    async def sit_down(self, link: str, name="Ann") -> None:
        await self.page.goto(link)
        await self.sees("Your name")
        await self.enter(name)
        await self.stops_seeing("Your name")

    def _note(self, message) -> None:
        if re.search("Content.Security.Policy|Trusted", message.text):
            self.problems.append(message.text)


@asynccontextmanager
async def visiting(device="desktop", **options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        context = await browser.new_context(**DEVICES[device] | options)
        visitor = Visitor(await context.new_page(), device != "desktop")
        try:
            yield visitor
            assert not visitor.problems
        except AssertionError:
            print(*await visitor.rows(), sep="\n")  # pytest shows the screen
            raise
        finally:
            await browser.close()
