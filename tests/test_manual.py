"""The manual's examples run, and its links lead somewhere.

The protocol's client and the example bot are run by the tests of the server and of the bots.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from passgo.engine.house_rules import describe_rules, presets_of
from passgo.engine.rulesets import NAMES, ruleset_named
from passgo.engine.scenario import run_file
from passgo.tui import cli, settings
from passgo.tui.cli.headless import settings as server_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PASSGO = [sys.executable, "-c", "from passgo.tui.cli import main; main()"]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text_of(page))


def commands(page):
    """The page's whole `passgo` commands: those with no placeholder in capitals."""
    found = re.findall(r"(?m)(?:^|`)passgo ([^`#\n|]+)", "\n".join(blocks(page, "sh")))
    found += re.findall(r"`passgo ([^`\n]+)`", text_of(page))
    return sorted({line.strip() for line in found if not re.search(r"\b[A-Z]+\b|[\[…]", line)})


def passgo(arguments, typed=""):
    command = [*PASSGO, *shlex.split(arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.is_file(), path
        headings = re.findall(r"(?m)^#+ (.*)", text_of(target)) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of("README.md")
    ] == []


def test_every_option_in_the_manuals_commands_exists():
    shown = [shlex.split(line) for page in PAGES for line in commands(page)]
    assert len(shown) > 20
    for words in shown:
        command = cli.passgo
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
        options = {name for parameter in command.params for name in parameter.opts} | {"--help"}
        assert options >= {word for word in words if word.startswith("--")}


@pytest.mark.parametrize("line", [c for c in commands("README.md") if c.startswith("play ")])
def test_the_readmes_games_start(line):
    printed = passgo(f"{line} --plain --pace instant", "state\n")
    assert json.loads(re.search(r"(?m)^\{.*", printed)[0])["waiting"]


def test_the_steps_to_a_board_of_your_own_end_in_a_game():
    *before, play = re.findall(r"(?m)^passgo ([^#\n]+)", blocks("docs/editions.md", "sh")[0])
    for line in before:
        passgo(line)
    assert "hometown edition, with" in passgo(f"{play} --plain")


def test_the_example_scenarios_hold(tmp_path):
    outcomes = []
    for text in blocks("docs/scenarios.md", "toml"):
        (tmp_path / "example.toml").write_text(text, encoding="utf-8")
        outcomes.append(run_file(tmp_path / "example.toml"))
    assert [outcome.failures for outcome in outcomes] == [[], []]
    shown = json.loads(blocks("docs/scenarios.md", "json")[0])
    del outcomes[0].position["players"]["Bo"]
    assert outcomes[0].position == shown


@pytest.mark.parametrize(
    ("page", "module"), [("docs/playing.md", settings), ("docs/server.md", server_settings)]
)
def test_the_settings_shown_are_the_defaults(tmp_path, page, module):
    (tmp_path / "shown.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    assert module.load_settings(tmp_path / "shown.toml") == module.load_settings(None)


@pytest.mark.parametrize("name", NAMES)
def test_each_rules_page_has_every_house_rule_and_preset(name):
    keys = [rule.key for rule in describe_rules(ruleset_named(name).rules_type)]
    page = text_of(f"docs/rules-{name}.md")
    assert [word for word in [*keys, *presets_of(name)] if f"`{word}`" not in page] == []
