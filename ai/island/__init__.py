"""The island game's bots and coach."""
