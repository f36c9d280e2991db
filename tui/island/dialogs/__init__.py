"""The island's dialogs: choosing a sale, redeeming Miles cards, and trading."""

from passgo.tui.island.dialogs.redeem import CardsDialog
from passgo.tui.island.dialogs.sale import SaleDialog
from passgo.tui.island.dialogs.trade import IslandTrade

__all__ = ["CardsDialog", "IslandTrade", "SaleDialog"]
