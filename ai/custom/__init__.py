"""Someone's own bot, kept in a process of its own so that it cannot harm a game."""
