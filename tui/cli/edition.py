"""The `edition` commands: start a board of your own, and check it."""

import json
import re
import shlex
from pathlib import Path

import click

from passgo.engine.errors import BadInput
from passgo.tui.cli.edition_report import report

_EXAMPLES = """\b
Examples:
  passgo edition new hometown            a copy of us, which set-up will list
  passgo edition new reef.toml --from island
  passgo edition check hometown
  passgo edition report hometown         how it plays, beside us
"""


@click.group(epilog=_EXAMPLES)
def edition() -> None:
    """Make a board of your own, and check it."""


edition.add_command(report)


@edition.command(epilog=_EXAMPLES)
@click.argument("name")
@click.option("--from", "--edition", "source", default="us", metavar="EDITION", show_default=True)
def new(name: str, source: str) -> None:
    """Write a commented copy of an edition, to edit.

    A plain NAME goes among your own editions, where set-up finds it. A NAME with a folder in
    it, or that ends in .toml, is written there.
    """
    from passgo.engine import editions
    from passgo.engine.files import read_text
    from passgo.engine.text import folded, printable, quoted

    original = editions.find_edition(source)
    editions.read_edition(original)
    path = Path(name).expanduser()
    if not path.stem.strip(". ") or printable(name) != name:
        raise BadInput(f"{quoted(name)} cannot be an edition's name.")
    if path.suffix.lower() != original.suffix:
        path = path.with_name(path.name + original.suffix)
        if len(path.parts) == 1 and not name.startswith("."):
            if folded(name) in editions.shipped_files():
                raise BadInput(f"passgo has an edition called {quoted(name)}. Choose another name.")
            path = editions.editions_folder() / path
    title = f"title = {json.dumps(path.stem[:30], ensure_ascii=False)}"
    text = re.sub(r"(?m)^title = .*", lambda _: title, read_text(original), count=1)
    if original in editions.shipped_files().values():
        text = re.sub(r"(?m)^about = .*", 'about = "A board of your own"', text, count=1)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(f"{path} is there already. Edit it, or choose another name.") from None
    known_as = name if path.parent == editions.editions_folder() else path
    click.echo(f"Wrote {path}")
    click.echo(f"Edit it, then run: passgo edition check {shlex.quote(str(known_as))}")


@edition.command(epilog=_EXAMPLES)
@click.argument("names", nargs=-1, metavar="[EDITION]...")
@click.pass_context
def check(context: click.Context, names: tuple[str, ...]) -> None:
    """Say what is wrong with editions, and how to fix it.

    Give each by its name or path. With none, it checks every one. A warning is for what can be
    played but looks like a slip, and does not change the exit status.
    """
    from passgo.engine import editions
    from passgo.engine.rulesets import ruleset_of
    from passgo.engine.sentences import counted
    from passgo.engine.text import printable

    all_sound = True
    for name in names or editions.edition_files():
        try:
            path = editions.find_edition(name)
            found = editions.read_edition(path)
        except BadInput as error:
            all_sound = False
            for fault in error.problems:
                click.echo(printable(fault), err=True)
        else:
            warnings = list(ruleset_of(found).edition_warnings(found))
            for warning in warnings:
                click.echo(printable(f"Warning: {warning}"))
            state = "is ready to play"
            if warnings:
                state = f"can be played, with {counted(len(warnings), 'warning')}"
            click.echo(printable(f"{path}: {found.title} {state} ({found.ruleset} rules)."))
    context.exit(0 if all_sound else 1)
