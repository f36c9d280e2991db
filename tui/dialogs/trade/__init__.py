"""The trade dialog. A ruleset gives it a `Market`: what can be traded, and to what effect."""

from passgo.tui.dialogs.trade.dialog import TradeDialog
from passgo.tui.dialogs.trade.draft import Drafts
from passgo.tui.dialogs.trade.market import Basket, Good, Market

__all__ = ["Basket", "Drafts", "Good", "Market", "TradeDialog"]
