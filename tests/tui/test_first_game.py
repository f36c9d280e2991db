import random
import re
import tempfile
from contextlib import asynccontextmanager

import pytest

from passgo.engine.rulesets import NAMES
from passgo.net.saves.catalog import list_games
from passgo.tui.first_game.table import first_game
from passgo.tui.screens.first_game import FirstGameScreen
from passgo.tui.screens.home.title import TitleScreen
from tests.tui.plain.user import PlainUser
from tests.tui.screens.harness import at_title

WRONG_KEYS = [*"abcdefghijklmnprstuvwxyz123!=+-", "space", "enter", "left", "right", "backspace"]


def marked(*instructions):
    return re.findall(r"\[(.+?)\]", " ".join(instructions))


def words(text):
    return set(re.findall(r"\w+", text))


@asynccontextmanager
async def learning(name, size=(80, 24)):
    async with at_title(size) as child:
        await child.press("?", name[0])
        await child.reaches_table()
        yield child


async def at_the_guides_next_word(child):
    """Wait for the partner, and for the table to have answered every key."""
    guide, table = child.client, child.table
    await child.until(lambda: not (guide.step.partner or table.input.sending))
    await child.settle()


async def obey(child):
    step = child.client.step
    for key in marked(step.press, step.in_dialog):
        await child.press(key.lower())
    await child.until(lambda: child.client.step is not step and child.is_at_table)
    await at_the_guides_next_word(child)


@pytest.mark.parametrize("size", [(44, 18), (80, 24)], ids=["44x18", "80x24"])
@pytest.mark.parametrize("name", NAMES)
async def test_pressing_what_the_guide_says_wins_and_leaves_nothing_saved(
    name, size, tmp_path, monkeypatch
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    async with learning(name, size) as child:
        guide = child.client
        while not guide.is_finished:
            wanted = words(f"{guide.step.say} {guide.instruction}")
            await child.until(lambda wanted=wanted: wanted <= words(child.text()))
            await obey(child)
        assert guide.view.winners == guide.seats
        await child.press("space")
        await child.sees("You are ready")
        await child.press("enter")
        await child.until(lambda: isinstance(child.app.screen, TitleScreen))
    assert list_games() == []
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("name", NAMES)
async def test_wrong_keys_cannot_spoil_it(name):
    keys = random.Random(1)
    async with learning(name) as child:
        guide = child.client
        while not guide.is_finished:
            await child.press(*keys.sample(WRONG_KEYS, 4))
            await at_the_guides_next_word(child)
            while not isinstance(child.app.screen, FirstGameScreen):
                await child.press("escape")
            if not guide.is_finished:
                await child.press("escape")
                await obey(child)
        assert guide.view.winners == guide.seats


async def test_a_look_at_the_statistics_does_not_bring_them_back_over_the_last_words():
    async with learning("island") as child:
        await child.press("s", "escape")
        while not child.client.is_finished:
            await obey(child)
        await child.press("space")
        await child.sees("You are ready")


@pytest.mark.parametrize(("name", "learner"), [("classic", "Mary Ann"), ("island", "bolt")])
async def test_in_plain_mode_wrong_lines_are_refused_and_the_guides_win(name, learner):
    async with first_game(name, learner) as guide:
        child = PlainUser(guide)
        assert f"Guide: {guide.step.say}" in await child.types()
        while not guide.is_finished:
            step = guide.step
            assert f"Not now. {guide.instruction}" in await child.types("resign")
            assert "real game" in await child.types("auto")
            assert step.say in await child.types("learn")
            await child.types(*marked(step.type))
            await guide.settled()
            assert guide.step is not step
        assert guide.view.winners == guide.seats
        assert guide.script.last_words[0] in child.output
        await child.types("quit")
