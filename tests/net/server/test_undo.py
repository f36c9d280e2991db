"""Taking a move back."""

import asyncio
import random
from contextlib import closing, suppress

import msgspec
import pytest

from passgo.engine.classic import events as e
from passgo.engine.errors import Refused
from passgo.engine.events import Undone
from passgo.engine.undo import standing_events
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import path_of
from passgo.net.saves.file import SaveReader
from passgo.net.saves.replay import open_replay
from passgo.net.saves.verify import verify
from passgo.net.server.table.undo import VOTE_SECONDS
from tests.net.harness import happened, plainest_move, play, position, said, settle

ON_BALTIC = {"dice": [1, 2], "moves": ["Ann roll"], "setup": {"Ann": {"deeds": [37, 39]}}}
NOTHING = "Nothing can be taken back"


async def undo(client, seat=None):
    await client.request(wire.Undo(seat))


async def answer(client, agree):
    await client.settled()
    await client.request(wire.AnswerUndo(client.table.undo.number, agree))


async def test_own_moves_are_taken_back_freely_as_far_as_the_last_roll(harness):
    ann, bo = await harness.table("here open", scenario=ON_BALTIC)
    earlier = []
    for line in ("Ann buy", "Ann build 37, build 39", "Ann end"):
        earlier.append(position(ann))
        await play(ann, line)
    for before in reversed(earlier):
        await undo(ann)
        await bo.settled()
        assert position(ann) == position(bo) == before
    with pytest.raises(Refused, match=NOTHING):
        await undo(ann)
    texts = [bo.ruleset.describe(bo.view, each).text(bo.view) for each in happened(bo, Undone)]
    assert texts[1:] == ["Ann took back building", "Ann took back a purchase"]
    assert standing_events(bo.log) == bo.log[: bo.log.index(happened(bo, e.Bought)[0])]


@pytest.mark.parametrize(
    ("scenario", "line"),
    [
        ({"dice": [4, 6]}, "Ann roll"),
        ({"setup": {"Ann": {"jailed": True, "jail_cards": ["chance"]}}}, "Ann card"),
        ({}, "Ann resign"),
        (
            {
                "edition": "island",
                "dice": [1, "wild"],
                "moves": ["Ann roll"],
                "setup": {"Ann": {"chips": ["1:3"]}},
            },
            "Ann sell 1:3",
        ),
    ],
    ids=["a roll", "a jail card", "leaving", "a chip's value"],
)
async def test_what_has_been_revealed_is_never_taken_back(harness, scenario, line):
    ann = await harness.host("here here here", scenario=scenario)
    await play(ann, line)
    with pytest.raises(Refused, match=NOTHING):
        await undo(ann)


async def test_nobody_takes_back_anothers_move(harness):
    ann, bo = await harness.table("here open", scenario=ON_BALTIC)
    await play(ann, "Ann buy")
    for seat, reason in ((None, NOTHING), (0, "not yours")):
        with pytest.raises(Refused, match=reason):
            await undo(bo, seat)


async def responded_to(harness, kinds="here open open"):
    clients = await harness.table(kinds, scenario=ON_BALTIC)
    before = position(clients[0])
    await play(clients[0], "Ann decline")
    await play(clients[1], "Bo bid 10")
    await undo(clients[0])
    await settle(*clients)
    return before, *clients


async def test_after_a_response_every_other_person_must_agree(harness):
    before, ann, bo, cy = await responded_to(harness)
    assert (cy.table.undo.move, cy.table.undo.waiting) == ("Ann declined Baltic Avenue", (1, 2))
    with pytest.raises(Refused, match="not being asked"):
        await answer(ann, True)
    await answer(bo, True)
    assert bo.view.auction and bo.table.undo.waiting == (2,)
    await answer(cy, True)
    assert (position(cy), cy.table.undo) == (before, None)


async def test_one_refusal_lets_the_move_stand_and_it_is_not_asked_again(harness):
    _, ann, bo, _ = await responded_to(harness)
    await answer(bo, False)
    with pytest.raises(Refused, match="asked once"):
        await undo(ann)
    assert ann.view.auction and "Bo let the move stand." in said(ann)


async def test_a_request_ends_with_silence_or_with_the_next_move(harness):
    _, ann, _, cy = await responded_to(harness)
    await asyncio.sleep(VOTE_SECONDS + 1)
    await play(cy, "Cy bid 20")
    assert "Bo and Cy did not answer" in said(cy)
    await undo(ann)
    number = ann.table.undo.number
    await play(cy, "Cy resign")
    with pytest.raises(Refused, match="Too late"):
        await cy.request(wire.AnswerUndo(number, True))


async def test_a_standing_bid_is_a_response(harness):
    ann, bo = await harness.table("here open", scenario=ON_BALTIC)
    await play(ann, "Ann decline")
    await bo.settled()
    await bo.bid_up_to(1, 500)
    await play(ann, "Ann bid 300")
    await undo(ann)
    assert ann.table.undo.waiting == (1,)
    await answer(bo, True)
    assert bo.view.auction.high_bid == 1


async def test_a_bots_response_needs_the_other_people_but_never_the_bots(harness):
    ann, bo = await harness.table("here open normal", scenario=ON_BALTIC)
    await play(ann, "Ann decline")
    await undo(ann)
    assert ann.table.undo.waiting == (1,) and bo.view.auction
    alone = await harness.host("here normal", scenario=ON_BALTIC)
    await play(alone, "Ann decline")
    await undo(alone)
    await play(alone, "Ann buy")
    assert alone.view.owners[3] == 0


async def test_a_bid_meant_for_an_undone_auction_never_reaches_the_next(harness):
    ann, bo = await harness.table("here open", scenario=ON_BALTIC)
    await play(ann, "Ann decline")
    seen = ann.view
    await undo(ann)
    await play(ann, "Ann decline")
    with pytest.raises(Refused, match="Too late"):
        await bo.play(1, bo.ruleset.parse(seen, 1, "bid 5"), seen=seen)


async def test_a_first_release_client_is_told_of_an_undo_and_cannot_be_asked(harness, monkeypatch):
    ann = await harness.host("here open", scenario=ON_BALTIC)
    monkeypatch.setattr(wire, "REVISION", 0)
    bo = await harness.guest(ann.table.invite)
    await bo.request(wire.Sit("Bo"))
    await play(ann, "Ann buy")
    await undo(ann)
    await play(ann, "Ann decline")
    await play(bo, "Bo bid 10")
    assert "Ann took back a purchase." in said(bo) and "took back" not in said(ann)
    with pytest.raises(Refused, match="too old to ask"):
        await undo(ann)


def whole_game(client):
    """With every secret, and without the counters that only ever go up."""
    with closing(SaveReader(path_of(client.table.id))) as save:
        game = msgspec.to_builtins(client.ruleset.game_type.load(save.current().game))
    game["state"] |= {"last_id": 0, "revision": 0}
    return game


def dice_and_decks(game):
    return {**game, "state": game["state"].get("piles")}


async def undo_if_allowed(rng, clients, seat):
    earlier = len(happened(clients[seat], Undone))
    with suppress(Refused):
        await undo(clients[seat])
    if clients[seat].table.undo:
        await answer(clients[1 - seat], rng.random() < 0.8)
    await clients[seat].settled()
    return len(happened(clients[seat], Undone)) > earlier


def any_move(rng, client, seat):
    moves = [m for m in client.ruleset.legal_moves(client.view, seat) if m.word != "resign"]
    if seat in client.view.owing and rng.random() < 0.5:
        return plainest_move(client, seat)
    return rng.choice(moves) if moves else None


@pytest.mark.parametrize("edition", ["us", "island"])
@pytest.mark.parametrize("seed", range(2))
async def test_undo_among_random_play_drops_and_restarts_is_exact_and_verifies(
    harness, edition, seed
):
    rng, rules = random.Random(seed), {"rounds": 8} | ({"deal": 4} if edition == "us" else {})
    clients = await harness.table("here open easy", edition=edition, seed=seed, rules=rules)
    game, code = clients[0].table.id, clients[1].table.code
    played, undos = [], 0
    while not clients[0].view.over:
        seat, chance, before = rng.randrange(2), rng.random(), whole_game(clients[0])
        if chance < 0.02:
            await harness.restart()
            clients = [await harness.owner(await harness.server.resume(game))]
            clients.append(await harness.guest(code))
        elif chance < 0.05:
            await clients[1].close()
            clients[1] = await harness.guest(code)
        elif chance < 0.25:
            if await undo_if_allowed(rng, clients, seat):
                mover, earlier = played.pop()
                while mover != seat:
                    mover, earlier = played.pop()
                undos += 1
                after = whole_game(clients[0])
                assert after == earlier
                assert dice_and_decks(after) == dice_and_decks(before)
        elif move := any_move(rng, clients[seat], seat):
            await clients[seat].play(seat, move)
            played.append((seat, before))
        await settle(*clients, *clients)
    assert undos > 3 and verify(game).faults == []
    scores = clients[0].ruleset.scores
    assert scores(clients[0].view) == scores(open_replay(game).frames[-1].view)


async def test_the_turn_timer_does_not_run_out_while_people_are_asked(harness):
    ann, bo = await harness.table("here open", scenario=ON_BALTIC, turn_seconds=30)
    await play(ann, "Ann decline")
    await play(bo, "Bo bid 10")
    await undo(ann)
    await asyncio.sleep(VOTE_SECONDS - 1)
    await answer(bo, agree=False)
    await settle(ann, bo)
    assert "ran out of time" not in said(ann)
    assert ann.table.timer == 30
