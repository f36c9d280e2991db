"""The island implementation of `Ruleset`."""

from collections.abc import Iterable

from passgo.engine.game import Ruleset
from passgo.engine.island import (
    audit,
    edition_checks,
    narration,
    notation,
    opening,
    queries,
    referee,
    scenario_setup,
    undo,
)
from passgo.engine.island.edition import MOST_PLAYERS, IslandEdition
from passgo.engine.island.events import IslandEvent
from passgo.engine.island.moves import IslandMove
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.state import IslandState


class Island(Ruleset[IslandState]):
    most_players = MOST_PLAYERS
    score_name = "Miles"
    move_help = notation.MOVE_HELP
    deciding_moves = frozenset(referee.ANSWERS)
    batch_moves = referee.BATCH_MOVES

    edition_type = IslandEdition
    rules_type = IslandRules
    state_type = IslandState
    game_type = referee.RefereedIslandGame
    move_type = IslandMove
    event_type = IslandEvent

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

    def edition_warnings(self, edition: IslandEdition) -> Iterable[str]:
        from passgo.engine.island.edition_warnings import edition_warnings

        return edition_warnings(edition)

    def scores(self, view: IslandState) -> list[int]:
        return [queries.miles(player) for player in view.players]


RULESET = Island()
