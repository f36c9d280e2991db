"""SSH constants, which can be imported without the cost of importing asyncssh."""

DEFAULT_PORT = 2222
SOFTWARE = "passgo"  # how the server names itself as a connection opens
SUBSYSTEM = "passgo"
