"""A server with no screen of its own: its settings file, and its life from start to stop."""
