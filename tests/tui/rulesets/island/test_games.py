"""Whole island games through the screen."""

from random import Random

from tests.tui.harness import BOT, open_table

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
    async with open_table("Ann", BOT, edition="island", size=(80, 24), seed=2) as ann:
        for _ in range(400):
            if ann.view.over:
                break
            await ann.press(*ANSWERS[ann.view.decision])
        await ann.sees("Penalties")
        assert ann.view.last_lap and all(player.finished for player in ann.view.players)
        for page in "12345678":
            await ann.press(page)
        assert "throws of the Cranny die" in ann.text()


async def test_random_keys_clicks_and_resizes_never_crash_it():
    dice = Random(4)
    keys = [*"aackxyrrtpp1234gmfdnesw", "enter", "escape", "tab", "up", "down", "left", "right"]
    async with open_table("Ann", "界界界界界界界界", "[/]", edition="island", seed=4) as ann:
        for _ in range(250):
            roll = dice.random()
            if roll < 0.03:
                await ann.resize(dice.randint(70, 200), dice.randint(22, 60))
            elif roll < 0.1:
                width, height = ann.app.size
                await ann.click((dice.randrange(width), dice.randrange(1, height - 1)))
            elif roll < 0.6 and not ann.view.over:
                await ann.press("escape", dice.choice(ANSWERS[ann.view.decision]))
            else:
                await ann.press(dice.choice(keys))
        assert ann.app.is_running and ann.view.round > 4
