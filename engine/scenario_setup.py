"""Scenario setup and position output that all rulesets share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct

from passgo.engine.edition_checks import square_problem
from passgo.engine.errors import BadInput
from passgo.engine.rng import NUMBER_DIE, Face, Rng
from passgo.engine.state import State
from passgo.engine.text import quoted, suggestion


class TokenSetup(Struct, frozen=True):
    """Where a player's token stands. Each ruleset adds what they hold."""

    at: int | None = None
    jailed: bool = False
    tries: Annotated[int, Meta(ge=0)] = 0


def place_token(state: State, seat: int, setup: TokenSetup, jail_tries: int) -> Iterator[str]:
    """Put the token on the board, and yield any problems with its place."""
    player, jail = state.players[seat], state.edition.jail
    player.jailed, player.tries = setup.jailed, setup.tries
    player.at = jail if setup.jailed else setup.at or 0
    if problem := square_problem(state.edition, player.at):
        yield f"at: {problem}"
    if setup.at not in (None, player.at):
        yield f"at: A jailed player is at {jail}."
    if setup.tries and not setup.jailed:
        yield "tries: Only a jailed player has any. Add jailed = true."
    if setup.tries >= jail_tries:
        yield f"tries: A stay in jail ends at try {jail_tries}, so it must be fewer."


def check_dice(rng: Rng, other_faces: Iterable[Face]) -> None:
    """Refuse a scenario's face that is on none of the game's dice, whether or not it is used."""
    faces = dict.fromkeys((*NUMBER_DIE, *other_faces))
    for index, face in enumerate(rng.loaded):
        if face not in faces:
            fix = suggestion(str(face), map(str, faces))
            raise BadInput(f"dice[{index}]: No die of this game shows {quoted(face)}. {fix}")


def position(
    view: State, table: dict[str, Any], holdings: Callable[[int], dict[str, Any]]
) -> dict[str, Any]:
    """The printed position, from the ruleset's own keys and each remaining seat's holdings."""
    players = view.players
    return {
        "waiting": {players[seat].name: view.decision for seat in view.owing},
        "winners": [players[seat].name for seat in view.winners],
        **table,
        "players": {
            player.name: {"out": True} if player.out else holdings(seat)
            for seat, player in enumerate(players)
        },
    }
