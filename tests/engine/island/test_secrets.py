import msgspec
import pytest

from passgo.engine.island.ruleset import RULESET
from tests.engine.island.games import play, staged

MOVES = [
    (0, "roll"),  # gathers from square 1
    (0, "sell fish"),
    (0, "redeem 1"),
    (0, "offer Bo give 1 for $1"),
    (1, "accept Ann"),
    (0, "end"),
    (1, "roll"),  # draws a task
    (1, "end"),
    (0, "resign"),
]
ONE = {"pile": [1, 2], "chips": ["3:1", "11:4", "5:1", "13:5", "7:1"], "task": {"fish": 4}}
OTHER = {"pile": [3, 1], "chips": ["3:2", "11:3", "5:5", "13:1", "7:6"], "task": {"bug": 1}}


def sent_to(seats, pile, chips, task):
    """Every byte that these seats get during a game which differs only in these secrets."""
    game = staged(
        players=3,
        dice=[1, "fish", 6, "bug"],
        piles={"1": pile},
        decks={"miles": [{"kind": "task", "chips": task, "miles": 5}]},
        setup={
            "Ann": {"chips": chips, "cards": [{"kind": "task", "chips": {"bug": 2}, "miles": 5}]}
        },
    )
    sent = [game.view(seats)]
    for seat, words in MOVES:
        sent += [[game.censor(event, seats) for event in play(game, seat, words)], game.view(seats)]
        sent = msgspec.to_builtins(sent)
    return msgspec.msgpack.encode(sent)


@pytest.mark.parametrize("seats", [[], [2]])
def test_changing_only_secrets_changes_no_byte_for_a_spectator_or_another_seat(seats):
    assert sent_to(seats, **ONE) == sent_to(seats, **OTHER)


@pytest.mark.parametrize(("seat", "secret"), [(0, "pile"), (0, "chips"), (1, "pile"), (1, "task")])
def test_a_holder_sees_their_own_secrets(seat, secret):
    assert sent_to([seat], **ONE) != sent_to([seat], **ONE | {secret: OTHER[secret]})


def test_a_views_position_has_every_chip_and_pile_but_only_its_own_values():
    game = staged(piles={"1": [2, 3]}, setup={"Ann": {"chips": ["1:1"]}, "Bo": {"chips": ["3:2"]}})
    position = RULESET.position(game.view([0]))
    assert position["piles"] == {"1": [None, None]}
    assert [player["chips"] for player in position["players"].values()] == [["1:1"], ["3:?"]]


def test_the_log_reads_the_same_for_the_holder_as_for_anyone():
    game = staged(
        dice=[1, "fruit", 6, "bug"],
        piles={"1": [7]},
        decks={"miles": [{"kind": "task", "chips": {"fish": 4}, "miles": 5}]},
    )
    log = [*play(game, 0, "roll"), *play(game, 0, "skip"), *play(game, 0, "end")]
    for event in [*log, *play(game, 1, "roll")]:
        covered = game.censor(event, [])
        assert RULESET.describe(game.state, event) == RULESET.describe(game.state, covered)
