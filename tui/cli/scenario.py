"""The `scenario` command."""

import json
from pathlib import Path

import click

from passgo.engine.errors import BadInput

_EXAMPLES = """\b
Examples:
  passgo scenario last-house.toml
  passgo scenario tests/cases/classic/*.toml
"""


@click.command(epilog=_EXAMPLES)
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.pass_context
def scenario(context: click.Context, files: tuple[Path, ...]) -> None:
    """Play scenario files and print their positions.

    Prints one line of JSON for each file. Exits with 1 if a file cannot be read, a move is
    refused, a move marked ! is accepted, the dice run out or an expectation differs.
    """
    from passgo.engine.scenario import run_file
    from passgo.engine.text import printable

    all_held = True
    for path in files:
        try:
            _, result, failures, _ = run_file(path)
            faults = [f"{path}: {failure}" for failure in failures]
        except BadInput as error:
            result, faults = {"error": str(error)}, list(error.problems)
        click.echo(json.dumps(result))
        for fault in faults:
            click.echo(printable(fault), err=True)
        all_held = all_held and not faults
    context.exit(0 if all_held else 1)
