"""SQLite helpers that saves, their locks and their index share: connecting, and checksums."""

import sqlite3
import zlib
from pathlib import Path, PurePath

from msgspec import msgpack


def connect(path: Path, mode: str, timeout: float = 5.0) -> sqlite3.Connection:
    uri = f"{sqlite_uri(path.absolute())}?mode={mode}"
    return sqlite3.connect(uri, timeout=timeout, uri=True, check_same_thread=False)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def with_checksum(value: object) -> bytes:
    """SQLite does not notice a changed byte within a value, so each carries a checksum."""
    data = msgpack.encode(value)
    return zlib.crc32(data).to_bytes(4) + data


def without_checksum(stored: bytes) -> bytes:
    data = stored[4:]
    if zlib.crc32(data).to_bytes(4) != stored[:4]:
        raise ValueError("wrong checksum")
    return data
