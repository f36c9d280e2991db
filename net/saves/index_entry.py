"""What the index holds of one save: its description, and the terms that it is found by."""

from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, Self

from msgspec import Struct, msgpack
from msgspec.structs import asdict

from passgo.net.protocol.messages import SeatInfo
from passgo.net.saves.file import SaveReader
from passgo.net.saves.invite_words import bare_word
from passgo.net.saves.records import GameSummary, Seating

# Only a lobby's games have terms.
SERVED = "served"
UNFINISHED = "unfinished"
BOTS_ONLY = "bots only"  # unfinished, with no person left in it
DELETED = "deleted"
CODE_PREFIX, WORD_PREFIX = "code ", "word "


class SavedGame(GameSummary, frozen=True, kw_only=True):
    id: str
    seats: tuple[SeatInfo, ...] = ()
    opener: str = ""  # these three are as in `Seating`
    origin: str = ""
    closed: bool = False
    deleted: bool = False  # the save is gone, and this is kept to tell those who come for it
    in_use: bool = False
    fault: str = ""  # why it cannot be read; then only `id` and `played_at` are sure

    @classmethod
    def blank(cls, id: str, played_at: float) -> Self:
        return cls(
            id=id, played_at=played_at, edition="", names=(), stage="playing", round=0, winners=()
        )


class IndexEntry(NamedTuple):
    game: SavedGame
    terms: set[str]


def invite_term(word: str, key: str = "") -> str:
    """With a key, for the invite that a seated player first came by."""
    return WORD_PREFIX + _digest(key, word)


def code_term(word: str) -> str:
    return CODE_PREFIX + _digest("", word)


def key_term(key: str) -> str:
    """The games in which this key holds a seat, or is the host's."""
    return f"key {key}"


def player_term(key: str) -> str:
    """The unfinished games in which this key still has a player."""
    return f"player {key}"


def opener_term(key_or_origin: str) -> str:
    return f"opener {key_or_origin}"


def read_entry(path: Path) -> IndexEntry:
    """Raises `Unreadable`."""
    with closing(SaveReader(path)) as save, save.reading():
        summary = save.read(GameSummary)
        seating = save.find(Seating) or Seating(seats=[], parties={}, host="", invite="")
        game = SavedGame(
            **asdict(summary),
            id=path.stem,
            seats=tuple(seat.info() for seat in seating.seats),
            opener=seating.opener,
            origin=seating.origin,
            closed=seating.closed,
        )
        return IndexEntry(game, _terms(save, game, seating) if game.served else set())


class _Player(Struct):
    out: bool = False


class _State(Struct):
    players: list[_Player]


class _Game(Struct):
    """The part of a saved game that says who is out. It decodes far faster than the whole."""

    state: _State


def _terms(save: SaveReader, game: SavedGame, seating: Seating) -> set[str]:
    keys = {code: holder.key for code, holder in seating.parties.items() if holder.key}
    terms = {SERVED, invite_term(seating.invite), *map(code_term, seating.parties)}
    terms |= {opener_term(each) for each in seating.charged_to() if each}
    terms |= {key_term(key) for key in keys.values()}
    terms |= {invite_term(h.word, h.key) for h in seating.parties.values() if h.key and h.word}
    if game.stage == "over" or game.closed:
        return terms
    seats = seating.seats
    if current := save.current():
        players = msgpack.decode(current.game, type=_Game).state.players
        seats = [seat for seat, player in zip(seats, players, strict=True) if not player.out]
    terms |= {player_term(keys[seat.holder]) for seat in seats if seat.holder in keys}
    if current and not any(seat.kind == "person" for seat in seats):
        terms.add(BOTS_ONLY)
    return terms | {UNFINISHED}


def _digest(key: str, word: str) -> str:
    return blake2b(key.encode() + b" " + bare_word(word), digest_size=10).hexdigest()
