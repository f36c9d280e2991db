"""Seeded random keys, clicks and window sizes. A seed always leads to the same screens."""

import asyncio
import random

import pytest
from rich.cells import cell_len

from passgo.engine.events import TurnBegan
from tests.tui.dialogs.helpers import answered
from tests.tui.harness import BOT, open_table
from tests.tui.table.test_whole_games import EVERY_RULE

KEYS = [
    *["space"] * 14,
    *"bbbaapprcxenuk1234mthsilwv[]./?y0",
    *["enter", "escape", "escape", "escape", "tab", "shift+tab", "backspace"],
    *["left", "right", "up", "down", "pageup", "pagedown", "home", "end", "é", "東"],
]
SMALL_WINDOWS = [(44, 18), (50, 44), (44, 40), (90, 19), (70, 24)]
STEPS = 120
PEOPLE = ("Ann", "東京", "Cy")


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    """An animation stands at its first frame until a key skips it, so no step is a race."""
    monkeypatch.setattr(
        "passgo.tui.screens.table.screen._TIME_SCALES", {"instant": 0, "fast": 1e6, "normal": 1e6}
    )
    monkeypatch.setattr("passgo.tui.screens.table.playback.is_busy", lambda: False)
    monkeypatch.setattr("passgo.tui.screens.table.input_handler._REACTION_TIME", 0)


@pytest.mark.parametrize(
    ("seed", "players", "edition", "rules", "pace"),
    [
        (1, ("Ann", "東京", BOT), "us", EVERY_RULE, "instant"),
        (2, PEOPLE, "uk", {}, "normal"),
        (3, PEOPLE, "island", {}, "instant"),
    ],
)
async def test_random_keys_clicks_and_resizes_never_crash(seed, players, edition, rules, pace):
    _, log = await play_at_random(
        seed, players, STEPS, edition=edition, rules=rules, settings={"pace": pace}
    )
    assert sum(isinstance(event, TurnBegan) for event in log) > 3 * len(players)


async def test_the_same_seed_leads_to_the_same_screens():
    assert await play_at_random(4, PEOPLE, 30) == await play_at_random(4, PEOPLE, 30)


async def play_at_random(seed, players, steps, **options):
    """Every screen on the way, and the game's log."""
    rng, screens = random.Random(seed), []
    # Keys typed ahead would race a bot's moves, so only people get them in bursts.
    most_keys = 1 if BOT in players else 3
    async with open_table(*players, seed=seed, **options) as ann:
        for _ in range(steps):
            await step(ann, rng, most_keys)
            await answered(ann)
            assert not ann.client.closed
            assert {cell_len(strip.text) for strip in ann.strips()} == {ann.app.size.width}
            screens.append(ann.text())
        assert ann.app.crash is None
        return screens, list(ann.client.log)


async def step(ann, rng, most_keys):
    width, height = ann.app.size
    draw, at_table = rng.random(), ann.app.screen is ann.table
    if draw < (0.5 if width < 44 or height < 18 else 0.06):
        await ann.resize(
            *rng.choice(SMALL_WINDOWS)
            if rng.random() < 0.5
            else (rng.randint(44, 200), rng.randint(18, 60))
        )
    elif draw < 0.08:
        await ann.resize(*rng.choice([(1, 1), (rng.randint(1, 43), rng.randint(1, 17))]))
    elif draw < 0.15:
        await ann.click((rng.randrange(width), rng.randrange(max(1, height - 1))))
    elif draw > 0.6 and (not at_table or ann.app.chat.is_open):
        ann.send("escape")
    elif draw > 0.5 and at_table:  # a key of the prompt, which keeps the game moving
        keys = [choice.key for choice in ann.table.state.prompt.choices if choice.key != "q"]
        ann.send(rng.choice(keys or ["space"]))
    else:
        await burst(ann, rng.choices(KEYS, k=rng.randint(1, most_keys)))


async def burst(ann, keys):
    """Type the keys as over a slow link: the screen has them all before the table hears of any."""
    typed, request = asyncio.Event(), ann.client.request

    async def delayed(message):
        await typed.wait()
        return await request(message)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ann.client, "request", delayed)
        ann.send(*keys)
        for _ in keys:  # one that finds a dialog opening goes round again
            await ann.pilot.pause(0)
    typed.set()
