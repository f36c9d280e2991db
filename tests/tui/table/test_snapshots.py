"""The table as text. After a change to its looks: `pytest -n0 --snapshot-update` on this file."""

import pytest

from passgo.tui.theme.ascii import to_ascii
from passgo.tui.theme.palette import PALETTES
from tests.tui.harness import open_table
from tests.tui.positions import EIGHT, LATE

SIZES = pytest.mark.parametrize(
    "size", [(44, 18), (50, 44), (80, 24), (120, 30)], ids=lambda size: "{}x{}".format(*size)
)


@SIZES
async def test_the_first_turn(size, snapshot):
    async with open_table(*EIGHT, dice=[2, 4], size=size) as ann:
        assert ann.text() == snapshot(name="roll")
        await ann.press("space")
        assert ann.text() == snapshot(name="buy")
        await ann.press("a", "3")
        assert ann.text() == snapshot(name="auction")


@SIZES
async def test_late_in_the_game(size, snapshot):
    async with open_table(*EIGHT, **LATE, size=size) as ann:
        await ann.press("space")
        assert ann.text() == snapshot(name="debt")
        await ann.press("w", "up", "up")
        assert ann.text() == snapshot(name="inspect")
        await ann.press(".")
        assert ann.text() == snapshot(name="menu")


@pytest.mark.parametrize("size", [(44, 18), (80, 24), (200, 55)])
async def test_the_ascii_setting_leaves_nothing_else_on_the_table(size):
    async with open_table(*EIGHT, **LATE, size=size) as ann:
        await ann.press("space", "up")
        drawn = ann.text()
        ann.app.change_settings(ascii=True)
        await ann.settle()
        assert ann.text().isascii()
        if size[0] < 200:  # a large board has letters in place of its pictures
            assert ann.text().split() == to_ascii(drawn).split()


async def test_a_change_of_theme_repaints_the_board():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        for name, palette in PALETTES.items():
            ann.app.change_settings(theme=name)
            await ann.settle()
            style = ann.app.screen.get_style_at(*ann.find("your turn"))
            assert style.bgcolor.get_truecolor().hex == palette.colour("centre")


async def test_a_change_of_colours_reaches_dialogs_as_well_as_the_board():
    async with open_table("Ann", "Bo", dice=[1, 2], settings={"theme": "light"}) as ann:
        await ann.press("!")
        for depth in ("16", "truecolor"):
            ann.app.change_settings(colours=depth)
            await ann.settle()
            style = ann.app.screen.get_style_at(*ann.find("Go back"))
            gold = PALETTES["light"].for_depth(depth).colour("gold")
            assert style.bgcolor.get_truecolor().hex == gold
