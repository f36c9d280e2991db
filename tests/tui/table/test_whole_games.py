"""Whole games by keys alone, and by clicks alone."""

import json

import pytest

from passgo.config import SHIPPED
from passgo.engine.files import read_table
from tests.tui.harness import BOT, open_table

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


# What a careless player would press, by the first of these words that the screen offers.
WAYS_ON = {
    "Space ": ["space"],
    "b Buy": ["b"],
    "a Auction it": ["a"],
    "p Pa": ["p"],
    "m Raise": ["m", "y"],
    "k Go bankrupt": ["k", "y"],
    "Enter ": ["enter"],
    "i Read": ["i", "n"],
}


def way_on(ann, ways=WAYS_ON):
    text = ann.text()
    offered = [words for words in ways if words in text]
    assert offered, f"The screen offers no way on:\n{text}"
    return offered[0]


async def play_out(ann):
    for _ in range(3000):
        if ann.view.over:
            return
        await ann.press(*WAYS_ON[way_on(ann)])
    raise AssertionError(f"The game did not end:\n{ann.text()}")


@pytest.mark.parametrize(
    ("players", "rules", "size"),
    [
        (("Ann", BOT, BOT), {"deal": 7, "starting_cash": 500}, (44, 18)),
        (("Ann", "Bo", BOT), EVERY_RULE | {"rounds": 20}, (80, 24)),
    ],
    ids=["solo", "hot-seat with house rules"],
)
async def test_a_whole_game_is_played_by_keys(players, rules, size):
    async with open_table(*players, rules=rules, size=size, seed=3) as ann:
        await play_out(ann)
        winner = ann.view.players[ann.view.winners[0]].name
        await ann.sees(f"{winner} wins")


async def test_a_whole_game_is_played_by_clicks_on_an_upright_phone():
    rules = {"deal": 7, "starting_cash": 500}
    async with open_table("Ann", BOT, BOT, rules=rules, size=(50, 44), seed=3) as ann:
        for _ in range(1000):
            if ann.view.over:
                break
            at_table = ann.app.screen is ann.table
            await ann.tap(
                way_on(ann, WAYS_ON if at_table else ["[n Re", "[n Turn", "[n De", "[y "])
            )
        await ann.sees(f"{ann.view.players[ann.view.winners[0]].name} wins")


@pytest.mark.parametrize(("squares", "size"), [(16, (80, 24)), (60, (96, 24))])
async def test_a_short_or_long_board_shows_every_square_and_plays(squares, size, tmp_path):
    edition = read_table(SHIPPED / "editions" / "us.toml")
    board = [edition["squares"][0], edition["squares"][10]]
    street = edition["squares"][39]
    board += [
        street | {"name": f"Street {n}", "id": f"s{n}", "label": f"S{n:02}", "code": f"S{n:02}"}
        for n in range(squares - 2)
    ]
    colours = list(edition["house_cost"])
    for n, square in enumerate(board[2:]):
        square["color"] = colours[n * len(colours) // len(board)]
    path = tmp_path / "board.json"
    path.write_text(json.dumps(edition | {"squares": board, "chance": [], "chest": []}))
    async with open_table("Ann", "Bo", edition=str(path), rules={"rounds": 3}, size=size) as ann:
        text = ann.text().upper()
        assert [
            n for n in range(squares - 2) if f"S{n:02}" not in text and f"STREET {n}" not in text
        ] == []
        await play_out(ann)
