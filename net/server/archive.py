"""A lobby's games on disk: finding them, and the rules for how long and how many are kept."""

import logging
import time
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from passgo.engine.errors import PassgoError, Refused
from passgo.net.saves import index_entry as terms
from passgo.net.saves.catalog import delete_save, games_folder, path_of
from passgo.net.saves.file import SaveFile, SaveReader
from passgo.net.saves.index import GameIndex
from passgo.net.saves.index_entry import SavedGame
from passgo.net.saves.records import GameSummary, Seating
from passgo.net.server.access import Identity, Limits, Retention

log = logging.getLogger(__name__)

DAY = 86_400
CLOSED_BY_OPERATOR = "This server's operator has closed that game."
_DELETED_KNOWN_DAYS = 365  # beyond expiry, for which a deleted game's invite is still recognised


class Archive:
    """It finds nothing until `open`, so that a game hosted at home leads to no other save."""

    def __init__(self, folder: Path | None, limits: Limits, retention: Retention) -> None:
        self.retention = retention
        self.is_open = False
        self.index = GameIndex(games_folder(folder))
        self._limits = limits
        self._left_open: list[str] = []  # unreadable since a crash, as they are on a full disk

    @property
    def oldest(self) -> float:
        """Games last played before this time have expired."""
        return time.time() - self.retention.days * DAY

    @property
    def needs_refresh(self) -> bool:
        return self.index.in_memory

    # These may read many saves, or write, so they belong in a thread.

    def open(self) -> list[str]:
        """Gives a sentence for each save that cannot be read."""
        self.index.check()
        faults = self.refresh(set())
        self.is_open = True
        return faults

    def refresh(self, in_play: set[str]) -> list[str]:
        if self.index.in_memory:
            self.index.close()  # there may be room for it on the disk again
        unreadable = self.index.refresh(skip=in_play)
        self._left_open = [game.id for game in unreadable if self._has_log(game.id)]
        return [game.fault for game in unreadable]

    def record(self, *games: str) -> None:
        """Index games that this process has just made or closed."""
        if self.is_open:
            self.index.update(list(games))

    def set_closed(self, game: str, closed: bool) -> None:
        """End access to a game, or restore it for the whole period of retention."""
        with closing(SaveReader(self.path(game))) as reader:  # a bad save is never written to
            reader.check()
        with closing(SaveFile(self.path(game))) as save:
            seating, summary = save.read(Seating), save.read(GameSummary)
            seating.closed = closed
            save.write(seating, summary if closed else replace(summary, played_at=time.time()))
        self.record(game)

    def delete(self, game: SavedGame) -> None:
        delete_save(self.path(game.id))
        self.index.mark_deleted(game)
        log.info("Deleted game %s", game.id)

    def delete_if_expired(self, game: str) -> None:
        """The save itself decides, since the index is only a copy."""
        try:
            saved = terms.read_entry(self.path(game)).game
            if saved.served and saved.played_at < self.oldest:
                self.delete(saved)
        except PassgoError as error:
            log.warning("Game %s has expired, but was not deleted: %s", game, error)

    def forget_long_deleted(self) -> None:
        before = self.oldest - _DELETED_KNOWN_DAYS * DAY
        for game in self.index.find(terms.DELETED, before=before):
            self.index.forget(game.id)

    # These are quick.

    def path(self, game: str) -> Path:
        return path_of(game, self.index.folder)

    def find(self, game: str) -> SavedGame:
        """This game of the lobby's, or its latest rematch, if it may still be entered."""
        saved = self.index.get(game) if self.is_open else None
        if saved is None or not (saved.served or saved.deleted):
            raise Refused("That table is not open.")
        saved = self._latest_rematch(saved)
        if reason := self.refusal(saved):
            raise Refused(reason)
        return saved

    def refusal(self, game: SavedGame) -> str:
        """Why the game may no longer be entered, or "" if it may."""
        if game.closed:
            return CLOSED_BY_OPERATOR
        if game.played_at >= self.oldest:
            return "This server's operator has deleted that game." if game.deleted else ""
        days = self.retention.days
        rule = f"this server keeps a game for {days:g} day{'s' * (days != 1)} after its last player"
        if game.deleted:
            return f"That game has expired and has been deleted: {rule} leaves."
        return f"That game has expired: {rule} leaves. The operator can reopen it, as {game.id}."

    def with_word(self, word: str, key: str) -> SavedGame | None:
        """The game that this invite or rejoin code leads to, even if it has expired."""
        if not self.is_open:
            return None
        if self._left_open:
            self._left_open = [game.id for game in self.index.update(self._left_open)]
        wanted = {terms.code_term(word), terms.invite_term(word), terms.invite_term(word, key)}
        found = [game for term in wanted for game in self.index.find(term)]
        game = max(found, key=_order_of_rematches, default=None)
        # A word that a rematch no longer has was changed or withdrawn there.
        return game if game and self._latest_rematch(game) is game else None

    def available(self, term: str, most: int = -1) -> list[SavedGame]:
        """The games with this term that may be entered, the last played first."""
        found = self.index.find(term, since=self.oldest, most=most) if self.is_open else []
        return [
            g for g in found if not (g.closed or g.fault) and self._latest_rematch(g).id == g.id
        ]

    def expired(self) -> list[str]:
        return [game.id for game in self.index.find(terms.SERVED, before=self.oldest)]

    def is_player(self, game: str, identity: Identity) -> bool:
        own = {terms.code_term(identity.word), terms.key_term(identity.key)}
        return self.is_open and not own.isdisjoint(self.index.terms_of(game))

    def check_quota(self, *openers: str) -> None:
        """Refuse a new game to a key or an address that has too many on the disk."""
        limit = self._limits.games_each
        for opener in filter(None, openers if self.is_open else ()):
            if self.index.count(terms.opener_term(opener)) >= limit:
                raise Refused(
                    f"This server keeps at most {limit:,} games for one key or address."
                    " Ask its operator to delete some of yours."
                )

    def _latest_rematch(self, game: SavedGame) -> SavedGame:
        """A rematch is a later game that has one of the same rejoin codes."""
        if game.stage != "over":
            return game
        codes = (t for t in self.index.terms_of(game.id) if t.startswith(terms.CODE_PREFIX))
        series = [each for code in codes for each in self.index.find(code, most=2)]
        return max(
            [game, *(each for each in series if each.id != game.id)], key=_order_of_rematches
        )

    def _has_log(self, game: str) -> bool:
        return Path(f"{self.path(game)}-wal").exists()


def _order_of_rematches(game: SavedGame) -> tuple[bool, float]:
    return game.stage != "over", game.played_at
