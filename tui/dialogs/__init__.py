"""The dialogs that every ruleset shares: trading, statistics and the end, and help."""

from passgo.tui.dialogs.help import HelpDialog
from passgo.tui.dialogs.statistics import Facts, Page, StatisticsDialog

__all__ = ["Facts", "HelpDialog", "Page", "StatisticsDialog"]
