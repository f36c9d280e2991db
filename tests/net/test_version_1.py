"""The promise to other clients: every key, tag and value of version 1 of the protocol."""

from pathlib import Path

from passgo.engine.rulesets import NAMES, ruleset_named
from passgo.net.protocol import messages as wire
from tests.pinned_names import as_lines, names_of, pinned

HERE = Path(__file__).parent
FIRST_RELEASE = (HERE / "version-1.txt", HERE / "version-1-values.txt")
ADDED = HERE / "version-1-revision-1.txt"
BOOKKEEPING = {"revision", "last_id", "turn_id"}  # in a view


def todays():
    roots = {"request": wire.AnyRequest, "message": wire.AnyMessage, "replay_page": wire.ReplayPage}
    roots |= {"counsel": wire.AdviceReply, "log_page": wire.LogPage, "standing": wire.RoundScores}
    for name in NAMES:
        ruleset = ruleset_named(name)
        roots[f"{name}.move"] = ruleset.move_type
        roots[f"{name}.event"] = ruleset.event_type
        roots[f"{name}.view"] = ruleset.state_type
    return names_of(roots) - {(f"{name}.view", key) for name in NAMES for key in BOOKKEEPING}


def test_no_message_move_event_or_view_of_version_1_loses_a_name():
    promised = pinned(*FIRST_RELEASE, ADDED)
    assert {("request.hello", "version"), ("request.set_pace.pace", "=fast")} <= promised
    assert promised - todays() == set()


def test_all_that_is_sent_has_been_promised():
    """A new value of an old key (`=value`) also needs a new `REVISION`: see docs/extending.md."""
    missing = as_lines(todays() - pinned(*FIRST_RELEASE, ADDED))
    assert not missing, f"Add these lines to {ADDED.name}:\n{missing}"
