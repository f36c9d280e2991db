"""Themes: palettes, the ASCII filter and players' tokens."""
