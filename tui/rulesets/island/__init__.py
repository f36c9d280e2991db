"""The island game on screen."""
