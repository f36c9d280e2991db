"""Statistics at any time, and the end of the game. A ruleset adds its own pages."""

from passgo.tui.dialogs.statistics.dialog import FactsDialog

__all__ = ["FactsDialog"]
