"""The classic implementation of `Ruleset`."""

from collections.abc import Iterable

from passgo.engine.classic import (
    audit,
    edition_checks,
    narration,
    notation,
    opening,
    referee,
    scenario_setup,
    undo,
)
from passgo.engine.classic.edition import Edition
from passgo.engine.classic.events import AnyEvent
from passgo.engine.classic.moves import AnyMove
from passgo.engine.classic.rules import HouseRules
from passgo.engine.classic.state import State
from passgo.engine.classic.values import worth
from passgo.engine.game import Ruleset


class Classic(Ruleset[State]):
    most_players = 8
    score_name = "worth"
    move_help = notation.MOVE_HELP
    deciding_moves = referee.DECIDING
    batch_moves = referee.BATCH_MOVES

    edition_type = Edition
    rules_type = HouseRules
    state_type = State
    game_type = referee.RefereedGame
    move_type = AnyMove
    event_type = AnyEvent

    start = staticmethod(opening.start)
    initial_game = staticmethod(scenario_setup.initial_game)
    edition_problems = staticmethod(edition_checks.edition_problems)
    refusal = staticmethod(referee.refusal)
    legal_moves = staticmethod(referee.legal_moves)
    parse = staticmethod(notation.parse)
    phrase = staticmethod(notation.phrase)
    describe = staticmethod(narration.describe)
    position = staticmethod(scenario_setup.position)
    audit = staticmethod(audit.audit)
    is_reversible = staticmethod(undo.is_reversible)

    def edition_warnings(self, edition: Edition) -> Iterable[str]:
        from passgo.engine.classic.edition_warnings import edition_warnings

        return edition_warnings(edition)

    def revision_needed(self, edition: Edition, rules: HouseRules) -> int:
        cards, squares = edition.cards, edition.squares
        sums = [edition.salary, edition.bail, *edition.house_cost.values()]
        sums += [rules.starting_cash, rules.go_bonus, rules.parking_seed, rules.snake_eyes]
        sums += [n for square in squares for n in (square.price, square.amount, *square.rent)]
        sums += [n for card in cards for n in (card.amount, card.house, card.hotel)]
        return int(
            max(sums) > 10**9
            or any(card.effect in ("miss_turn", "story") for card in cards)
            or any((rules.income_tax_percent, *(square.percent for square in squares)))
        )

    def scores(self, view: State) -> list[int]:
        return [worth(view, seat) for seat in range(len(view.players))]


RULESET = Classic()
