"""Saved games: one SQLite file each. docs/saves.md describes the format."""

from passgo.net.saves.catalog import SavedGame, list_games
from passgo.net.saves.replay import Replay, open_replay

__all__ = ["Replay", "SavedGame", "list_games", "open_replay"]
