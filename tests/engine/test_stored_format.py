"""The promise that what is stored opens: every key, tag and value of saves and settings."""

from pathlib import Path

from passgo.engine.rulesets import NAMES, ruleset_named
from passgo.net.relay.config import RelayList
from passgo.net.saves.records import ROW_NAMES, SavedUpdate
from passgo.tui.cli.headless.settings import ServerSettings
from passgo.tui.settings import Settings
from tests.pinned_names import as_lines, names_of, pinned

FIRST_RELEASE = Path(__file__).with_name("stored-format-1.txt")
ADDED = Path(__file__).with_name("stored-format-1-added.txt")


def todays():
    roots = {f"save.{row}": record for record, row in ROW_NAMES.items()}
    roots |= {"save.update": SavedUpdate, "settings": Settings}
    roots |= {"serve": ServerSettings, "relays": RelayList}
    for name in NAMES:
        for part in ("game", "move", "event"):
            roots[f"{name}.{part}"] = getattr(ruleset_named(name), f"{part}_type")
    return names_of(roots)


def test_nothing_stored_loses_a_key_tag_or_value():
    promised = pinned(FIRST_RELEASE, ADDED)
    assert {("classic.game", "luck"), ("save.seating", "parties")} <= promised
    assert promised - todays() == set()


def test_all_that_is_stored_has_been_pinned():
    missing = as_lines(todays() - pinned(FIRST_RELEASE, ADDED))
    assert not missing, f"Add these lines to {ADDED.name}:\n{missing}"
