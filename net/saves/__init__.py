"""Saved games: one SQLite file each. docs/saves.md describes the format."""
