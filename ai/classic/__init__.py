"""The bots of the classic game, and the one valuation that they share."""
