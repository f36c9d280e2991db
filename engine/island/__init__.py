"""The island game: gather chips, sell them for Bells, buy Decorations, and the most Miles wins."""
