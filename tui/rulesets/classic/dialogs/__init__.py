"""The classic game's dialogs: managing deeds and debts, trading, and its statistics."""

from passgo.tui.rulesets.classic.dialogs.manage import ManageDialog
from passgo.tui.rulesets.classic.dialogs.market import ClassicTrade
from passgo.tui.rulesets.classic.dialogs.pages import PAGES

__all__ = ["PAGES", "ClassicTrade", "ManageDialog"]
