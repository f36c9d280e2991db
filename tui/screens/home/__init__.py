"""The local user's screens: the title, and where it leads. A guest never sees them."""
