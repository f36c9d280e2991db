import re
from importlib import import_module
from inspect import signature
from pathlib import Path
from textwrap import indent

import pytest
from msgspec.structs import astuple

from passgo.ai.arena.match import Series, arrange, play_until
from passgo.ai.custom import guard
from passgo.ai.hard import HardBot
from passgo.ai.registry import check_spec, make_bot
from passgo.engine.errors import BadInput

MANUAL = Path(__file__).parents[2] / "docs" / "own-bot.md"
TEMPLATE = """\
import os
from passgo.ai import coach
from passgo.ai.bot import Bot
from passgo.engine.classic.moves import *

class Mine(Bot):
    def decide(self, view):
        if view.decision == "roll" and view.round == {round}:
{body}
        if view.agenda:
            return coach.hint(view, self.seat).move
        return Roll() if view.must_roll else End()
"""


def write(folder, source, name="Mine"):
    (folder / "mine.py").write_text(source, "utf-8")
    return f"{folder / 'mine.py'}:{name}"


@pytest.fixture(autouse=True)
def no_time_limit(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_FOR_A_MOVE", 60)  # so that a busy machine is no fault


def faults_of(folder, body, round="1", rounds=3):
    """Play a few rounds with a bot that does this in place of its first roll."""
    spec = write(folder, TEMPLATE.format(round=round, body=indent(body, " " * 12)))
    game, scheduler = arrange("us", [spec, "normal"], "3").set_up(0)
    play_until(game, scheduler, rounds)
    assert game.state.round == rounds
    return scheduler.bots[0].faults, game.state


@pytest.mark.parametrize("name", ["Miser", "Grudge"])
def test_the_manuals_examples_play_whole_games_without_a_fault(tmp_path, name):
    source = "".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S))
    bots = [write(tmp_path, source, name), "normal", "normal"]
    tally = arrange("us", bots, "1", None, {"rounds": 60}).play(range(3))
    assert (tally.finished, tally.faults) == (3, [0, 0, 0])


def test_every_function_that_the_manual_offers_takes_the_arguments_that_it_gives():
    table, checked = MANUAL.read_text("utf-8").partition("## What you may import")[2], 0
    for modules, names in re.findall(r"(?m)^\|([^|]*)\|(.*)\|$", table):
        if named := re.findall(r"`(.*?)`", modules):
            module, *_ = [import_module(name) for name in named]
        for name, arguments in re.findall(r"`([a-z_]+)\((.*?)\)`", names):
            found = [*signature(getattr(module, name)).parameters]
            assert len(found) == len(arguments.split(",")), name
            checked += 1
    assert checked == 7


def test_a_bot_can_spell_its_moves_in_words(tmp_path):
    assert faults_of(tmp_path, 'return self.parse(view, "roll")')[0] == []


@pytest.mark.parametrize(
    ("body", "report"),
    [
        ("1 / 0", "Mine raised ZeroDivisionError at line 9"),
        ("return Buy()", "Mine tried an illegal `buy` (Not now"),
        ("return 'roll'", "Mine returned 'roll', which is not a move"),
        ("return Build('x')", "Mine returned a malformed move"),
        ("os._exit(1)", "Mine ended its process"),
    ],
)
def test_a_fault_is_reported_and_normal_makes_that_move(tmp_path, body, report):
    faults, _ = faults_of(tmp_path, body)
    assert faults[0].startswith(report)
    assert faults[0].endswith("so the normal bot played that move.")


def test_a_bot_that_keeps_hanging_loses_its_seat(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_FOR_A_MOVE", 0.2)
    faults, _ = faults_of(tmp_path, "while True: pass", round="view.round", rounds=6)
    assert len(faults) == guard.MOST_RESTARTS
    assert (
        faults[-1] == "Mine took over 0.2 seconds, so the normal bot played the rest of the game."
    )


def test_a_bot_cannot_change_the_game_or_print_on_the_screen(tmp_path, home, capfd):
    faults, state = faults_of(tmp_path, "view.players[self.seat].cash = 10**6; print('rich')")
    assert (faults, state.players[0].cash < 2000) == ([], True)
    assert capfd.readouterr() == ("", "")
    assert "rich" in (home / "bots.log").read_text()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("class Mine(:", "raised SyntaxError"),
        ("class Mine: ...", "has no class Mine that extends"),
        ("from passgo.ai.bot import Bot\nclass Mine(Bot): ...", "must give Mine a `decide`"),
    ],
)
def test_a_file_that_holds_no_bot_is_refused_before_the_game(tmp_path, source, cause):
    with pytest.raises(BadInput, match=cause):
        check_spec(write(tmp_path, source), allow_code=True)


def test_code_is_never_run_unless_the_host_named_it(tmp_path):
    spec = write(tmp_path, f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(BadInput, match="Only the host"):
        make_bot(spec, "classic", 0, 0)
    assert not (tmp_path / "ran").exists()


WATCHER = """\
import os, pathlib
from passgo.ai.hard import HardBot

class Mine(HardBot):
    seen = ()

    def observe(self, events):
        super().observe(events)
        self.seen += tuple(events)
        pathlib.Path(__file__).with_name("seen").write_text(repr(list(self.seen)))

    def decide(self, view):
        crashed = pathlib.Path(__file__).with_name("crashed")
        if view.round == 2 and not crashed.exists():
            crashed.touch()
            os._exit(1)
        return super().decide(view)
"""


@pytest.mark.parametrize("edition", ["us", "island"])
def test_a_bot_observes_every_event_that_its_seat_may_see_even_after_a_restart(tmp_path, edition):
    series = arrange(edition, [write(tmp_path, WATCHER), "normal"], "1", None, {"rounds": 4})
    game, scheduler = series.set_up(0)
    scheduler.bots[1] = other = Recorder(1, 0)
    play_until(game, scheduler, 10)
    seen = (tmp_path / "seen").read_text()
    assert len(scheduler.bots[0].faults) == 1
    assert "RolledToStart(" in seen
    assert seen.endswith(f"{other.events[-1]!r}]")
    assert seen.count("Rolled(") == repr(other.events).count("Rolled(") > 0
    gathered = re.findall(
        r"Gathered\(seat=(\d), square=\d+, chips=\(Chip\(pile=\d+, value=(.)", seen
    )
    assert all((seat == "1") == (value == "-") for seat, value in gathered)
    assert bool(gathered) == (edition == "island")


class Recorder(HardBot):
    def __init__(self, seat, seed):
        super().__init__(seat, seed)
        self.events = []

    def observe(self, events):
        super().observe(events)
        self.events += events


@pytest.mark.parametrize("edition", ["us", "island"])
def test_a_hard_bot_with_nothing_overridden_plays_exactly_as_hard(edition):
    class Extended(Series, frozen=True):
        def make_bot(self, entrant, seat, seed):
            return super().make_bot(entrant, seat, seed) if entrant else HardBot(seat, seed)

    series = arrange(edition, ["hard", "normal", "normal"], "2", None, {"rounds": 25})
    endings = []
    for each in (series, Extended(*astuple(series))):
        game, scheduler = each.set_up(0)
        play_until(game, scheduler, 30)
        endings.append(game.dump())
    assert endings[0] == endings[1]
