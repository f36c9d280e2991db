"""The table screen: it turns keys into moves, and the client's events into what is drawn."""
