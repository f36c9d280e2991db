"""Opponents for measuring the classic bots. None is part of the product."""
