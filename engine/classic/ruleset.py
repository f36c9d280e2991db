"""The classic rules, as tables, bots and screens reach them."""

from collections.abc import Iterable, Sequence
from typing import Any

from passgo.engine.classic import narration, notation, opening, referee, staging
from passgo.engine.classic.audit import audit
from passgo.engine.classic.edition import Edition
from passgo.engine.classic.events import AnyEvent
from passgo.engine.classic.faults import edition_faults
from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import AnyMove
from passgo.engine.classic.rules import HouseRules
from passgo.engine.classic.state import State
from passgo.engine.classic.values import worth
from passgo.engine.events import Event
from passgo.engine.game import Ruleset
from passgo.engine.luck import Luck
from passgo.engine.moves import Move
from passgo.engine.scenario import Scenario
from passgo.engine.sentences import Sentence


class Classic(Ruleset[State]):
    name = "classic"
    most_players = 8
    score_name = "worth"
    move_help = notation.MOVE_HELP

    edition_type = Edition
    rules_type = HouseRules
    state_type = State
    game_type = referee.RefereedGame
    move_type = AnyMove
    event_type = AnyEvent

    def start(self, edition: Edition, rules: HouseRules, names: Sequence[str], luck: Luck) -> Game:
        return opening.start(edition, rules, names, luck)

    def stage(self, edition: Edition, rules: HouseRules, scenario: Scenario, luck: Luck) -> Game:
        return staging.stage(edition, rules, scenario, luck)

    def edition_faults(self, edition: Edition) -> Iterable[str]:
        return edition_faults(edition)

    def refusal(self, view: State, seat: int, move: Move) -> str | None:
        return referee.refusal(view, seat, move)

    def legal_moves(self, view: State, seat: int) -> list[Move]:
        return referee.legal_moves(view, seat)

    def decision_subject(self, view: State, move: Move) -> int:
        return referee.decision_subject(view, move)

    def parse(self, view: State, seat: int, text: str) -> Move:
        return notation.parse(view, text)

    def phrase(self, view: State, move: Move) -> str:
        return notation.phrase(view, move)

    def describe(self, view: State, event: Event) -> Sentence | None:
        return narration.describe(view.edition, event)

    def position(self, view: State) -> dict[str, Any]:
        return staging.position(view)

    def scores(self, view: State) -> list[int]:
        return [worth(view, seat) for seat in range(len(view.players))]

    def audit(self, opening: State, secret: bytes, events: Iterable[Event]) -> Iterable[str]:
        return audit(opening, secret, events)


RULESET = Classic()
