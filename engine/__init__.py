"""The rules: the classic game, the island game, and what they share."""
