"""The table's one list of keys."""

import random

import pytest

from passgo.engine.rng import Rng
from tests.tui.harness import open_table
from tests.tui.table.test_whole_games import EVERY_RULE

CLASSIC = {"roll", "buy", "end", "bus", "bid"}
ISLAND = {"roll", "fly", "sell", "skill", "shop", "end"}


@pytest.mark.parametrize(
    ("edition", "rules", "decisions"),
    [
        ("us", EVERY_RULE | {"starting_cash": 900}, CLASSIC),
        ("us", {"deal": 9, "starting_cash": 0}, {"debt"}),
        ("island", {}, ISLAND),
    ],
)
async def test_no_ruleset_takes_a_key_of_the_table(edition, rules, decisions):
    rng, seen, names = random.Random(1), set(), ["Ann", "Bo", "Cy"]
    async with open_table(*names, edition=edition, rules=rules) as ann:
        table, state = ann.table, ann.table.state
        game = state.ruleset.start(ann.view.edition, ann.view.rules, names, Rng(b"k" * 16))
        for _ in range(600):
            view = game.view(range(3))
            if view.over:
                break
            state.load(view, ())
            state.sync_seat()
            table._update_prompt()
            choices = table.keys()
            keys = [choice.key for choice in choices if choice.key]
            assert len(keys) == len(set(keys)), view.decision
            assert "i" not in keys or view.offers
            assert "enter" not in keys or state.prompt.squares
            assert state.cursor is None  # asking for the prompt does not move it
            seen.add(view.decision)
            moves = state.ruleset.legal_moves(view, state.seat)
            game.apply(
                state.seat, rng.choice([m for m in moves if state.ruleset.decides(m)] or moves)
            )
    assert seen >= decisions


async def test_a_chat_typed_ahead_of_a_move_is_text_and_not_keys():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        ann.send("space", "/", "b")
        await ann.sees("Say b")
        assert ann.view.decision == "buy"
