"""A user's display settings, and their TOML file."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, get_args, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

from passgo.config import settings_folder
from passgo.engine.errors import BadInput, PassgoError

Theme = Literal["dark", "light", "high-contrast"]
Colours = Literal["auto", "truecolor", "256", "16", "none"]
Narration = Literal["full", "brief"]
Pace = Literal["instant", "fast", "normal", "slow"]

# Version 0.1 refuses any other key, so a later one is written as a comment until it is changed.
_FIRST_KEYS = ("theme", "ascii", "colours", "pace", "bell")


class Settings(Struct, frozen=True, kw_only=True):
    """Each field's description is the line that the settings screen and the file show."""

    theme: Annotated[Theme, Meta(description="The colours of the screen")] = "dark"
    ascii: Annotated[
        bool, Meta(description="Draw with plain letters, for fonts that lack the symbols")
    ] = False
    colours: Annotated[
        Colours, Meta(description="How many colours to use; auto goes by the terminal")
    ] = "auto"
    pace: Annotated[Pace, Meta(description="How quickly dice, tokens and bots move")] = "normal"
    bell: Annotated[bool, Meta(description="Ring when the table starts to wait for you")] = True
    comments: Annotated[bool, Meta(description="Let the bots say a word on big moments")] = True
    plain: Annotated[
        bool, Meta(description="Play in lines of text from the next launch, for a screen reader")
    ] = False
    narration: Annotated[
        Narration, Meta(description="In plain mode, brief leaves out other players' routine")
    ] = "full"


def settings_path() -> Path:
    return settings_folder() / "settings.toml"


def describe_settings() -> dict[str, tuple[str, tuple[bool | str, ...]]]:
    """Each setting's line of explanation, and the values that it takes."""
    described = {}
    for key, hint in get_type_hints(Settings, include_extras=True).items():
        kind, meta = get_args(hint)
        described[key] = (meta.description, get_args(kind) or (False, True))
    return described


def load_settings(path: Path | None = None) -> Settings:
    """The user's settings, or `BadInput` naming the file, the key and the fix."""
    path = path or settings_path()
    if not path.exists():
        return Settings()
    from passgo.engine.files import read_table
    from passgo.engine.validation import convert

    table = read_table(path, may_be_empty=True)
    try:
        return convert(table, Settings)
    except BadInput as error:
        raise error.within(path) from None


def save_settings(**changes: object) -> None:
    """Write these changes to the user's file, and leave its other settings as they are."""
    settings = replace(load_settings(), **changes)
    lines = ["# The settings screen writes this file afresh. You may edit it too."]
    for key, (about, values) in describe_settings().items():
        choices = ", ".join(_as_toml(value) for value in values)
        value = getattr(settings, key)
        unused = key not in _FIRST_KEYS and value == getattr(Settings(), key)
        lines += ["", f"# {about}: {choices}", f"{'# ' * unused}{key} = {_as_toml(value)}"]
    write_atomically(settings_path(), "\n".join([*lines, ""]).encode())


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk never leaves half of it."""
    path = path.resolve()  # people link their settings into a folder of dotfiles
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise PassgoError(f"{path} cannot be written ({error.strerror}).") from None


def _as_toml(value: bool | str) -> str:
    return str(value).lower() if isinstance(value, bool) else f'"{value}"'
