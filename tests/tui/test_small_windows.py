"""Every screen and dialog other than the table, from the least window up; and below it."""

import asyncio
import importlib
import pkgutil

import pytest
from textual.containers import Horizontal
from textual.screen import ModalScreen

import passgo.tui
from passgo.net.server.access import Identity
from passgo.tui.guest import run_guest
from passgo.tui.widgets.choose import Choose
from passgo.tui.widgets.dialog import AskAmount
from passgo.tui.widgets.menu import MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.sheet import Sheet
from passgo.tui.widgets.text import clip
from tests.tui.clipping import clipping
from tests.tui.dialogs.helpers import MIDGAME, beside
from tests.tui.harness import open_table
from tests.tui.positions import EIGHT, LATE
from tests.tui.screens.conftest import login, server  # noqa: F401
from tests.tui.screens.harness import ANN, BOT, at_title, setup_of
from tests.tui.terminal.fakes import FakeTerminal
from tests.tui.tour import TOURS

LEAST, UPRIGHT = (44, 18), (50, 44)
SIZES = pytest.mark.parametrize("size", [LEAST, UPRIGHT], ids=["44x18", "50x44"])


def every_dialog():
    for module in pkgutil.walk_packages(passgo.tui.__path__, "passgo.tui."):
        if module.name.split(".")[2] != "terminal":  # it has a driver only Windows can import
            importlib.import_module(module.name)
    kinds = [ModalScreen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds if kind.__module__.startswith("passgo.")}


async def laid_out(person):
    await person.settle()
    painted = []
    person.app.screen.call_after_refresh(painted.append, True)
    await person.until(lambda: painted)
    await person.settle()


async def scroll_to(person, text):
    """By clicks alone."""
    await laid_out(person)
    for way in ("more above", "more below"):
        while text not in person.text() and way in person.text():
            await person.click(way)
            await laid_out(person)


@SIZES
async def test_no_screen_or_dialog_is_clipped(size, monkeypatch):
    faults, visited = [], set()
    for tour in TOURS:
        async for name, person in tour(size):
            await laid_out(person)
            visited.update(type(person.app.screen).__mro__)
            with person.app._context():
                faults += [f"{name}: {each}" for each in clipping(person.app.screen, monkeypatch)]
    assert not faults, "\n".join(faults)
    missed = sorted(kind.__name__ for kind in every_dialog() - visited)
    assert not missed, f"Add a stop to tests/tui/tour.py for {', '.join(missed)}"


async def test_the_check_for_clipping_finds_each_kind_of_it(monkeypatch):
    def paint(canvas):
        canvas.write(0, 0, clip("Mediterranean", 6))
        canvas.write(40, 1, "Boardwalk")
        canvas.write(2, 0, "Baltic")

    class Careless(Panel[None]):
        def body(self):
            wide, low = TextBlock("Wide"), TextBlock("One", "Two")
            wide.styles.width, low.styles.height = 60, 1
            yield from (Sheet(paint, rows=2), Horizontal(wide), low)

    async with at_title(LEAST) as ann:
        await ann.app.push_screen(Careless("Careless"))
        await laid_out(ann)
        found = "\n".join(clipping(ann.app.screen, monkeypatch))
        for fault in ("cut short", "is outside", "written over", "column 60", "needs 2 lines"):
            assert fault in found


@SIZES
async def test_clicks_alone_reach_the_last_house_rule_and_start_the_game(size):
    async with at_title(size) as ann:
        await ann.click("New game")
        await scroll_to(ann, "Rounds")
        await ann.step("Rounds")
        await ann.click("Start")
        await ann.reaches_table()
        assert ann.view.rules.rounds == 1


async def test_keys_scroll_a_long_text():
    async with at_title(LEAST) as ann:
        await ann.press("?")
        await laid_out(ann)
        assert "coming back" not in ann.text()
        await ann.press("pagedown", "pagedown")
        await ann.sees("coming back")


async def test_the_arrows_keep_the_highlighted_item_of_a_long_menu_in_sight():
    async with at_title(LEAST) as ann:
        await ann.app.push_screen(Choose("Long", [MenuItem(f"Item {n}.", int) for n in range(40)]))
        await laid_out(ann)
        for keys, item in ((["down"] * 20, 20), (["end"], 39), (["down"], 0)):
            await ann.press(*keys)
            await ann.sees(f"▸ Item {item}.")


@SIZES
async def test_clicks_alone_trade_and_build(size):
    async with open_table("Ann", "Bo", size=size, setup=MIDGAME) as ann:
        await ann.press("t")
        for target in ("Illinois", "You give", "Pacific", "Send"):
            await scroll_to(ann, target)
            await ann.click(target)
        await laid_out(ann)
        assert "Illinois" in ann.text()
        assert "Pacific" in ann.text()
        await ann.click("Accept")
        assert (ann.view.owners[24], ann.view.owners[31]) == (0, 1)
        await ann.press("m")
        await scroll_to(ann, "Illinois")
        await ann.click(beside(ann, "Illinois", "+"))
        await ann.click("Confirm")
        assert ann.view.buildings[24] == 1


async def test_an_open_dialog_follows_the_phone_as_it_turns(monkeypatch):
    async with open_table(*EIGHT, **LATE, size=(120, 30)) as ann:
        await ann.press("t", "down", "space", "left", "7")
        for size in (LEAST, UPRIGHT, (100, 18), (120, 30)):
            await ann.resize(*size)
            await laid_out(ann)
            assert "$7" in ann.text()
            assert not clipping(ann.app.screen, monkeypatch)


async def test_an_upright_window_has_buttons_three_lines_tall():
    async with at_title(UPRIGHT) as ann:
        for off_centre in (-1, 1):
            await ann.press("s")
            await laid_out(ann)
            x, y = ann.find("Enter Done")
            await ann.click((x - 5, y + off_centre))
            assert len(ann.app.screen_stack) == 1


async def test_a_window_too_small_hides_the_screen_takes_no_key_for_it_and_gives_it_back():
    async with open_table("Ann", "Bo", size=(80, 24)) as ann:
        answers = []
        ann.app.push_screen(AskAmount("Bid", "", "Bid", least=1, most=9, start=5), answers.append)
        await ann.resize(43, 18)
        await ann.sees("p Play in plain mode")
        await ann.press("7", "enter")
        await ann.resize(*LEAST)
        await ann.sees("Enter Bid")
        await ann.press("enter")
        assert answers == [5]


async def test_a_window_too_small_can_be_left_or_played_in_plain_mode_by_clicks():
    async with open_table("Ann", "Bo", size=(50, 44)) as ann:
        await ann.press("t")
        await ann.resize(40, 14)
        await ann.sees("q Leave")
        await ann.click("q Leave")
        await ann.sees("Esc Stay")
        await ann.click("Stay")
        await ann.sees("Play in plain mode")
        await ann.pilot.click(offset=ann.find("Play in plain mode"))
        await ann.until(lambda: ann.app.wants_plain)


async def test_the_pager_skips_no_line():
    async with at_title(LEAST) as ann:
        await ann.app.push_screen(Choose("Long", [MenuItem(f"Item {n}.", int) for n in range(40)]))
        await laid_out(ann)
        text = ann.text()
        while "more below" in ann.text():
            await ann.click("more below")
            await laid_out(ann)
            text += ann.text()
        assert all(f"Item {n}." in text for n in range(40))


async def test_at_the_title_a_window_too_small_starts_a_game_for_plain_mode():
    async with at_title((30, 8)) as ann:
        await ann.sees("New game in plain mode")
        ann.send("p")
        await ann.gone()
        assert ann.app.wants_plain
        assert ann.client.seats


async def test_a_guest_in_a_window_too_small_goes_on_in_plain_mode_in_the_same_seat(server):  # noqa: F811
    terminal = FakeTerminal(size=(40, 12))
    terminal.has_terminal, terminal.gone = True, asyncio.Event()
    game = await server.open(setup_of(ANN, BOT), seed=1)
    async with await server.connect(Identity(table=game, owner=True)) as client:
        playing = asyncio.create_task(run_guest(client, terminal, lambda _: []))
        await terminal.shows("Play in plain mode")
        terminal.send(b"p")
        await terminal.shows("Type help")
        terminal.send(b"roll\r")
        await client.until(lambda: client.view.players[0].at)
        terminal.send(b"quit\r")
        await playing
