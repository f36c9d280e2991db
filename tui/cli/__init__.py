"""The `passgo` command. Each subcommand NAME is the click command NAME in the module NAME."""

import codecs
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from passgo.engine.errors import PassgoError

COMMANDS = (
    "play",
    "learn",
    "host",
    "join",
    "serve",
    "relays",
    "games",
    "records",
    "resume",
    "replay",
    "verify",
    "scenario",
    "edition",
    "simulate",
    "completion",
)

# What a shell reports for a program that the matching signal ended.
INTERRUPTED = 130
PIPE_CLOSED = 141

_QUESTION_MARKS = "passgo.question_marks"


class LazyGroup(click.Group):
    """Imports a command only when it is used, so that each starts as fast as it can."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            near = get_close_matches(args[0].lower(), COMMANDS, n=1)
            advice = f"did you mean {near[0]!r}?" if near else "`passgo --help` lists them."
            ctx.fail(f"There is no command {args[0]!r}; {advice}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        # Left to click, these two would end in a blank line or in silence.
        try:
            result = super().invoke(ctx)
            if sys.stdout:
                sys.stdout.flush()
        except KeyboardInterrupt:
            _stop("Interrupted.", INTERRUPTED)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
            _stop("Stopped, because the output was closed.", PIPE_CLOSED)
        return result


@click.group(
    "passgo",
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  passgo                              the title screen
  passgo play                         you and three bots, at once
  passgo play --player Ann --player Bo --bot hard
  passgo host --open 2                play with two friends over ssh
  passgo resume                       go on with the latest game""",
)
@click.version_option(package_name="passgo", message="passgo %(version)s")
@click.pass_context
def passgo(ctx: click.Context) -> None:
    """Monopoly in the terminal, with bots and with friends over SSH."""
    if ctx.invoked_subcommand is None:
        from passgo.tui.cli.launch import show_screen
        from passgo.tui.settings import load_settings

        if load_settings().plain:  # which has no title screen
            click.echo("This is a new game. `passgo resume` goes on with your last.")
            ctx.exit(passgo.main(["play"], prog_name="passgo", standalone_mode=False) or 0)
        else:
            show_screen(None, "`passgo play --plain` plays without one")


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Every error ends in a sentence, never a traceback."""
    gc.set_threshold(100_000)  # imports make many objects and no garbage; a screen lowers it
    codecs.register_error(_QUESTION_MARKS, _question_marks)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_QUESTION_MARKS)
    try:
        status = passgo.main(args, prog_name="passgo", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        _stop(error.format_message(), error.exit_code)
    except click.ClickException as error:
        _stop(_usage_message(error), error.exit_code)
    except PassgoError as error:
        _stop(str(error), 1)
    except click.Abort:
        _stop("Interrupted.", INTERRUPTED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _stop(f"{place}{error.strerror or error}.", 1)
    except Exception as error:
        _stop(_log_crash(error), 1)
    sys.exit(status if isinstance(status, int) else 0)


def _question_marks(error: UnicodeError) -> tuple[str, int]:
    """For letters that the locale lacks: a mark for each cell, so that columns stay in line."""
    from passgo.engine.text import width

    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].encode(errors="replace").decode()
    return "?" * width(lacking), error.end


def _usage_message(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx and not error.ctx.parent:
        return (
            f"There is no option {error.option_name!r} here; "
            "most follow a command, as in `passgo play --plain`."
        )
    said = " ".join(error.format_message().split())
    return said if said.endswith((".", "?", "?)")) else f"{said}."


def _log_crash(error: Exception) -> str:
    """Keep the traceback for a bug report, and say where it is."""
    import logging

    from passgo.config import data_folder
    from passgo.tui.logs import log_to_file

    log_to_file()
    logging.getLogger(__name__).error("A command failed", exc_info=error)
    return (
        f"That failed ({type(error).__name__}), which is a fault in passgo; "
        f"{data_folder() / 'passgo.log'} has the details."
    )


def _stop(report: str, status: int) -> NoReturn:
    from passgo.engine.text import printable

    with suppress(OSError):  # stderr may be the very pipe that closed
        click.echo("\n".join(map(printable, report.split("\n"))), err=True)
    sys.exit(status)
