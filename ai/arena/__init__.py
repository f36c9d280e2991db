"""Bots against bots, straight on the engine, for any ruleset."""
