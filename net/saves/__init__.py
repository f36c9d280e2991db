"""Saved games: one SQLite file each. docs/saves.md describes the format."""

from passgo.net.saves.replay import Replay, open_replay
from passgo.net.saves.shelf import SavedGame, list_games

__all__ = ["Replay", "SavedGame", "list_games", "open_replay"]
