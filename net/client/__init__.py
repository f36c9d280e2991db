"""The protocol's client, which every screen plays through."""
