"""The island's dialogs: choosing a sale, redeeming Miles cards, and trading."""

from passgo.tui.rulesets.island.dialogs.redeem import CardsDialog
from passgo.tui.rulesets.island.dialogs.sale import SaleDialog
from passgo.tui.rulesets.island.dialogs.trade import IslandTrade
from passgo.tui.rulesets.island.statistics import PAGES

__all__ = ["PAGES", "CardsDialog", "IslandTrade", "SaleDialog"]
