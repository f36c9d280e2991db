"""Statistics at any time, and the end of the game. A ruleset adds its own pages."""

from passgo.tui.dialogs.statistics.charts import Bar, paint_bars, paint_nothing
from passgo.tui.dialogs.statistics.dialog import FactsDialog, StatisticsDialog
from passgo.tui.dialogs.statistics.dice import dice_page
from passgo.tui.dialogs.statistics.landings import landings_page
from passgo.tui.dialogs.statistics.page import Facts, Page

__all__ = [
    "Bar",
    "Facts",
    "FactsDialog",
    "Page",
    "StatisticsDialog",
    "dice_page",
    "landings_page",
    "paint_bars",
    "paint_nothing",
]
