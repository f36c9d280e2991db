"""The engine server: tables, seats, the wire protocol, saved games and SSH."""
