"""No answer is longer than ten lines, late in a game with a full table too."""

from itertools import combinations
from typing import get_args

import pytest

from passgo.engine.rulesets import ruleset_named
from passgo.tui.plain.commands import COMMANDS
from passgo.tui.plain.console import Topic
from tests.tui.plain.user import BOT, HERE

NAMES = ["Annabelle", "Bartholomew", "Cy", "Dorothea", "Ed", "Florence", "Gus", "Henrietta"]
LONG_BY_NATURE = ("board", "hand", "state", "rules")
ASKING = ("questions", "history", "trading")
MOST_WORDS = 120  # in one answer, so that the limit is not met by making lines long


def every_question(view):
    verbs = [c.verb for c in COMMANDS if c.topic in ASKING and c.verb not in LONG_BY_NATURE]
    things = [*range(len(view.edition.squares)), *NAMES, "orange", "railroads", "fish"]
    return [
        *verbs, "no", "", "hint", "raise", "help", "invite", "repeat",
        *(f"look {thing}" for thing in things),
        *(f"help {word}" for word in (*get_args(Topic), *(c.verb for c in COMMANDS))),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("edition", "ruleset", "rounds"), [("us", "classic", 14), ("island", "island", 6)]
)
async def test_every_answer_fits_in_ten_lines_at_the_start_and_late(host, edition, ruleset, rounds):
    size = ruleset_named(ruleset).most_players
    keys = {"edition": edition, "players": NAMES[:size], "rules": {"minutes": 90}}
    user = await host(HERE, *[BOT] * (size - 1), **keys)
    client = user.client

    async def ask_everything():
        await client.settled()
        for line in every_question(client.view):
            said = await user.types(line)
            assert 0 < len(said.splitlines()) <= 10, line
            assert len(said.split()) <= MOST_WORDS and "Type more" not in said, line

    await ask_everything()
    await user.types("auto")
    await client.until(lambda: client.view.round >= rounds)
    await user.types("auto")
    assert not client.view.players[0].out and not client.view.over
    await ask_everything()


async def test_what_does_not_fit_is_kept_for_more(host):
    names = NAMES[:6]
    deeds = dict(zip(names, (1, 3, 5, 6, 8, 9), strict=True))
    table = await host(
        *[HERE] * 6, players=names, setup={n: {"deeds": [d]} for n, d in deeds.items()}
    )
    await table.types(
        *(
            f"{one} offer {other} give $1 for {deeds[other]}"
            for one, other in combinations(names, 2)
        )
    )
    first = (await table.types("offers")).splitlines()
    assert (len(first), first[-1]) == (10, "Type more for the other 6 lines.")
    assert len((await table.types("more")).splitlines()) == 6
