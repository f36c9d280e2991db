"""One table: its people, its bots and its game."""
