"""Snapshots of the dialogs, and random keys, clicks and resizes.

After a change to their looks: `pytest -n0 --snapshot-update` on this file.
"""

import json
import random

import pytest
from rich.cells import cell_len

from passgo.config import SHIPPED
from passgo.engine.files import read_table
from passgo.tui.dialogs.base import SheetDialog
from tests.tui.dialogs.helpers import MIDGAME, answered, line_with, make_moves
from tests.tui.harness import SeatSetup, open_table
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


async def each_dialog(ann):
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
    await make_moves(ann.client, 0, "roll")
    await ann.settle()
    await ann.press("m", "x", "left")
    yield "debt"
    await ann.press("escape")
    for seat in (0, 7, 6, 5, 4, 3, 2):
        await make_moves(ann.client, seat, "resign")
    await ann.sees("Bo wins!")
    await answered(ann)
    yield "end"
    for page in ("dice", "landings", "money"):
        await ann.press("left")
        yield page


@pytest.mark.parametrize("size", [(80, 24), (120, 30)], ids=["80x24", "120x30"])
async def test_late_in_an_eight_player_game(size, snapshot):
    async with open_table(*EIGHT, **LATE, size=size, table={"hints": False}) as ann:
        async for name in each_dialog(ann):
            assert inside(ann) == snapshot(name=name)


async def test_the_ascii_setting_leaves_nothing_else_in_a_dialog():
    async with open_table(*EIGHT, **LATE, size=(80, 24), settings={"ascii": True}) as ann:
        async for name in each_dialog(ann):
            assert ann.text().isascii(), name


async def test_names_that_look_like_markup_stay_text():
    async with open_table("[red]x[/", "[@click=q]x", size=(80, 24), dice=[1, 2]) as ann:
        for key in "mts":
            await ann.press(key)
            assert "[red]x[/" in ann.text()
            await ann.press("escape")


@pytest.mark.parametrize("opener", "mts?")
async def test_random_keys_clicks_and_resizes_never_crash_a_dialog(opener):
    chance = random.Random(opener)
    setup = {"東京の山田さん": MIDGAME["Ann"], "Bo": MIDGAME["Bo"]}
    players = ("東京の山田さん", SeatSetup("bot", "Bo"), "Cy")
    async with open_table(*players, size=(80, 24), setup=setup, rules=LENDING) as ann:
        await send_random_input(ann, opener, chance, 40)


async def send_random_input(ann, opener, chance, steps):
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


async def test_a_long_board_with_large_sums_shows_every_figure_whole(tmp_path):
    edition = read_table(SHIPPED / "editions" / "us.toml")
    colours = list(edition["house_cost"])
    street = {"kind": "street", "price": 400_000, "rent": [n * 250_000 for n in range(1, 7)]}
    streets = [street | {"name": f"Straße {n}", "color": colours[n // 8]} for n in range(58)]
    edition |= {"squares": [*edition["squares"][:11:10], *streets], "chance": [], "chest": []}
    edition |= {"currency": "{} kr", "house_cost": dict.fromkeys(colours, 1_000_000)}
    path = tmp_path / "board.json"
    path.write_text(json.dumps(edition))
    setup = {"Ann": {"cash": 15_000_000, "deeds": list(range(2, 60))}}
    async with open_table("Ann", "Bo", edition=str(path), size=(96, 24), setup=setup) as ann:
        await ann.press("m", "right", "right")
        assert line_with(ann, "▶█").count(" 500,000 kr -1,000,000 kr") == 1
        assert "Cash 15,000,000 kr → 13,000,000 kr" in ann.text()
        await ann.press("escape", "t", "left", "+", "down", "space")
        assert "− 10,000 kr +" in line_with(ann, "✓    Cash")
        await ann.press("escape", "s")
        assert "15,000,000 kr 38,200,000" in line_with(ann, "1st")
        await ann.press("6")
        assert "Straße 57" in inside(ann)
