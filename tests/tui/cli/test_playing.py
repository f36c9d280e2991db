"""`play`, `host`, `join`, `resume` and `replay`, and the command line as a whole."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import click
import pytest
from click.shell_completion import BashComplete

from passgo.net.saves.catalog import list_games
from passgo.tui.cli import COMMANDS, main, passgo

PASSGO = [sys.executable, "-c", "from passgo.tui.cli import main; main()"]
QUICK = ["--plain", "--pace", "instant"]
LOOPBACK = ["--bind", "127.0.0.1", "--port", "0"]
SCENARIO = """
players = ["Ann", "Bo", "Cy"]
dice = [1, 2, 2, 3, 4, 2]
moves = ["Ann roll", "Ann buy", "Ann end"]
"""


@pytest.fixture(autouse=True)
def login(monkeypatch, tmp_path):
    monkeypatch.setenv("LOGNAME", "ann")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    Path("start.toml").write_text(SCENARIO)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in this process, with these lines for its input."""

    def run(*arguments, typed=()):
        (tmp_path / "typed").write_text("".join(f"{line}\r\n" for line in typed), "utf-8-sig")
        with (tmp_path / "typed").open() as stdin, pytest.raises(SystemExit) as stopped:
            monkeypatch.setattr("sys.stdin", stdin)
            main(list(arguments))
        return stopped.value.code, *capsys.readouterr()

    return run


@contextmanager
def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def as_from_a_shell():  # a test run in the background inherits ignored signals
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    command = [*PASSGO, *arguments]
    with subprocess.Popen(command, **pipes, text=True, bufsize=1, preexec_fn=as_from_a_shell) as it:
        try:
            yield it
        finally:
            it.kill()


def read_until(process, pattern):
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found[0]
    raise AssertionError(f"It ended without {pattern}: {process.stderr.read()}")


def states(output):
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ([], ["Ann", "Bolt", "Cog", "Dynamo"]),
        (["--bot", "hard"], ["Ann", "Bolt"]),
        (["--bot", "easy", "--player", "Zoë", "--player", "Bo"], ["Zoë", "Bo", "Bolt"]),
    ],
)
def test_play_seats_you_and_three_bots_unless_told_otherwise(run, options, names):
    status, out, _ = run("play", *QUICK, *options, typed=["state"])
    assert (status, list(states(out)[0]["players"])) == (0, names)


def test_play_takes_an_edition_a_preset_and_rules_and_a_seed_repeats_it(run):
    options = ["--edition", "UK", "--preset", "short", "--rule", "starting_cash=900", "--seed", "7"]
    seats = ["--player", "Ann", "--player", "Bo"]
    first, again = (run("play", *QUICK, *options, *seats, typed=["state"])[1] for _ in range(2))
    ann = states(first)[0]["players"]["Ann"]
    assert (ann["cash"], len(ann["deeds"]), "£" in first) == (900, 3, True)
    assert states(first) == states(again)


def test_from_plays_the_moves_and_goes_on_with_the_leftover_dice_and_bots_in_the_last_seats(run):
    typed = ["Bo roll", "Bo buy", "Bo end", "state"]
    _, out, _ = run("play", *QUICK, "--from", "start.toml", "--bot", "normal", typed=typed)
    players = states(out)[0]["players"]
    assert [players[name]["deeds"] for name in ("Ann", "Bo", "Cy")] == [[3], [5], [6]]


def test_from_keeps_a_named_player_here_and_takes_its_own_edition_by_name(run):
    options = ("--from", "start.toml", "--player", "cy", "--bot", "easy", "--edition", "US")
    _, said, _ = run("play", *QUICK, *options, typed=["players"])
    assert re.findall(r"\d\. (\w+ \(.*?\))", said) == ["Ann (here)", "Bo (easy bot)", "Cy (here)"]


def test_from_takes_a_preset_and_rules_over_the_scenarios_own(run):
    options = ("--from", "start.toml", "--preset", "family", "--rule", "parking_seed=75")
    assert states(run("play", *QUICK, *options, typed=["state"])[1])[0]["pot"] == 75


def test_resume_takes_the_latest_game_just_where_it_was_left(run):
    _, left, _ = run("play", *QUICK, "--from", "start.toml", typed=["Bo roll", "state", "quit"])
    assert f"passgo resume {list_games()[0].id}" in left
    assert states(run("resume", *QUICK, typed=["state"])[1]) == states(left)


def test_resume_says_so_when_every_game_is_finished(run):
    run("play", *QUICK, "--player", "Ann", "--player", "Bo", typed=["Ann resign"])
    game = list_games()[0].id
    _, said, _ = run("resume", *QUICK, typed=["state"])
    assert f"Every saved game is finished. This is how the latest, {game}, ended." in said
    assert states(said)[0]["winners"] == ["Bo"]
    assert "Every saved game" not in run("resume", game, *QUICK)[1]


def test_a_locale_without_unicode_is_read_and_written_as_far_as_it_goes(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")

    def output(*arguments, typed=""):
        done = subprocess.run(
            [*PASSGO, *arguments], input=typed, capture_output=True, encoding="latin-1", check=True
        )
        return done.stdout

    said = output("play", *QUICK, "--player", "Zoë", "--player", "李", typed="Zoë say olé\n")
    assert "Zoë says: olé" in said
    assert output("games").endswith("Zoë, ??\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("paly", "'play'"),
        ("--nonsense", "--nonsense"),
        ("", "needs a terminal"),
        ("play", "--plain"),
        ("play --pace sluggish", "sluggish"),
        ("play --plain --player Ann", "at least 2"),
        ("play --plain --player Ann --player ann", "Two players"),
        ("play --plain --player '' --bot easy", "needs a name"),
        ("play --plain --player \x1b[31m --bot easy", "cannot be shown"),
        ("play --plain --bot clever", "clever"),
        ("play --plain --player Ann" + " --bot easy" * 8, "2 to 8"),
        ("play --plain --edition mars", "mars"),
        ("play --plain --edition island --preset short", "short"),
        ("play --plain --rule auctions", "KEY=VALUE"),
        ("play --plain --rule auctoins=false", '"auctions"'),
        ("play --plain --from nowhere.toml", "no such file"),
        ("play --plain --from start.toml --edition uk", "--edition"),
        ("play --plain --from start.toml --player Di", "Di"),
        ("play --plain --from start.toml" + " --bot easy" * 4, "3 players"),
        ("host --plain --bind 127.0.0.1 --port 70000", "70000"),
        ("host --plain --bind 127.0.0.1 --port 0 --open 9", "--open"),
        ("host --plain --bind 127.0.0.1 --port 0 --bot clever", "clever"),
        ("host --plain --bind 127.0.0.1 --port 0 --via ''", "--via"),
        ("join --plain 127.0.0.1", "no invite"),
        ("join --plian word@127.0.0.1", "--plian"),
        ("resume --plain", "no saved games"),
        ("replay abc", "abc"),
    ],
)
def test_a_bad_command_gets_one_line_naming_the_cause_and_saves_nothing(run, line, cause):
    status, out, error = run(*shlex.split(line))
    assert status in (1, 2)
    assert (out, error.count("\n"), list_games()) == ("", 1, [])
    assert cause in error
    assert "\x1b" not in error


def test_a_host_who_only_watches_is_not_warned_about_themselves(run):
    status, out, _ = run("host", *QUICK, *LOOPBACK, "--open", "8")
    assert (status, "Waiting for 8" in out, "stops the game" in out) == (0, True, False)


def test_a_busy_port_is_named_and_saves_nothing(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        status, _, error = run("host", "--plain", "--bind", "127.0.0.1", "--port", port)
    assert (status, list_games()) == (1, [])
    assert port in error


def test_a_hosted_game_is_joined_through_pipes_and_resumes_on_the_same_line(run):
    Path(".ssh").mkdir()
    Path(".ssh/config").write_text("StrictHostKeyChecking accept-new\nAddressFamily inet\n")
    with started("host", *QUICK, *LOOPBACK, "--from", "start.toml") as host:
        line = read_until(host, r"ssh -p \d+ \S+@127.0.0.1")
        by_name = line.replace("127.0.0.1", "localhost")
        status, out, _ = run("join", *QUICK, *by_name.split(), "Di", typed=["state"])
        assert re.search(r"To get your seat back: passgo join \S+@localhost:\d+ --plain$", out)
        assert (status, list(states(out)[0]["players"])) == (0, ["Ann", "Bo", "Di"])
        print("quit", file=host.stdin)
        assert host.wait() == 0
    assert line in run("resume", *QUICK, typed=["invite"])[1]


@pytest.mark.parametrize(
    ("stop", "status", "report"),
    [
        (lambda game: game.send_signal(signal.SIGINT), 130, "Interrupted."),
        (lambda game: game.terminate(), 143, "Stopped."),
        (lambda game: game.send_signal(signal.SIGHUP), 129, "Stopped."),
        (lambda game: (game.stdout.close(), print("board", file=game.stdin)), 141, "was closed."),
    ],
    ids=["ctrl-c", "sigterm", "hangup", "closed pipe"],
)
def test_being_stopped_ends_in_one_sentence(stop, status, report):
    with started("play", *QUICK, "--from", "start.toml") as game:
        read_until(game, "Type roll")
        stop(game)
        assert game.wait() == status
        [said] = game.stderr.read().splitlines()
        assert said.endswith(report)


def test_a_fault_of_our_own_is_logged_and_not_shown_as_a_traceback(home):
    script = "import passgo.tui.settings as s; s.load_settings = lambda: 1 / 0; " + PASSGO[-1]
    command = [sys.executable, "-c", script, "play", "--plain"]
    [said] = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert str(home / "passgo.log") in said
    assert "ZeroDivisionError: division by zero" in (home / "passgo.log").read_text()


def test_version_and_help_import_no_screen_server_or_ssh():
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); " + PASSGO[-1]
    for option, expected in (("--version", r"passgo \d+\.\d+"), ("--help", "Usage")):
        out = subprocess.check_output([sys.executable, "-c", script, option], text=True)
        assert re.match(expected, out)
        assert not {"textual", "asyncssh", "sqlite3", "websockets"} & set(out.split())


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_help_has_examples_and_they_parse(run, name):
    status, out, _ = run(*name.split(), "--help")
    examples = re.findall(r"^ +passgo(\S*(?: \S+)*)", out.partition("Examples:")[2], re.MULTILINE)
    assert status == 0
    assert examples
    for example in examples:
        words = shlex.split(example.partition("|")[0].partition(">")[0])
        if words:
            command = passgo.get_command(click.Context(passgo), words[0])
            command.make_parser(click.Context(command, **command.context_settings)).parse_args(
                words[1:]
            )


@pytest.mark.parametrize(
    ("line", "typed", "offered"),
    [
        ("", "re", ["relays", "records", "resume", "replay"]),
        ("play --edition", "u", ["us", "uk"]),
        ("play --edition island --preset", "", ["official", "half-hour", "timed"]),
        ("host --rule", "speed", ["speed_die=false", "speed_die=true"]),
        ("play --bot", "h", ["hard"]),
        ("play --edition mars --bot", "", []),
    ],
)
def test_the_shell_completes_commands_and_their_values(line, typed, offered):
    completions = BashComplete(passgo, {}, "passgo", "").get_completions(line.split(), typed)
    assert [each.value for each in completions] == offered


def test_help_lists_the_presets_and_bot_levels_that_there_are(run, monkeypatch):
    monkeypatch.setattr("passgo.ai.registry.levels", lambda ruleset: {"meek": "", "sly": ""})
    monkeypatch.setattr("passgo.engine.house_rules.presets_of", lambda ruleset: {"marathon": ""})
    assert "house rules: marathon." in run("play", "--help")[1]
    assert all("meek, sly" in run(name, "--help")[1] for name in ("host", "simulate"))


def test_the_completion_script_works_in_bash(run, tmp_path):
    _, script, _ = run("completion", "bash")
    shim = tmp_path / "passgo"
    shim.write_text(f'#!/bin/sh\nexec {shlex.join(PASSGO)} "$@"\n')
    shim.chmod(0o755)
    ask = 'COMP_WORDS=(passgo ho); COMP_CWORD=1; _passgo_completion passgo; echo "${COMPREPLY[@]}"'
    environ = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", f"{script}\n{ask}"], env=environ) == b"host\n"
