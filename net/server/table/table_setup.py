"""Validating a `Setup`, and building a new table's config and seating from it."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from passgo.ai.registry import check_spec
from passgo.engine.editions import load_edition
from passgo.engine.errors import BadInput
from passgo.engine.house_rules import make_rules
from passgo.engine.rng import commitment, new_secret
from passgo.engine.rulesets import check_player_count
from passgo.engine.scenario import game_from
from passgo.engine.state import Edition, HouseRules
from passgo.engine.text import BOT_NAMES, clean_name, clean_names, folded, quoted
from passgo.net.protocol.messages import LONGEST_TIMER, SeatSetup, Setup
from passgo.net.protocol.views import raw
from passgo.net.saves.records import (
    ANONYMOUS,
    GameConfig,
    RematchPlan,
    ScenarioStart,
    Seat,
    SeatHolder,
    Seating,
)
from passgo.net.server.access import Identity
from passgo.net.server.invites import new_code, new_invite


def own_table(
    setup: Setup, seed: int | str | None, scenario: Path | None
) -> tuple[GameConfig, Seating]:
    """A table for the owner of this process, who may name files and code."""
    secret = new_secret(seed)
    if scenario is None:
        edition = load_edition(setup.edition)
        rules = make_rules(edition, setup.preset, setup.rules)
        seats = new_seats(setup.seats, edition, allow_code=True)
        return _config(edition, rules, secret, seeded=seed is not None), _seating(setup, seats)
    game, events = game_from(scenario, secret, setup.preset, setup.rules)
    edition, rules = game.state.edition, game.state.rules
    wanted = _scenario_seats(setup.seats, [player.name for player in game.state.players])
    seats = new_seats(wanted, edition, allow_code=True)
    config = _config(edition, rules, secret, seeded=True)
    return replace(config, staged=ScenarioStart(game.dump(), raw(events))), _seating(setup, seats)


def lobby_table(
    setup: Setup, edition: Edition, rules: HouseRules, opener: Identity
) -> tuple[GameConfig, Seating]:
    """A table for a guest, on one of the editions that the lobby offers."""
    seating = _seating(setup, new_seats(setup.seats, edition, allow_code=False))
    seating.parties[seating.host] = SeatHolder(key=opener.key)
    seating.opener, seating.origin = opener.key or opener.origin or ANONYMOUS, opener.origin
    return _config(edition, rules, new_secret(), seeded=False), seating


def rematch_config(config: GameConfig, plan: RematchPlan | None) -> GameConfig:
    """The same edition from the opening position, with new dice."""
    secret = new_secret()
    if plan:
        config = replace(config, fixed=config.fixed | {"rules": plan.rules})
    return replace(config, secret=secret, commitment=commitment(secret), seeded=False, staged=None)


def default_name(seat: Seat, seats: Sequence[Seat], edition: Edition) -> str:
    taken = {folded(each.name) for each in seats}
    bots = (*edition.bots, *BOT_NAMES)
    names = bots if seat.kind == "bot" else (f"Player {n}" for n in count(1))
    return next(name for name in names if folded(name) not in taken)


def clean_choice(kind: Literal["token", "colour"], choice: str, others: Sequence[Seat]) -> str:
    """A seat's token or colour. Screens know which there are, so any name will do once."""
    if not choice:
        return ""
    try:
        choice = clean_name(choice)
    except BadInput:
        raise BadInput(f"{quoted(choice)} cannot be a {kind}.") from None
    if any(getattr(seat, kind) == choice for seat in others):
        raise BadInput(f"The {kind} {quoted(choice)} is taken: choose another.")
    return choice


def _config(edition: Edition, rules: HouseRules, secret: bytes, seeded: bool) -> GameConfig:
    return GameConfig(
        ruleset=edition.ruleset,
        fixed={"edition": raw(edition), "rules": raw(rules)},
        secret=secret,
        commitment=commitment(secret),
        seeded=seeded,
    )


def _seating(setup: Setup, seats: list[Seat]) -> Seating:
    if not 0 <= setup.turn_seconds <= LONGEST_TIMER:
        raise BadInput(f"The turn timer takes 0 to {LONGEST_TIMER} seconds.")
    host = new_code()
    for seat in seats:
        seat.holder = host if seat.kind == "person" else ""
    return Seating(
        seats=seats,
        parties={host: SeatHolder()},
        host=host,
        invite=new_invite(),
        hints=setup.hints,
        turn_seconds=setup.turn_seconds,
        pace=setup.pace,
        slow=setup.slow,
    )


def _scenario_seats(wanted: Sequence[SeatSetup], names: list[str]) -> list[SeatSetup]:
    """Who plays each of a scenario's players."""
    if len(wanted) > len(names):
        raise BadInput(f"The scenario has {len(names)} players, but {len(wanted)} seats are given.")
    filled = [*wanted, *[SeatSetup("here")] * (len(names) - len(wanted))]
    return [replace(seat, name=seat.name or name) for seat, name in zip(filled, names, strict=True)]


def new_seats(
    wanted: Sequence[SeatSetup],
    edition: Edition,
    *,
    allow_code: bool = False,
    known_bots: Mapping[str, str] = {},
) -> list[Seat]:
    """`known_bots` has the levels already at the table, by the name that players see."""
    check_player_count(edition, len(wanted))
    given = iter(clean_names(each.name for each in wanted if each.name))
    most_extra = edition.step(100_000)
    seats: list[Seat] = []
    for each in wanted:
        is_bot = each.kind == "bot"
        level = known_bots.get(each.level, "") if is_bot else ""
        if is_bot and not level:
            level = check_spec(each.level, allow_code=allow_code)
        if not 0 <= each.extra_money <= most_extra:
            raise BadInput(
                f"A seat's extra money is from 0 to {edition.numbers.write(most_extra)}."
            )
        seat = Seat(
            kind="person" if each.kind == "here" else each.kind,
            name=next(given) if each.name else "",
            token=clean_choice("token", each.token, seats),
            colour=clean_choice("colour", each.colour, seats),
            level=level,
            extra_money=each.extra_money,
        )
        seats.append(seat)
    for seat in seats:
        if not seat.name and seat.kind != "open":
            seat.name = default_name(seat, seats, edition)
    return seats
