"""The engine server: sessions, the lobby and tables."""
