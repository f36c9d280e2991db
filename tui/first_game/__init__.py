"""The guided first game, apart from how the screen and plain mode show it."""
