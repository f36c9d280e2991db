"""Data that ships with passgo (editions, rule presets, bot weights), and where users' files go."""

import os
from pathlib import Path

SHIPPED = Path(__file__).parent


def settings_folder() -> Path:
    """Where files that a user edits live: settings and their own editions."""
    from platformdirs import user_config_path

    return _home() or user_config_path("passgo", appauthor=False)


def data_folder() -> Path:
    """Where files that passgo writes live: saved games, keys and logs."""
    from platformdirs import user_data_path

    return _home() or user_data_path("passgo", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("PASSGO_HOME")
    return Path(home).expanduser() if home else None
