"""Checking a finished game's rolls and shuffles against the hash published before it began."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec import msgpack, structs

from passgo.engine.errors import PassgoError
from passgo.engine.events import Event
from passgo.engine.rng import Rng, commitment
from passgo.engine.state import State
from passgo.net.protocol.views import Codec, codec_of
from passgo.net.saves.catalog import find_game, latest_game
from passgo.net.saves.file import SaveReader
from passgo.net.saves.records import GameConfig, GameSummary, OpeningState, SeenUpdates


@dataclass(frozen=True)
class Verification:
    id: str
    commitment: str
    secret: str
    seeded: bool
    events: int
    witnessed: int | None  # updates that a guest saw live; None in the host's own save
    faults: list[str]


def verify(game: str | None = None, folder: Path | None = None) -> Verification:
    """Check the game with this id, or else the last to finish."""
    if game is None:
        path = latest_game(lambda saved: saved.stage == "over", folder, receipts=True)
    else:
        path = find_game(game, folder)
    with closing(SaveReader(path)) as save, save.reading():
        config, start = save.read(GameConfig), _opening(save)
        codec = codec_of(config.ruleset)
        opening: State = msgpack.decode(start.state, type=codec.ruleset.state_type)
        opening = structs.replace(opening, **codec.fields(config.fixed))  # as they were published
        updates = [codec.events(entry.events) for entry in save.entries()]
        events = [event for update in updates for event in update]
        seen = save.find(SeenUpdates)
        if commitment(config.secret) != config.commitment:
            faults = ["The secret is not the one whose hash was published at the start."]
        else:
            faults = list(codec.ruleset.audit(opening, config.secret, events))
            if seen:
                faults += _rewritten(codec, opening, updates, seen)
    witnessed = len({number for number, _, _ in seen.updates}) if seen else None
    secret = config.secret.hex()
    return Verification(
        path.stem, config.commitment, secret, config.seeded, len(events), witnessed, faults
    )


def _opening(save: SaveReader) -> OpeningState:
    summary, game = save.read(GameSummary), save.path.stem
    opening = save.find(OpeningState)
    if summary.joined and opening is None:
        raise PassgoError(
            f"You have not seen the end of game {game}: join it once it is over, to get its secret."
        )
    if summary.stage != "over" or opening is None:
        raise PassgoError(f"Game {game} is not over, and its secret stays hidden until it is.")
    if opening.staged:
        raise PassgoError(
            f"Game {game} cannot be verified: it began from a scenario, which sets dice and decks."
        )
    return opening


def _rewritten(
    codec: Codec, opening: State, updates: list[list[Event]], seen: SeenUpdates
) -> Iterator[str]:
    """Each move that the host's final record tells differently from how the guest saw it."""
    names = [player.name for player in opening.players]
    censor = codec.ruleset.start(opening.edition, opening.rules, names, Rng(b"")).censor
    for number, seats, events in seen.updates:
        recorded = updates[number] if 0 <= number < len(updates) else []
        if [censor(event, seats) for event in recorded] != codec.events(events):
            yield f"Move {number}: the host's record differs from what you saw at the time."
