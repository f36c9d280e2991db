"""HTTP responses: the page's files, and refusals. All carry the same security headers."""

import gzip
import hashlib
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from passgo.net.web.bundle import bundle

_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # or an upgraded host could be sent an old script's messages
    "Connection": "close",
}


class StaticFile(NamedTuple):
    media_type: str
    content: bytes
    gzipped: bytes
    etag: str


@cache
def page_files() -> dict[str, StaticFile]:
    """By path. A request is only ever looked up here, and never reaches the file system."""
    folder = (files("passgo.net.web") / "page").iterdir()
    texts = {f.name: f.read_text("utf-8") for f in folder if _suffix(f.name) in _MEDIA_TYPES}
    modules = {name: texts.pop(name) for name in list(texts) if _suffix(name) == "js"}
    texts["main.js"] = bundle(modules)
    return {
        "/" if name == "index.html" else f"/{name}": _static_file(name, text.encode())
        for name, text in texts.items()
    }


def serve_file(request: Request) -> Response:
    if request.method not in ("GET", "HEAD"):
        response = refusal(HTTPStatus.METHOD_NOT_ALLOWED, "This server only gives out its page.")
        response.headers["Allow"] = "GET, HEAD"
        return response
    if file := page_files().get(request.path.partition("?")[0]):
        response = _file_response(file, request.headers)
    else:
        response = refusal(HTTPStatus.NOT_FOUND, "There is no such page. Check the link.")
    if request.method == "HEAD" or response.status_code == HTTPStatus.NOT_MODIFIED:
        response.body = b""
    return response


def refusal(status: HTTPStatus, reason: str) -> Response:
    return _response(status, f"{reason}\n".encode(), {"Content-Type": "text/plain; charset=utf-8"})


def _suffix(name: str) -> str:
    return name.rpartition(".")[2]


def _static_file(name: str, content: bytes) -> StaticFile:
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return StaticFile(_MEDIA_TYPES[_suffix(name)], content, gzip.compress(content), etag)


def _file_response(file: StaticFile, asked: Headers) -> Response:
    headers = {"Content-Type": file.media_type, "ETag": file.etag, "Vary": "Accept-Encoding"}
    is_cached = file.etag in asked.get_all("If-None-Match")
    status = HTTPStatus.NOT_MODIFIED if is_cached else HTTPStatus.OK
    if any("gzip" in value for value in asked.get_all("Accept-Encoding")):
        return _response(status, file.gzipped, headers | {"Content-Encoding": "gzip"})
    return _response(status, file.content, headers)


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    every = Headers(_ALWAYS | headers | {"Content-Length": str(len(body))})
    return Response(status.value, status.phrase, every, body)
