"""The table screen: it turns keys into moves, and client events into frames."""
