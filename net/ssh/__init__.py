"""SSH: how guests reach a server, and how `join` and `--via` reach other machines."""

import warnings

# asyncssh names DSA as it is imported, and cryptography warns of each mention. We never use it.
warnings.filterwarnings("ignore", module=r"asyncssh\.")

DEFAULT_PORT = 2222
SOFTWARE = "passgo"  # how the server names itself as a connection opens
SUBSYSTEM = "passgo"
ANY_NAME = "play"  # the user name shown where the door asks for no invite
