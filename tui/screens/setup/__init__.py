"""Choosing a game: edition, seats and rules."""
