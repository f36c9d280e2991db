"""HTTP and WebSocket: how a guest's browser reaches a server."""

DEFAULT_WEB_PORT = 8222
SOCKET_PATH = "/socket"


def link(base: str, token: str) -> str:
    """The token goes in the fragment, which a browser puts in no request, log or referrer."""
    return f"{base.rstrip('/')}/{'#' if token else ''}{token}"
