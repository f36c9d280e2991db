"""Whole games by keys alone, and seeded mashing of keys, clicks and window sizes."""

import json
import random

import pytest
from rich.cells import cell_len

from passgo.config import SHIPPED
from passgo.engine.files import read_table
from passgo.tui.table.screen import TableScreen
from tests.tui.harness import BOT, sitting

EVERY_RULE = {
    "speed_die": True,
    "parking_jackpot": True,
    "immunity": True,
    "player_loans": True,
    "bank_loans": True,
    "auction_estates": True,
    "hotel_after": 3,
    "deal": 5,
    "starting_cash": 0,
}
KEYS = [
    *["space"] * 14,
    *"bbbaapprcxenuk1234mthsilw[]./?y0",
    *["enter", "escape", "escape", "escape", "tab", "shift+tab", "backspace"],
    *["left", "right", "up", "down", "pageup", "pagedown", "home", "end", "é", "東"],
]


def keys_for(ann) -> list[str]:
    """What a careless player would press, from what the screen offers."""
    text = ann.text()
    for words, keys in (
        ("Space ", ["space"]),
        ("b Buy", ["b"]),
        ("a Auction it", ["a"]),
        ("p Pa", ["p"]),
        ("m Raise", ["m", "y"]),
        ("k Go bankrupt", ["k", "y"]),
        ("Enter ", ["enter"]),
    ):
        if words in text:
            return keys
    raise AssertionError(f"The screen offers no way on:\n{text}")


async def play_out(ann):
    for _ in range(3000):
        if ann.view.over:
            return
        await ann.press(*keys_for(ann))
    raise AssertionError(f"The game did not end:\n{ann.text()}")


@pytest.mark.parametrize(
    ("players", "rules", "size"),
    [
        (("Ann", BOT, BOT), {"deal": 7, "starting_cash": 500}, (120, 30)),
        (("Ann", "Bo", BOT), EVERY_RULE | {"rounds": 20}, (80, 24)),
    ],
    ids=["solo", "hot-seat with house rules"],
)
async def test_a_whole_game_is_played_by_keys(players, rules, size):
    async with sitting(*players, rules=rules, size=size, seed=3) as ann:
        await play_out(ann)
        winner = ann.view.players[ann.view.winners[0]].name
        await ann.sees(f"{winner} wins")


@pytest.mark.parametrize(("squares", "size"), [(16, (80, 24)), (60, (96, 24))])
async def test_a_short_or_long_board_shows_every_square_and_plays(squares, size, tmp_path):
    edition = read_table(SHIPPED / "editions" / "us.toml")
    board = [edition["squares"][0], edition["squares"][10]]
    street = edition["squares"][39]
    board += [
        street | {"name": f"Street {n}", "label": f"S{n:02}", "code": f"S{n:02}"}
        for n in range(squares - 2)
    ]
    colours = list(edition["house_cost"])
    for n, square in enumerate(board[2:]):
        square["color"] = colours[n * len(colours) // len(board)]
    path = tmp_path / "board.json"
    path.write_text(json.dumps(edition | {"squares": board, "chance": [], "chest": []}))
    async with sitting("Ann", "Bo", edition=str(path), rules={"rounds": 3}, size=size) as ann:
        text = ann.text().upper()
        assert all(f"S{n:02}" in text or f"STREET {n}" in text for n in range(squares - 2))
        await play_out(ann)


@pytest.mark.parametrize(
    ("seed", "edition", "rules", "pace"),
    [(1, "us", EVERY_RULE, "instant"), (2, "uk", {}, "normal"), (3, "island", {}, "instant")],
)
async def test_random_keys_clicks_and_resizes_never_crash(seed, edition, rules, pace):
    await mash(seed, edition, rules, pace, 120)


def offered(ann) -> list[str]:
    """The keys on the felt, which keep a game moving."""
    return [choice.key for choice in ann.table.top.asking.prompt.choices if choice.key != "q"]


async def mash(seed, edition, rules, pace, steps):
    chance = random.Random(seed)
    options = {"seed": seed, "edition": edition, "rules": rules, "settings": {"pace": pace}}
    players = ("Ann", "東京", BOT if pace == "instant" else "Cy")
    async with sitting(*players, **options) as ann:
        opening = len(ann.client.log)
        await ann.press("space")
        for _ in range(steps):
            width, height = ann.app.size
            draw = chance.random()
            if draw < (0.5 if width < 80 or height < 24 else 0.04):
                await ann.resize(chance.randint(70, 200), chance.randint(20, 60))
            elif draw < 0.05:
                await ann.resize(chance.randint(1, 30), chance.randint(3, 10))
            elif draw < 0.35 and not isinstance(ann.app.screen, TableScreen):
                await ann.press("escape")
            elif draw < 0.12:
                await ann.click((chance.randrange(width), chance.randrange(height - 1)))
            elif draw > 0.75 and isinstance(ann.app.screen, TableScreen):
                ann.send(chance.choice(offered(ann) or ["escape"]))
                await ann.settle()
            else:
                ann.send(*chance.choices(KEYS, k=chance.randint(1, 3)))
                await ann.settle()
            if ann.client.closed:  # the keys found their way to Leave
                break
            assert {cell_len(strip.text) for strip in ann.strips()} == {ann.app.size.width}
        assert ann.app.crash is None
        assert len(ann.client.log) > opening
