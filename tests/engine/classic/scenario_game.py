"""Setting up a position in a line or two, and playing it by the words of scenarios."""

import pytest

from passgo.engine import scenario
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.errors import Refused
from passgo.engine.validation import convert

# 31 houses, on sets whose owner has no cash for another.
NEARLY_ALL_HOUSES = {
    "cash": 0,
    "deeds": [21, 23, 24, 26, 27, 29, 37, 39],
    "buildings": {21: 4, 23: 4, 24: 4, 26: 4, 27: 4, 29: 4, 37: 3, 39: 4},
}


class ScenarioGame:
    def __init__(self, dice=(), *, players="Ann Bo Cy", edition="us", rules=(), decks=(), **setup):
        table = {"edition": edition, "players": players.split(), "dice": list(dice)}
        table |= {"rules": dict(rules), "decks": dict(decks), "setup": setup}
        self.game = scenario.initial_game(convert(table, scenario.Scenario))
        self.names = players.split()

    def play(self, *lines):
        for line in lines:
            name, text = line.split(maxsplit=1)
            seat = self.names.index(name)
            self.events = self.game.apply(seat, RULESET.parse(self.state, seat, text))
        return self

    def refuses(self, line, because):
        before = self.game.dump()
        with pytest.raises(Refused, match=because):
            self.play(line)
        assert self.game.dump() == before
        return self

    @property
    def state(self):
        return self.game.state

    def __getitem__(self, key):
        position = RULESET.position(self.state)
        return position["players"][key] if key in self.names else position[key]

    def cash(self):
        return [player.cash for player in self.state.players]
