"""One broken, slow or flooding client never harms the others."""

import asyncio
import logging
import random
import socket

import msgpack
import pytest
from msgspec import Raw

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.moves import Roll
from passgo.net.protocol import framing
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import encode
from tests.net.harness import play, settle, waiting

HELLO = {"type": "hello", "id": 1, "version": 1}
DEEP = b"\x91" * 30_000 + b"\x00"


def frame(body) -> bytes:
    data = body if isinstance(body, bytes) else msgpack.packb(body)
    return len(data).to_bytes(4) + data


def within(message: dict, packed: bytes) -> bytes:
    """The message, with these bytes in place of its "HERE"."""
    return msgpack.packb(message).replace(msgpack.packb("HERE"), packed)


async def replies(reader) -> list[dict]:
    data, messages = await reader.read(), []
    while data:
        end = 4 + int.from_bytes(data[:4])
        messages.append(msgpack.unpackb(data[4:end]))
        data = data[end:]
    return messages


async def send(harness, word, data: bytes) -> list[dict]:
    reader, writer = await harness.socket(word)
    writer.write(data)
    writer.write_eof()
    return await replies(reader)


@pytest.fixture
async def game(harness, caplog):
    """A table in play, which must still work afterwards, with no failure logged."""
    ann, bo, _ = await harness.table("here open open", scenario={"dice": [4, 6] * 2})
    yield ann
    await play(ann, "Ann roll", "Ann end")
    await play(bo, "Bo roll")
    assert waiting(bo) == {"Bo": "end"}
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING] == []


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ((65_537).to_bytes(4), "at most 64 KiB"),
        (b"\xff\xff\xff\xff", "at most 64 KiB"),
        (b"GET / HTTP/1.1\r\n\r\n", "at most 64 KiB"),
        (frame(b""), "not understood"),
        (frame(DEEP), "not understood"),
        (frame(within({"type": "say", "text": "hi", "more": "HERE"}, DEEP)), "not understood"),
        (frame(b"\xdd\xff\xff\xff\xff"), "not understood"),
        (frame(msgpack.packb({"type": "say", "text": "hello"})[:-2]), "not understood"),
        (frame({1: 2}), "not understood"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("greeted", [False, True])
async def test_a_frame_that_cannot_be_read_ends_only_that_connection(
    harness, game, greeted, data, reason
):
    last = (await send(harness, game.table.invite, frame(HELLO) * greeted + data))[-1]
    assert last["type"] == "goodbye"
    assert reason in last["reason"]


@pytest.mark.parametrize(
    "move",
    [b"\x91" * 500 + b"\x00", b"\xc0", msgpack.packb({"type": "bid", "amount": 1.5}), b"\xa1\xff"],
    ids=["nested", "nil", "float", "not UTF-8"],
)
async def test_a_malformed_move_is_refused_and_the_connection_goes_on(harness, game, move):
    cy = await harness.guest(game.table.invite, key="Cy's key")
    with pytest.raises(Refused, match="not a move"):
        await cy.request(wire.Play(2, [wire.PlayStep(Raw(move))]))
    await cy.say("Still here.")


@pytest.mark.parametrize(
    "message",
    [
        {"type": "teleport"},
        {"type": "say"},
        {"type": "say", "text": 5},
        {"type": "auto", "seat": -1, "on": True},
        {"type": "play", "seat": 0, "steps": []},
        {"type": "hello", "version": 1},
        {"type": "open", "setup": {"seats": []}},
        {"type": "enter", "table": "any"},
        {"type": "leave"},
    ],
)
async def test_a_wrong_request_is_refused_by_its_id(harness, game, message):
    answers = await send(harness, game.table.invite, frame(HELLO) + frame({**message, "id": 7}))
    assert (answers[-1]["type"], answers[-1]["id"]) == ("refusal", 7)


@pytest.mark.parametrize(("version", "advice"), [(0, "yours"), (2, "the host's")])
async def test_another_version_is_told_who_should_upgrade(harness, game, version, advice):
    (goodbye,) = await send(harness, game.table.invite, frame({**HELLO, "version": version}))
    assert f"upgrade {advice}" in goodbye["reason"]


async def test_a_frame_that_never_finishes_holds_up_nobody(harness, game):
    _, writer = await harness.socket(game.table.invite)
    writer.write(frame(HELLO) + frame({"type": "say", "text": "hello"})[:-3])
    await game.until(lambda: game.table.spectators)


async def test_a_connection_that_never_says_hello_is_closed(harness, game):
    reader, _ = await harness.socket(game.table.invite)
    assert "hello" in (await replies(reader))[0]["reason"]


async def test_random_and_mangled_frames_harm_nobody(harness, game):
    rng = random.Random(1)
    step = wire.PlayStep(Raw(encode({"type": "offer", "partner": 0, "give": {"cash": 1}})))
    samples = [wire.Play(2, [step]), wire.AskLog(5), wire.AskRating(2, 0), wire.Say("hi", 2)]
    samples += [wire.AskPrice(2, step.move), wire.BidUpTo(2, 1, 5, 3), wire.Claim(1), wire.Sit("Z")]
    for _ in range(100):
        mangled = bytearray(encode(rng.choice(samples)))
        mangled[rng.randrange(len(mangled))] = rng.randrange(256)
        noise = rng.randbytes(rng.randrange(1, 200))
        reader, writer = await harness.socket(game.table.invite, key="Cy's key")
        writer.write(frame(HELLO) + frame(bytes(mangled)) + rng.choice([noise, frame(noise)]))
        writer.write_eof()
        await reader.read()


async def test_a_flood_is_refused_by_name_and_then_cut_off(harness, game):
    flood = frame({"type": "set_pace", "id": 5, "pace": "fast"}) * 250
    answers = await send(harness, game.table.invite, frame(HELLO) + flood)
    kinds = [answer["type"] for answer in answers]
    assert (kinds.count("done"), kinds.count("refusal"), kinds[-1]) == (100, 100, "goodbye")
    assert "100 messages a second" in answers[-1]["reason"]


async def test_our_own_client_keeps_within_the_limit(harness, game):
    guest = await harness.guest(game.table.invite)
    await asyncio.gather(*(guest.request(wire.SetPace("fast")) for _ in range(150)))


async def test_a_client_that_stops_reading_is_dropped(harness, game, monkeypatch):
    monkeypatch.setattr(framing, "BACKLOG_BYTES", 20_000)
    near, far = socket.socketpair()
    far.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    reader, writer = await asyncio.open_connection(sock=far)
    identity = harness.server.admit(game.table.invite, "127.0.0.1")
    serving = asyncio.create_task(
        harness.server.serve(identity, framing.StreamLink(reader, writer))
    )
    with near:
        near.sendall(frame(HELLO))
        await game.until(lambda: game.table.spectators)
        for _ in range(120):
            await game.say("🎲" * 300)
            await asyncio.sleep(0.2)
        assert (serving.done(), game.table.spectators) == (True, ())
    writer.transport.abort()


async def test_connections_beyond_the_limit_are_refused_by_name(harness):
    await harness.restart(connections=2)
    ann, *_ = await harness.table("here open open")
    with pytest.raises(PassgoError, match="limit is 2 connections"):
        await harness.guest(ann.table.invite)


async def test_a_table_that_fails_loses_nothing_and_harms_no_other(harness, monkeypatch):
    broken, sound = [await harness.host("here here", scenario={"dice": [4, 6]}) for _ in range(2)]
    live = harness.server._registry.find(broken.table.id).game
    apply = type(live._game).apply

    def apply_and_fail(game, seat, move):
        events = apply(game, seat, move)
        assert game is not live._game, "a bug in the rules"
        return events

    with monkeypatch.context() as patch:
        patch.setattr(type(live._game), "apply", apply_and_fail)
        with pytest.raises(Refused, match="went wrong"):
            await broken.play(0, Roll())
        await play(sound, "Ann roll")
    await play(broken, "Ann roll")
    await settle(broken)
    assert broken.view == sound.view


async def test_a_table_that_fails_on_a_bots_move_stops_until_the_host_goes_on(harness, monkeypatch):
    ann = await harness.host("here normal", scenario={"dice": [4, 6] * 2, "moves": ["Ann roll"]})
    game_type = ann.ruleset.game_type
    apply = game_type.apply

    def fail_for_the_bot(game, seat, move):
        assert seat == 0, "a bug in the rules"
        return apply(game, seat, move)

    with monkeypatch.context() as patch:
        patch.setattr(game_type, "apply", fail_for_the_bot)
        await play(ann, "Ann end")
    assert "went wrong" in ann.table.paused
    await ann.request(wire.Pause(False))
    await settle(ann)
    assert waiting(ann) == {"Ann": "roll"}
