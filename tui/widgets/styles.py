"""Loads the Textual CSS that is kept beside a module."""

from pathlib import Path


def read_styles(module_file: str) -> str:
    """For `DEFAULT_CSS`, since Textual restyles the whole app for each screen's `CSS_PATH`."""
    return Path(module_file).with_suffix(".tcss").read_text(encoding="utf-8")
