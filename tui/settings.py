"""How the screen looks and behaves for one person, and the file that keeps it."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from passgo.config import settings_folder

Theme = Literal["dark", "light", "high-contrast"]
Colours = Literal["auto", "truecolor", "256", "16", "none"]
Pace = Literal["instant", "fast", "normal"]


class Settings(Struct, frozen=True, kw_only=True):
    """Each field's description is the line that the settings screen and the file show."""

    theme: Annotated[Theme, Meta(description="Dark, light, or high in contrast")] = "dark"
    ascii: Annotated[
        bool, Meta(description="Draw with plain letters, for fonts that lack the symbols")
    ] = False
    colours: Annotated[
        Colours, Meta(description="How many colours to use; auto goes by the terminal")
    ] = "auto"
    pace: Annotated[Pace, Meta(description="How quickly dice, tokens and bots move")] = "normal"
    bell: Annotated[bool, Meta(description="Ring when the table starts to wait for you")] = True


def settings_path() -> Path:
    return settings_folder() / "settings.toml"
