"""The dialogs that every ruleset shares: trading, statistics and the end, and help."""

from passgo.tui.dialogs.help import HelpDialog
from passgo.tui.dialogs.statistics.dialog import StatisticsDialog
from passgo.tui.dialogs.statistics.page import Facts

__all__ = ["Facts", "HelpDialog", "StatisticsDialog"]
