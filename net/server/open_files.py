"""Fitting a server's limits to the number of files that the system lets it have open."""

import logging
import sys
from contextlib import suppress

from msgspec.structs import replace

from passgo.engine.errors import PassgoError
from passgo.net.server.access import SPARE_CONNECTIONS, Limits

log = logging.getLogger(__name__)

_FOR_A_TABLE = 4  # its save, the save's log and shared memory, and its lock
_OVERHEAD = 150 + SPARE_CONNECTIONS  # those still logging in, the listeners and the index


def fit_to_open_files(limits: Limits) -> Limits:
    """Raise the process's limit on open files; or if need be, lower these and say so."""
    needed = _OVERHEAD + limits.connections + _FOR_A_TABLE * limits.tables
    allowed = _raise_limit(needed)
    if allowed >= needed:
        return limits
    advice = f"Raise it to {needed:,} with `ulimit -n`, or with LimitNOFILE under systemd."
    room = allowed - _OVERHEAD
    if room <= _FOR_A_TABLE:
        raise PassgoError(f"The system's limit of {allowed} open files is too low. {advice}")
    # A table in play has a connection, so there is no use in having more tables than those.
    tables = min(limits.tables, limits.connections, room // (_FOR_A_TABLE + 1))
    connections = min(limits.connections, room - _FOR_A_TABLE * tables)
    log.warning(
        "The system's limit of %d open files allows only %d tables and %d connections. %s",
        *(allowed, tables, connections, advice),
    )
    return replace(limits, tables=tables, connections=connections)


def _raise_limit(wanted: int) -> int:
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):  # macOS has a lower ceiling than the one it reports
        highest = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (highest, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
