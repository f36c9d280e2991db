"""A guest's own record of a game played on another computer, for `passgo verify`.

It holds the commitment as first seen and the events as they were seen, so that the host cannot
change either afterwards.
"""

import re
from contextlib import closing, suppress
from pathlib import Path
from time import time

from msgspec.structs import replace

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Played
from passgo.net.protocol.messages import Proof
from passgo.net.protocol.views import FIXED, raw
from passgo.net.saves.catalog import path_of
from passgo.net.saves.file import SaveFile, SaveReader
from passgo.net.saves.records import GameConfig, GameSummary, OpeningState, SavedUpdate, SeenUpdates


async def keep_receipts(client: Client, folder: Path | None = None) -> None:
    """Keep a receipt for each game that the client sees, until it closes."""
    receipt: _Receipt | None = None

    def follow(event: ClientEvent | None = None) -> None:
        nonlocal receipt
        if not client.at_table:
            return
        if receipt is None or receipt.game != client.table.id:
            if receipt:
                receipt.save()
            receipt = _Receipt(client, folder)
        receipt.follow(client, event)

    stop = client.listen(follow)
    try:
        client.want_proof()
        follow()
        await client.wait_closed()
    finally:
        stop()
        if receipt:
            receipt.save()


class _Receipt:
    def __init__(self, client: Client, folder: Path | None) -> None:
        self.game = client.table.id
        # The id comes from another computer, so it must not be able to name a path.
        self._path = path_of(f"{re.sub('[^a-z0-9]', '', self.game)[:32]}-guest", folder)
        self._config = GameConfig(
            ruleset=client.ruleset.name,
            fixed={name: raw(getattr(client.view, name)) for name in FIXED},
            commitment=client.table.commitment,
            secret=b"",
            seeded=client.table.seeded,
        )
        self._summary = _summary(client)
        self._seen = SeenUpdates([])
        self._proof: Proof | None = None
        self.save()

    def follow(self, client: Client, event: ClientEvent | None) -> None:
        self._summary = _summary(client)
        if isinstance(event, Played) and event.events:
            self._seen.updates.append((event.number, client.seats, raw(event.events)))
        if not self._proof and client.proof and client.proof.game == self.game:
            self._proof = client.proof
            self.save()

    def save(self) -> None:
        with suppress(PassgoError):  # a guest's full disk is no reason to stop their game
            if self._path.exists():
                SaveReader(self._path).close()  # one that cannot be read is left as it is
                file = SaveFile(self._path)
            else:
                file = SaveFile.create(self._path, self._config, self._summary, SeenUpdates([]))
            with closing(file):
                self._add_to(file)

    def _add_to(self, file: SaveFile) -> None:
        seen = SeenUpdates(file.read(SeenUpdates).updates + self._seen.updates)
        if proof := self._proof:
            config = replace(file.read(GameConfig), secret=proof.secret)
            entries = [
                SavedUpdate(number, None, each, {}) for number, each in enumerate(proof.updates)
            ]
            opening = OpeningState(proof.opening, proof.staged)
            file.write(config, opening, replace(self._summary, stage="over"), seen, entries=entries)
        else:
            file.write(self._summary, seen)
        self._seen.updates.clear()


def _summary(client: Client) -> GameSummary:
    view = client.view
    return GameSummary(
        edition=view.edition.title,
        names=tuple(player.name for player in view.players),
        stage=client.table.stage,
        round=view.round,
        winners=view.winners,
        played_at=time(),
        joined=True,
    )
