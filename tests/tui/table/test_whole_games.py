"""Whole games by keys alone."""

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
    async with open_table(*players, rules=rules, size=size, seed=3) as ann:
        await play_out(ann)
        winner = ann.view.players[ann.view.winners[0]].name
        await ann.sees(f"{winner} wins")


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
