"""The user interface: the Textual app, plain mode and the command line."""
