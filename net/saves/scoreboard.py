"""Each name's games, wins and head-to-head, worked out from the finished games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from pathlib import Path

from passgo.engine.text import folded
from passgo.net.saves.catalog import SavedGame, list_games

RECEIPT_SUFFIX = "-guest"


@dataclass
class HeadToHead:
    """The games that two names both played. Someone else may have won some."""

    games: int = 0
    wins: int = 0
    losses: int = 0


@dataclass(eq=False)
class PlayerRecord:
    name: str  # as it was last spelt
    is_bot: bool = True  # in every game
    games: int = 0
    wins: int = 0  # a shared win counts for each
    against: dict["PlayerRecord", HeadToHead] = field(
        default_factory=lambda: defaultdict(HeadToHead), repr=False
    )

    @property
    def percent(self) -> int:
        return round(100 * self.wins / self.games)

    def rivals(self) -> list[tuple["PlayerRecord", HeadToHead]]:
        """People before bots, and the most often met first."""
        return sorted(self.against.items(), key=lambda each: (each[0].is_bot, -each[1].games))


@dataclass
class Scoreboard:
    edition: str  # its title; empty for all editions together
    games: int
    players: list[PlayerRecord]  # people before bots, and the most wins first

    def find(self, name: str) -> PlayerRecord | None:
        return next((each for each in self.players if folded(each.name) == folded(name)), None)


def read_scoreboards(folder: Path | None = None) -> list[Scoreboard]:
    return scoreboards(list_games(folder, receipts=True))


def scoreboards(saved: Iterable[SavedGame]) -> list[Scoreboard]:
    """One for each edition, the most played first. Given several, one for them all leads."""
    games = _counted(saved)
    by_edition = defaultdict(list)
    for game in games:
        by_edition[game.edition].append(game)
    boards = [_scoreboard(*each) for each in by_edition.items()]
    boards.sort(key=lambda board: -board.games)
    return [_scoreboard("", games), *boards] if len(boards) > 1 else boards


def _counted(saved: Iterable[SavedGame]) -> list[SavedGame]:
    """The finished games that were not bots' alone, the latest first, and each only once."""
    games: dict[str, SavedGame] = {}
    for game in sorted(saved, key=lambda game: game.joined):  # a save before its own receipt
        only_bots = game.seats and all(seat.kind == "bot" for seat in game.seats)
        if game.winners and not (game.fault or only_bots):
            games.setdefault(game.id.removesuffix(RECEIPT_SUFFIX), game)
    return sorted(games.values(), key=lambda game: -game.played_at)


def _scoreboard(edition: str, games: list[SavedGame]) -> Scoreboard:
    records: dict[str, PlayerRecord] = {}
    key_of = cache(folded)
    for game in games:
        bots = {seat.name for seat in game.seats if seat.kind == "bot"}
        results = []
        for seat, name in enumerate(game.names):
            if (record := records.get(key_of(name))) is None:
                record = records[key_of(name)] = PlayerRecord(name)
            record.is_bot &= name in bots
            record.games += 1
            record.wins += seat in game.winners
            results.append((record, seat in game.winners))
        for (record, won), (rival, rival_won) in permutations(results, 2):
            tally = record.against[rival]
            tally.games += 1
            tally.wins += won and not rival_won
            tally.losses += rival_won and not won
    ranked = sorted(records.values(), key=lambda each: (each.is_bot, -each.wins, each.games))
    return Scoreboard(edition, len(games), ranked)
