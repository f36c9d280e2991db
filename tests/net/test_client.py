import pytest
from msgspec import msgpack
from msgspec.structs import replace

from passgo.engine.errors import Refused
from passgo.engine.events import TimeCalled
from passgo.engine.moves import Roll
from passgo.net.client.client import Client
from passgo.net.client.events import Played
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import pipe
from passgo.net.protocol.views import encode, raw
from tests.net.harness import play


async def greeted_by(*frames: bytes) -> Client:
    """A client whose server says just this."""
    near, far = pipe()
    for frame in frames:
        far.send(frame)

    async def dial(code):
        return near

    return await Client.connect(dial)


async def test_each_feed_and_listener_hears_every_event_until_the_end(harness):
    ann = await harness.host("here here", scenario={"dice": [4, 6]})
    one, other, heard = ann.events(), ann.events(), []
    stop = ann.listen(heard.append)
    await play(ann, "Ann roll")
    stop()
    await play(ann, "Ann end")
    await harness.server.close()
    news = [item async for item in one]
    assert [item.view.turn for item in news if isinstance(item, Played)] == [0, 1]
    assert (other.drain(), heard) == (news, news[:1])
    assert "game is saved" in ann.close_reason


async def test_a_listener_that_fails_closes_the_client_instead_of_hanging_it(harness):
    ann = await harness.host("here here", scenario={})
    ann.listen(lambda news: 1 / 0)
    with pytest.raises(Refused, match="went wrong"):
        await ann.play(0, Roll())
    assert ann.closed


async def test_a_request_too_long_to_send_is_refused_and_the_connection_kept(harness):
    ann = await harness.host("here here")
    with pytest.raises(Refused, match="64 KiB"):
        await ann.say("x" * 100_000)
    await ann.say("Sorry.")


async def test_messages_from_a_later_version_are_passed_over():
    later = encode({"type": "fireworks"}), encode({"type": "done", "id": 0, "new": 1})
    async with await greeted_by(*later) as client:
        assert client.connected


async def snapshot_of(harness) -> wire.Snapshot:
    frames = []
    await harness.guest((await harness.host("here here")).table.invite, tap=frames)
    messages = (msgpack.decode(frame, type=wire.AnyMessage) for frame in frames)
    return next(message for message in messages if isinstance(message, wire.Snapshot))


async def test_events_from_a_later_version_are_passed_over(harness):
    update = wire.Update(1, 0, raw([{"type": "fireworks"}, TimeCalled()]), {})
    frames = map(encode, (await snapshot_of(harness), update, wire.Done(0)))
    async with await greeted_by(*frames) as client:
        assert client.log[-1] == TimeCalled()


@pytest.mark.parametrize("fault", [{"view": {}}, {"view": {"round": raw("x")}}, {"number": "x"}])
async def test_a_table_that_cannot_be_read_is_refused_in_a_sentence(harness, fault):
    frames = map(encode, (replace(await snapshot_of(harness), **fault), wire.Done(0)))
    with pytest.raises(Refused, match="cannot read"):
        await greeted_by(*frames)


async def test_a_rejoin_code_cannot_act_on_the_terminal_that_it_is_printed_on(harness):
    snapshot = await snapshot_of(harness)
    table = replace(snapshot.table, code="\x1b[2Ja", rejoin_lines=("\x1b[2Jb",))
    frames = map(encode, (replace(snapshot, table=table), wire.Done(0)))
    async with await greeted_by(*frames) as client:
        assert (client.table.code, *client.table.rejoin_lines) == ("[2Ja", "[2Jb")


async def test_a_servers_words_cannot_act_on_the_terminal():
    evil = "\x1b]0;hi\x07"
    frames = map(encode, (wire.Done(0), wire.Line("chat", evil, evil), wire.Goodbye(evil)))
    client = await greeted_by(*frames)
    async for _ in client.events():
        pass
    assert (client.lines[0].text, client.lines[0].name, client.close_reason) == ("]0;hi",) * 3


async def test_something_that_is_not_a_passgo_server_is_said_not_to_be():
    with pytest.raises(Refused, match="does not speak"):
        await greeted_by(b"\xc1")


async def test_clients_in_one_process_share_one_copy_of_a_board(harness):
    ann, bo = await harness.table("here open")
    other = await harness.host("here here", edition="uk")
    assert ann.view.edition is bo.view.edition is not other.view.edition
