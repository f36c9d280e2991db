"""The origin check: which pages may open a WebSocket to this server."""

import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets.datastructures import Headers

_ORIGIN = re.compile(r"https?://([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)


def page_origin(headers: Headers, public_urls: Iterable[str]) -> str:
    """The origin of the page that asks, if this server served it; otherwise "".

    A page cannot choose any header of its handshake, so `X-Forwarded-Host` is a proxy's word.
    """
    origins = [origin.lower() for origin in headers.get_all("Origin")]
    if len(origins) != 1 or not _ORIGIN.fullmatch(origins[0]):
        return ""
    hosts = [
        *headers.get_all("Host"),
        *headers.get_all("X-Forwarded-Host"),
        *(urlsplit(url).netloc for url in public_urls),
    ]
    asking = _without_usual_port(origins[0].partition("://")[2])
    return origins[0] if asking in map(_without_usual_port, hosts) else ""


def is_own_name(origin: str, public_urls: Iterable[str]) -> bool:
    """Whether the origin is known to be this server, and not another site's name pointed at it.

    DNS rebinding passes the origin check. Such a page has no invite, so this matters only where
    none is needed.
    """
    name = origin.partition("://")[2]
    name = name[1 : name.index("]")] if name.startswith("[") else name.partition(":")[0]
    try:
        ip_address(name)
    except ValueError:
        known = {"localhost", socket.gethostname().lower()}
        return name.endswith(".local") or name in known | {
            urlsplit(u).hostname for u in public_urls
        }
    return True


def _without_usual_port(host: str) -> str:
    return re.sub(r":(80|443)$", "", host.lower())
