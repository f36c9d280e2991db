"""Two games that differ only in a secret must look the same, byte for byte, to everyone else."""

import itertools
from copy import deepcopy

import pytest

from passgo.ai import registry
from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import encode
from passgo.net.saves import catalog
from passgo.net.server import invites
from passgo.net.server.table import bot_runner
from tests.net.harness import ServerHarness, plainest_move, play, read, settle
from tests.net.quick_clock import quick_clock

TASK = {"kind": "task", "chips": {"fossil": 4}, "miles": 10}
OTHER_TASK = {"kind": "task", "chips": {"bug": 2, "fish": 1}, "miles": 25}
COLLECT, PAY = {"effect": "collect", "amount": 3}, {"effect": "pay", "amount": 4}
CHEAP, DEAR = {"cost": 10, "miles": 20}, {"cost": 20, "miles": 40}

# Ann takes a chip and then draws a task; Bo, and Cy the bot, go where there is nothing to find.
ISLAND = {
    "edition": "island",
    "dice": [1, "bug", 1, "bug", 1, "bug", 5, "bug", 1, "bug", 1, "bug"],
    "piles": {"1": [2, 3, 4], "3": [1, 2]},
    "decks": {
        "miles": [TASK, TASK],
        "chance": [COLLECT, PAY],
        "decorations": [CHEAP, CHEAP, CHEAP, CHEAP, DEAR],
    },
    "setup": {
        "Ann": {"chips": ["5:1", "7:2"], "cards": [TASK]},
        "Bo": {"at": 15},
        "Cy": {"at": 15},
    },
}
CLASSIC = {"dice": [4, 6] * 6, "decks": {"chance": ["dividend", "speeding"]}}


def changed(scenario, *path, to):
    scenario = inner = deepcopy(scenario)
    for key in path[:-1]:
        inner = inner[key]
    assert inner[path[-1]] != to
    inner[path[-1]] = to
    return scenario


@pytest.fixture
def record(tmp_path_factory, monkeypatch):
    """Plays two rounds, and gives all that was sent to each party, the bot among them."""

    async def record(scenario, limit=0):
        sent = {"Ann": [], "Bo": [], "spectator": [], "bot": [], "latecomer": []}
        # Ids, invites and codes are random, so make them the same in each run.
        numbers = itertools.count()
        monkeypatch.setattr(invites, "_words", lambda _: f"word{next(numbers)}")
        monkeypatch.setattr(catalog, "_ID_LETTERS", "x")
        monkeypatch.setenv("PASSGO_HOME", str(folder := tmp_path_factory.mktemp("run")))
        monkeypatch.setattr(bot_runner, "make_bot", _spy(sent["bot"]))
        with quick_clock():
            async with ServerHarness(folder) as harness:
                await _two_rounds(harness, scenario, sent, limit)
        return sent

    return record


def _spy(views):
    def make_bot(*arguments, **options):
        bot = registry.make_bot(*arguments, **options)
        decide = bot.decide
        bot.decide = lambda view: views.append(encode([bot.seed, view])) or decide(view)
        return bot

    return make_bot


async def _two_rounds(harness, scenario, sent, limit):
    host = await harness.host("open open normal", scenario=scenario)
    ann, bo, watcher = everyone = [
        await harness.guest(host.table.invite, tap=sent[name])
        for name in ("Ann", "Bo", "spectator")
    ]
    for client, name in ((ann, "Ann"), (bo, "Bo")):
        client.want_proof()
        await client.request(wire.Sit(name))
        await settle(*everyone)
    if limit:
        await ann.bid_up_to(0, limit)
    while ann.view.round < 3:
        await settle(*everyone)
        await _probe_for_secrets(bo, watcher)
        seat = ann.view.owing[0]
        await everyone[seat].play(seat, plainest_move(ann, seat))
        await settle(*everyone)
    await (await harness.guest(host.table.invite, tap=sent["latecomer"])).whole_log()


async def _probe_for_secrets(bo, watcher):
    """Ask for all that can be asked for."""
    await bo.hint(1)
    await watcher.standings()
    await watcher.request(wire.AskLog(10**6))
    await watcher.request(wire.AskReplay(0))
    await bo.request(wire.AskReplay(0))
    with pytest.raises(Refused):
        await bo.hint(0)
    if bo.ruleset.name == "island":
        await bo.rate_offer(1, read(bo, "Bo offer Ann give $1 for 7")[1])
        await play(bo, "Bo offer Ann give $1 for 7", "Bo withdraw Ann")


def who_could_tell(one, other):
    assert all(one.values())
    return {party for party in one if one[party] != other[party]}


async def test_changing_only_an_island_secret_changes_no_byte_sent_to_anyone_else(record):
    base = await record(ISLAND)
    secrets = [
        (("setup", "Ann", "chips"), ["5:9", "7:2"], {"Ann"}),
        (("setup", "Ann", "cards"), [OTHER_TASK], {"Ann"}),
        (("piles", "1"), [7, 3, 4], {"Ann"}),
        (("decks", "miles"), [OTHER_TASK, TASK], {"Ann"}),
        (("decks", "miles"), [TASK, OTHER_TASK], set()),
        (("piles", "1"), [2, 4, 3], set()),
        (("decks", "chance"), [PAY, COLLECT], set()),
        (("decks", "decorations"), [CHEAP, CHEAP, CHEAP, DEAR, CHEAP], set()),
        (("dice",), [*ISLAND["dice"], 6, "wild"], set()),
    ]
    for path, value, entitled in secrets:
        other = await record(changed(ISLAND, *path, to=value))
        assert who_could_tell(base, other) == entitled, (path, value)


async def test_changing_something_public_does_reach_everyone(record):
    moved = changed(ISLAND, "setup", "Ann", "chips", to=["9:1", "7:2"])
    base = await record(ISLAND)
    assert who_could_tell(base, await record(moved)) == set(base)


async def test_the_order_of_a_classic_deck_reaches_nobody(record):
    other = changed(CLASSIC, "decks", "chance", to=["speeding", "dividend"])
    assert who_could_tell(await record(CLASSIC), await record(other)) == set()


async def test_a_limit_at_auction_reaches_only_the_bidder(record):
    auction = {"dice": [1, 2, *[4, 6] * 2, 3, 4, *[4, 6] * 2], "moves": ["Ann roll", "Ann decline"]}
    assert who_could_tell(await record(auction, 900), await record(auction, 1200)) == {"Ann"}
