"""The classic implementation of `Ruleset`."""

from passgo.engine.classic import (
    audit,
    edition_checks,
    narration,
    notation,
    opening,
    referee,
    scenario_setup,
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
    undoable_moves = referee.UNDOABLE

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

    def scores(self, view: State) -> list[int]:
        return [worth(view, seat) for seat in range(len(view.players))]


RULESET = Classic()
