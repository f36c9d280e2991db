"""Fetching a table's replay, for someone who may have no save."""

from msgspec import msgpack

from passgo.engine.errors import Refused
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import FIXED, UNDECODABLE, Played, codec_of, raw
from passgo.net.saves.replay import Replay, frames_of
from passgo.net.saves.turning_points import Review, turning_points

_UNREADABLE = "The table sent a replay that cannot be read."


async def fetch_review(client: Client) -> Review:
    replay = await fetch_replay(client)
    return Review(replay, await turning_points(replay))


async def fetch_replay(client: Client) -> Replay:
    """The game so far, as a spectator saw it. Others' questions are answered between its pages."""
    table, codec = client.table, codec_of(client.ruleset.name)
    fixed = {name: raw(getattr(client.view, name)) for name in FIXED}
    standings = await client.standings()
    frames: list[Played] = []
    try:
        page = await _page(client, table.id, 0)
        view, length = codec.view(fixed | page.updates[0].view), page.length
        frames += frames_of(codec, view, page.updates)
        while len(frames) < length:
            page = await _page(client, table.id, len(frames))
            frames += frames_of(codec, frames[-1].view, page.updates)
    except UNDECODABLE:
        raise Refused(_UNREADABLE) from None
    return Replay(table.id, codec.ruleset, table.seats, standings, frames)


async def _page(client: Client, game: str, first: int) -> wire.ReplayPage:
    try:
        answer = await client.request(wire.AskReplay(first))
    except Refused as refusal:
        if "ask_replay" in str(refusal):  # a released server names the type that it does not know
            raise Refused("The host's passgo is too old to send a replay.") from None
        raise
    page = msgpack.decode(answer, type=wire.ReplayPage)
    if page.game != game:
        raise Refused("The table has gone on to another game.")
    numbers = [update.number for update in page.updates]
    if not numbers or numbers != list(range(first, first + len(numbers))):
        raise Refused(_UNREADABLE)
    return page
