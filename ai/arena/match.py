"""A match: numbered games among the same bots, each decided by the seed and its number."""

from typing import Any

from msgspec import Struct

from passgo.ai.arena.tally import Tally
from passgo.ai.bot import Bot
from passgo.ai.prompter import Prompter
from passgo.ai.roster import make_bot
from passgo.engine.game import Game
from passgo.engine.luck import Luck, new_secret
from passgo.engine.rulesets import ruleset_of
from passgo.engine.state import Edition, HouseRules

LAST_ROUND = 1000  # a game that reaches it is stopped, and nobody wins


class Match(Struct, frozen=True):
    edition: Edition
    rules: HouseRules
    entrants: tuple[str, ...]  # levels, or `path.py:Class`
    seed: int | str

    def seat_of(self, entrant: int, number: int) -> int:
        """Everyone moves one seat along from each game to the next."""
        return (entrant + number) % len(self.entrants)

    def make_bot(self, entrant: int, seat: int, seed: int) -> Bot[Any]:
        return make_bot(self.entrants[entrant], self.edition.ruleset, seat, seed, allow_code=True)

    def set_up(self, number: int) -> tuple[Game[Any], Prompter]:
        size = len(self.entrants)
        names = [f"Bot {seat + 1}" for seat in range(size)]
        luck = Luck(new_secret(f"{self.seed}/{number}"))
        game = ruleset_of(self.edition).start(self.edition, self.rules, names, luck)
        game.take_events()
        # Hashed apart from the game's secret, so that it tells a bot nothing about the dice.
        seed = int.from_bytes(new_secret(f"{self.seed}/{number}/bots")[:4])
        seats = [self.seat_of(entrant, number) for entrant in range(size)]
        bots = {seat: self.make_bot(who, seat, seed + seat) for who, seat in enumerate(seats)}
        return game, Prompter(bots)

    def play(self, numbers: range) -> Tally:
        size = len(self.entrants)
        tally = Tally.empty(size)
        for number in numbers:
            game, prompter = self.set_up(number)
            turns = play_until(game, prompter, LAST_ROUND)
            seats = [self.seat_of(entrant, number) for entrant in range(size)]
            winners = [who for who, seat in enumerate(seats) if seat in game.state.winners]
            tally.add_game(turns, game.state.round, winners)
            for who, seat in enumerate(seats):
                tally.add_faults(who, number, prompter.bots[seat].faults)
        return tally


def play_until(game: Game[Any], prompter: Prompter, stop_round: int) -> int:
    """Let the bots play until the game ends or that round begins, and count their turns."""
    state = game.state
    due, ask, view, apply = prompter.due, prompter.ask, game.view, game.apply
    alone = [(seat,) for seat in range(len(state.players))]
    turns = 0
    while state.round < stop_round and not state.winners:
        turn, this_round = state.turn, state.round
        turns += 1
        while state.turn == turn and state.round == this_round:
            prompt = due(state)
            if prompt is None:
                return turns
            seat = prompt.seat
            apply(seat, ask(prompt, view(alone[seat])))
    return turns
