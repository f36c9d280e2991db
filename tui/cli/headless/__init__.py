"""The headless server of `passgo serve`: its settings file, start-up and commands."""
