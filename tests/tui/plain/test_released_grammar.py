"""Every line that version 0.1 accepted keeps its meaning.

Each .tsv in released/ was recorded from that version, playing the scenario beside it with seed 1:
a line that it accepted, then a digest of the position it left, or the square that `look` showed.
The players are named like later commands and like squares on purpose. Never regenerate them.
"""

import json
from pathlib import Path
from zlib import crc32

import pytest

from tests.tui.plain.user import BOT, HERE

RELEASED = Path(__file__).with_name("released")
KEYS = (
    "cash",
    "at",
    "jailed",
    "deeds",
    "buildings",
    "mortgaged",
    "bells",
    "chips",
    "skill",
    "loan",
)


def digest(state):
    players = [[player.get(key) for key in KEYS] for player in state["players"].values()]
    return f"{crc32(json.dumps([players, state['waiting'], state.get('offers')]).encode()):08x}"


@pytest.mark.parametrize("name", ["classic", "island"])
async def test_a_released_script_leads_through_the_same_positions(host, name):
    scenario = json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    user = await host(*[HERE] * len(scenario["players"]), **scenario)
    for row in (RELEASED / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        line, expected = row.split("\t")
        said = await user.types(line)
        if expected.startswith("("):
            assert expected in said.splitlines()[0], line
        else:
            assert digest(await user.state()) == expected, (line, said)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("board", "Boardwalk (39)"),
        ("hand Bo", "Bo: $1,500"),
        ("Ann hand", "Ann: $1,500"),
        ("players", "2. Bo (normal bot)"),
        ("offers", "No offer"),
        ("rules", "US edition"),
        ("log 3", "Nothing has happened"),
        ("log all", "Nothing has happened"),
        ("stats", "Most rent"),
        ("hint", "Roll?"),
        ("plan mortgage 1", "$1,530"),
        ("rate offer Bo give 1 for $50", "chance of winning"),
        ("ask offer Bo give for 6", "Offer Bo $"),
        ("wait", "The bots wait"),
        ("go", "play on"),
        ("pace FAST", "fast"),
        ("say yes", "Ann says: yes"),
        ("pause", "Paused"),
        ("help me", "no help on"),
        ("resign", "Ann resigned"),
    ],
)
async def test_a_released_command_does_what_it_did(host, line, answer):
    ann = await host(HERE, BOT, setup={"Ann": {"deeds": [1]}, "Bo": {"deeds": [6]}})
    assert answer in await ann.types(line, "offers")
