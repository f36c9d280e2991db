"""A series: numbered games among the same bots, each decided by the seed and its number."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from secrets import randbelow
from typing import Any

from msgspec import Struct

from passgo.ai.arena.tally import Tally
from passgo.ai.bot import Bot
from passgo.ai.bot_scheduler import BotScheduler
from passgo.ai.registry import check_spec, make_bot
from passgo.engine.editions import load_edition
from passgo.engine.errors import BadInput
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.house_rules import make_rules
from passgo.engine.rng import Rng, new_secret
from passgo.engine.rulesets import check_player_count, ruleset_of
from passgo.engine.state import Edition, HouseRules, State

LAST_ROUND = 1000  # a game that reaches it is stopped, and nobody wins


class GameWatcher(ABC):
    """Follows one game of a series, with nothing hidden."""

    @abstractmethod
    def after_move(self, seat: int, events: list[Event]) -> None: ...

    @abstractmethod
    def finish(self) -> object:
        """What the tally should keep of this game, if anything."""


class Series(Struct, frozen=True):
    edition: Edition
    rules: HouseRules
    entrants: tuple[str, ...]  # levels, or `path.py:Class`
    seed: str

    def seat_of(self, entrant: int, number: int) -> int:
        """Everyone moves one seat along from each game to the next."""
        return (entrant + number) % len(self.entrants)

    def make_bot(self, entrant: int, seat: int, seed: int) -> Bot[Any]:
        return make_bot(self.entrants[entrant], self.edition.ruleset, seat, seed, allow_code=True)

    def watch(self, number: int, game: Game[Any]) -> GameWatcher | None:
        """For a subclass that wants more of each game than its result."""
        return None

    def secret(self, number: int) -> bytes:
        return new_secret(f"{self.seed}/{number}")

    def new_game(self, number: int) -> Game[Any]:
        names = [f"Bot {seat + 1}" for seat in range(len(self.entrants))]
        rng = Rng(self.secret(number))
        return ruleset_of(self.edition).start(self.edition, self.rules, names, rng)

    def set_up(self, number: int) -> tuple[Game[Any], BotScheduler]:
        size, game = len(self.entrants), self.new_game(number)
        # Hashed apart from the game's secret, so that it tells a bot nothing about the dice.
        seed = int.from_bytes(new_secret(f"{self.seed}/{number}/bots")[:4])
        seats = [self.seat_of(entrant, number) for entrant in range(size)]
        bots = {seat: self.make_bot(who, seat, seed + seat) for who, seat in enumerate(seats)}
        opening = game.take_events()
        for seat, bot in bots.items():
            bot.observe([game.censor(event, (seat,)) for event in opening])
        return game, BotScheduler(bots)

    def play(self, numbers: range) -> Tally:
        size = len(self.entrants)
        tally = Tally.empty(size)
        for number in numbers:
            game, scheduler = self.set_up(number)
            watcher = self.watch(number, game)
            turns = play_until(game, scheduler, LAST_ROUND, watcher)
            seats = [self.seat_of(entrant, number) for entrant in range(size)]
            winners = [who for who, seat in enumerate(seats) if seat in game.state.winners]
            tally.add_game(turns, game.state.round, winners)
            if not winners:
                tally.add_leaders([seats.index(seat) for seat in leaders(game.state)])
            if watcher and (record := watcher.finish()) is not None:
                tally.records[number] = record
            for who, seat in enumerate(seats):
                tally.add_faults(who, number, scheduler.bots[seat].faults)
        return tally


def arrange(
    edition_name: str,
    bots: Sequence[str],
    seed: str | None = None,
    preset: str | None = None,
    overrides: Mapping[str, object] | None = None,
) -> Series:
    """A series as the command line asks for it, or `BadInput`."""
    edition = load_edition(edition_name)
    rules = make_rules(edition, preset, overrides)
    if rules.minutes:
        raise BadInput("Bots play with no clock: limit their games by rounds, not minutes.")
    entrants = tuple(check_spec(bot, allow_code=True) for bot in bots)
    check_player_count(edition, len(entrants))
    return Series(edition, rules, entrants, str(randbelow(10**6)) if seed is None else seed)


def leaders(state: State) -> list[int]:
    """The seats that would win if the game ended now."""
    scores, seats = ruleset_of(state.edition).scores(state), state.seats_in()
    best = max(scores[seat] for seat in seats)
    return [seat for seat in seats if scores[seat] == best]


def play_until(
    game: Game[Any], scheduler: BotScheduler, stop_round: int, watcher: GameWatcher | None = None
) -> int:
    """Let the bots play until the game ends or that round begins, and count their turns."""
    state = game.state
    due, ask, view, apply = scheduler.due, scheduler.ask, game.view, game.apply
    alone = [(seat,) for seat in range(len(state.players))]
    observers = [(bot, alone[seat]) for seat, bot in scheduler.bots.items() if bot.observes]
    turns = 0
    while state.round < stop_round and not state.winners:
        turn, this_round = state.turn, state.round
        turns += 1
        while state.turn == turn and state.round == this_round:
            request = due(state)
            if request is None:
                return turns
            seat = request.seat
            events = apply(seat, ask(request, view(alone[seat])))
            for bot, seats in observers:
                bot.observe([game.censor(event, seats) for event in events])
            if watcher:
                watcher.after_move(seat, events)
    return turns
