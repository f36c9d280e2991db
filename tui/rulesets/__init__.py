"""Each ruleset's presenters, for the screen and for plain mode."""
