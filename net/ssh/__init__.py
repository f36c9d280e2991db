"""SSH: how guests reach a server, and how `join` and `--via` reach other machines."""

import warnings

from passgo.net.server.invites import ANY_NAME as ANY_NAME
from passgo.net.ssh.constants import DEFAULT_PORT as DEFAULT_PORT

# asyncssh names DSA as it is imported, and cryptography warns of each mention. We never use it.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
