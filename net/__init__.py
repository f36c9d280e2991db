"""The engine server: tables, seats, the wire protocol, saved games and SSH."""

import logging

# Without a handler, logging would print tracebacks over a player's screen.
logging.getLogger(__name__).addHandler(logging.NullHandler())
