"""The island game in plain mode."""

import json
from contextlib import asynccontextmanager

from passgo.net.protocol.messages import Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from tests.tui.plain.user import BOT, HERE, PlainUser

FOSSILS = {"kind": "task", "chips": {"fossil": 2}, "miles": 10}


@asynccontextmanager
async def typing(folder, *seats, **scenario):
    path = folder / "start.json"
    path.write_text(json.dumps({"edition": "island", "players": ["Ann", "Bo"], **scenario}))
    async with Server() as server:
        game = await server.open(Setup(seats=seats, pace="instant"), seed=1, scenario=path)
        async with await server.connect(Identity(table=game, owner=True)) as client:
            user = PlainUser(client)
            await user.types()
            yield user
            user.task.cancel()


async def test_each_decision_says_how_to_answer_it_up_to_the_score_sheet(tmp_path):
    ann = {"at": 25, "bells": 1, "chips": ["1:5", "3:2"], "cards": [FOSSILS]}
    decks = {
        "chance": [{"effect": "pay", "amount": 3}],
        "decorations": [{"name": "Kite", "cost": 5, "miles": 20}],
    }
    keys = {"setup": {"Ann": ann}, "decks": decks, "rules": {"rounds": 2}, "piles": {"1": [4]}}
    dice = [1, "bug", 1, "bug", 2, "fish", 1, "bug"]
    async with typing(tmp_path, HERE, HERE, dice=dice, **keys) as pair:
        for line, answer in (
            ("roll", "You owe 3. Type raise, or sell chips and pay."),
            ("sell fruit", "Type pay."),
            ("pay", "Ann, type end."),
            ("end", "Bo, you have 10 Bells. Type roll."),
            ("roll", "Bo discovered Plum Isle."),
            ("end", "Ann, you have 3 Bells."),
            ("roll", "Plum Isle, 1 fruit;"),
            ("fly go", "Sell 1 fish? Yes or no."),
            ("sell all", "Haggler (Decorations cost 3 Bells less)"),
            ("skill haggler", "1, Kite, 20 Miles for 2 Bells"),
            ("buy 1", "Ann bought Kite"),
            ("end", "Bo, you have"),
            ("roll", "Bo paid 3 Bells."),
            ("end", "redeem any, then done."),
            ("done", "Ann wins!"),
            ("stats", "Ann: 20 from Decorations, 0 from cards, less 0 in penalties: 20 Miles"),
        ):
            assert answer in await pair.types(line)


async def test_at_a_shared_keyboard_only_asking_for_a_hand_shows_its_secrets(tmp_path):
    ann = {"chips": ["7:71"], "cards": [FOSSILS]}
    keys = {"setup": {"Ann": ann}, "dice": [1, "wild"], "piles": {"1": [83]}}
    async with typing(tmp_path, HERE, HERE, **keys) as pair:
        lines = ("roll", "Ann offer Bo give 7 for $1", "offers", "board", "players", "log", "stats")
        said = await pair.types(*lines, "look 1", "Bo hand")
        assert "Ann offers Bo 1 chip from Clam Bank for 1 Bell." in said
        assert not any(secret in said for secret in ("71", "83", "Task", "2 fossils"))
        hand = await pair.types("Ann hand")
        assert "7:71" in hand and "2 fossils for 10 Miles; 1 of 2 so far" in hand


async def test_at_a_shared_keyboard_the_state_under_a_name_has_only_that_players_secrets(tmp_path):
    setup = {"Ann": {"chips": ["1:17"]}, "Bo": {"chips": ["7:71"]}}
    async with typing(tmp_path, HERE, HERE, setup=setup) as pair:
        for line, chips in (("state", ["1:17", "7:71"]), ("Bo state", ["1:?", "7:71"])):
            players = json.loads(await pair.types(line))["players"].values()
            assert [chip for player in players for chip in player["chips"]] == chips


async def test_anothers_hand_and_the_state_show_piles_but_no_values(tmp_path):
    setup = {"Bo": {"chips": ["7:71"], "cards": [FOSSILS]}}
    async with typing(tmp_path, HERE, BOT, setup=setup) as ann:
        hand = await ann.types("hand Bo")
        assert "Fossil: 7:?." in hand and "Secret task: face down" in hand
        assert (await ann.state())["players"]["Bo"]["chips"] == ["7:?"]


async def test_a_plan_shows_what_a_sale_or_an_offer_would_do_and_makes_no_move(tmp_path):
    ann = {"at": 15, "skill": "merchant", "chips": ["7:2"], "cards": [FOSSILS]}
    setup = {"Ann": ann, "Bo": {"chips": ["15:4"]}}
    async with typing(
        tmp_path, HERE, BOT, setup=setup, dice=[1, "wild"], moves=["Ann roll"]
    ) as ann:
        before = await ann.state()
        assert "for 5 Bells. A task of yours needs" in await ann.types("plan sell all")
        assert "Completes Task" in await ann.types("plan offer Bo give $3 for 15")
        assert await ann.state() == before
