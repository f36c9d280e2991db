"""Builds a table's `Setup` from the options of `play` and `host`."""

from dataclasses import dataclass
from pathlib import Path

from passgo.ai.registry import DEFAULT_LEVEL
from passgo.engine.editions import DEFAULT, load_edition
from passgo.engine.errors import BadInput
from passgo.engine.house_rules import parse_overrides
from passgo.engine.rulesets import ruleset_of
from passgo.engine.scenario import read_scenario
from passgo.engine.text import folded, quoted, suggestion
from passgo.net.client.client import Client
from passgo.net.protocol.messages import SeatSetup, Setup, pace_field
from passgo.net.saves.records import Hosting
from passgo.tui.last_setup import DEFAULT_SEATS, default_name
from passgo.tui.local_host import LocalHost
from passgo.tui.settings import Pace

_OPEN = SeatSetup("open")


@dataclass(frozen=True, kw_only=True)
class NewGame:
    players: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    edition: str | None = None
    preset: str | None = None
    rules: tuple[str, ...] = ()
    extra_money: tuple[str, ...] = ()
    seed: str | None = None
    scenario: Path | None = None
    hosting: Hosting | None = None
    open_seats: int | None = None

    async def open(self, local_host: LocalHost, pace: Pace) -> Client:
        seats = self._scenario_seats(self.scenario) if self.scenario else self._seats()
        if self.tokens or self.colours:
            from passgo.tui.cli.tokens_and_colours import with_tokens_and_colours

            own = () if self.scenario else load_edition(self.edition or DEFAULT).tokens
            seats = with_tokens_and_colours(seats, self.tokens, self.colours, own)
        if self.extra_money:
            from passgo.tui.cli.extra_money import with_extra_money

            names = read_scenario(self.scenario).players if self.scenario else ()
            numbers = load_edition(self.edition or DEFAULT).numbers
            seats = with_extra_money(seats, names, self.extra_money, numbers)
        setup = Setup(
            seats=seats,
            edition=DEFAULT if self.edition is None else self.edition,
            preset=self.preset or "",
            rules={**parse_overrides(self.rules)},
            pace=pace_field(pace),
            slow=pace == "slow",
        )
        return await local_host.open(setup, self.hosting, seed=self.seed, scenario=self.scenario)

    def _other_seats(self) -> list[SeatSetup]:
        """The seats that are not played here: guests', then bots'."""
        guests = int(bool(self.hosting)) if self.open_seats is None else self.open_seats
        return [_OPEN] * guests + [SeatSetup("bot", level=level) for level in self.bots]

    def _seats(self) -> tuple[SeatSetup, ...]:
        if any(not name.strip() for name in self.players):
            raise BadInput("--player needs a name.")
        seats = [SeatSetup("here", name) for name in self.players] + self._other_seats()
        most = ruleset_of(load_edition(self.edition or DEFAULT)).most_players
        if not self.players and len(seats) < most:
            seats.insert(0, SeatSetup("here", default_name()))
        if not self.players and not self.bots and self.open_seats is None:
            seats += [SeatSetup("bot", level=DEFAULT_LEVEL)] * (DEFAULT_SEATS - len(seats))
        if len(seats) == 1:
            raise BadInput(
                f"A game needs at least 2 players: add --bot {DEFAULT_LEVEL} or another --player."
            )
        return tuple(seats)

    def _scenario_seats(self, path: Path) -> tuple[SeatSetup, ...]:
        """Guests and bots take the last of the players whom no `--player` names."""
        scenario, others = read_scenario(path), self._other_seats()
        if self.edition and folded(self.edition) != folded(scenario.edition):
            raise BadInput("A scenario has its own edition, so leave out --edition.")
        names, named = scenario.players, set(map(folded, self.players))
        for name in self.players:
            if folded(name) not in map(folded, names):
                raise BadInput(f"The scenario has no {quoted(name)}. {suggestion(name, names)}")
        free = [seat for seat, name in enumerate(names) if folded(name) not in named]
        if len(others) > len(free):
            raise BadInput(
                f"The scenario has {len(names)} players, too few for "
                f"{len(others) + len(named)} seats."
            )
        taken = dict(zip(free[len(free) - len(others) :], others, strict=True))
        return tuple(taken.get(seat, SeatSetup("here")) for seat in range(len(names)))
