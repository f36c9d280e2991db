"""Whole island games through the screen."""

from random import Random

from tests.tui.harness import BOT, open_table
from tests.tui.table.test_whole_games import way_on

ANSWERS = {
    "roll": ["space"],
    "end": ["space"],
    "fly": ["enter"],
    "debt": ["y"],
    "sell": ["a"],
    "skill": ["g", "m", "f", "d"],
    "shop": ["1", "2", "3", "e"],
    "settle": ["d", "y"],
}


async def test_a_whole_game_is_played_by_keys_to_its_score_sheet():
    async with open_table("Ann", BOT, edition="island", size=(44, 18), seed=2) as ann:
        for _ in range(400):
            if ann.view.over:
                break
            await ann.press(*ANSWERS[ann.view.decision])
        await ann.sees("wins")
        assert ann.view.last_lap and all(player.finished for player in ann.view.players)
        for page in "123456789":
            await ann.press(page)
        assert "throws of the Cranny die" in ann.text()


async def test_a_whole_game_is_played_by_clicks_on_an_upright_phone():
    buttons = [
        "Space ",
        "Enter Fly",
        "[y ",
        "[a Sell",
        "[g ",
        "[m M",
        "[1 ",
        "[2 ",
        "[3 ",
        "[e ",
        "[d ",
    ]
    async with open_table("Ann", BOT, edition="island", size=(50, 44), seed=2) as ann:
        for _ in range(400):
            if ann.view.over:
                break
            await ann.tap(way_on(ann, buttons if ann.app.screen is ann.table else ["[n ", "[y "]))
        await ann.sees("wins")
        assert ann.view.last_lap and ann.view.players[0].decorations


async def test_random_keys_clicks_and_resizes_never_crash_it():
    dice = Random(4)
    keys = [*"aackxyrrtpp1234gmfdneswv", "enter", "escape", "tab", "up", "down", "left", "right"]
    async with open_table("Ann", "界界界界界界界界", "[/]", edition="island", seed=4) as ann:
        for _ in range(250):
            roll = dice.random()
            if roll < 0.03:
                await ann.resize(dice.randint(44, 200), dice.randint(18, 60))
            elif roll < 0.1:
                width, height = ann.app.size
                await ann.click((dice.randrange(width), dice.randrange(1, height - 1)))
            elif roll < 0.6 and not ann.view.over:
                await ann.press("escape", dice.choice(ANSWERS[ann.view.decision]))
            else:
                await ann.press(dice.choice(keys))
        assert ann.app.is_running and ann.view.round > 4
