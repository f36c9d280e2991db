"""The dialogs as text, and under a mashing of keys, clicks and sizes.

After a change to their looks: `pytest -n0 --snapshot-update` on this file.
"""

import random

import pytest
from rich.cells import cell_len

from passgo.tui.dialogs.base import SheetDialog
from tests.tui.dialogs.company import MIDGAME, answered, make
from tests.tui.harness import SeatSetup, sitting
from tests.tui.positions import EIGHT, LATE

LENDING = {"bank_loans": True, "player_loans": True, "immunity": True}
KEYS = [
    *"ysnwcxralkp+-019/[é東",
    *["left", "right", "up", "down", "space"] * 4,
    *["tab", "shift+tab", "enter", "backspace", "delete", "home", "end", "pageup", "pagedown"],
]


def inside(person):
    """The top dialog alone, so that a change to the table beneath it changes no snapshot."""
    box = person.app.screen.query_one("#dialog").region
    rows = person.strips()[box.y : box.bottom]
    return "\n".join(strip.crop(box.x, box.right).text for strip in rows)


async def tour(ann):
    """Each dialog of a late game in turn, by name. Bots and the coach have no part in it."""
    await ann.press("m", "right", "right", "down", "down", "down", "left")
    yield "manage"
    await ann.press("escape", "t", "down", "space", "left", "down", "space", "1", "5", "0")
    yield "trade"
    await ann.press("s")
    yield "offer"
    await ann.press("n", "?", "left")
    yield "rules"
    await ann.press("escape")
    await make(ann.client, 0, "roll")
    await ann.settle()
    await ann.press("m", "x", "left")
    yield "debt"
    await ann.press("escape")
    for seat in (0, 7, 6, 5, 4, 3, 2):
        await make(ann.client, seat, "resign")
    await ann.sees("Bo wins!")
    await answered(ann)
    yield "end"
    for page in ("dice", "landings", "money"):
        await ann.press("left")
        yield page


@pytest.mark.parametrize("size", [(80, 24), (120, 30)], ids=["80x24", "120x30"])
async def test_late_in_an_eight_player_game(size, snapshot):
    async with sitting(*EIGHT, **LATE, size=size, table={"hints": False}) as ann:
        async for name in tour(ann):
            assert inside(ann) == snapshot(name=name)


async def test_the_ascii_setting_leaves_nothing_else_in_a_dialog():
    async with sitting(*EIGHT, **LATE, size=(80, 24), settings={"ascii": True}) as ann:
        async for name in tour(ann):
            assert ann.text().isascii(), name


async def test_names_that_look_like_markup_stay_text():
    async with sitting("[red]x[/", "[@click=q]x", size=(80, 24), dice=[1, 2]) as ann:
        for key in "mts":
            await ann.press(key)
            assert "[red]x[/" in ann.text()
            await ann.press("escape")


@pytest.mark.parametrize("opener", "mts?")
async def test_random_keys_clicks_and_resizes_never_crash_a_dialog(opener):
    chance = random.Random(opener)
    setup = {"東京の山田さん": MIDGAME["Ann"], "Bo": MIDGAME["Bo"]}
    players = ("東京の山田さん", SeatSetup("bot", "Bo"), "Cy")
    async with sitting(*players, size=(80, 24), setup=setup, rules=LENDING) as ann:
        await mash(ann, opener, chance, 40)


async def mash(ann, opener, chance, steps):
    for _ in range(steps):
        if ann.app.screen is ann.table:
            await ann.press(opener)
            assert isinstance(ann.app.screen, SheetDialog)
        width, height = ann.app.size
        draw = chance.random()
        if draw < 0.1:
            await ann.resize(chance.randint(1, 60), chance.randint(3, 20))
            await ann.resize(chance.randint(80, 130), chance.randint(24, 40))
        elif draw < 0.4:
            await ann.click((chance.randrange(width), chance.randrange(height)))
        else:
            for key in chance.choices(KEYS, k=3):
                if ann.app.screen is not ann.table:
                    await ann.press(key)
        assert {cell_len(strip.text) for strip in ann.strips()} == {ann.app.size.width}
