"""SSH: how guests reach a server, and how `join` and `--via` reach other machines."""

import warnings

# asyncssh names DSA as it is imported, and cryptography warns of each mention. We never use it.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
