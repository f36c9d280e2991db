"""What a person sees: the Textual app, plain mode and the command line."""
