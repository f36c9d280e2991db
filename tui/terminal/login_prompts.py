"""Host-key and passphrase prompts on the local terminal, before any screen opens."""

import getpass
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


async def trust(question: str) -> bool:
    """Yes or no; with no terminal to ask on, no."""
    if not sys.stdin.isatty():
        return False
    with _interruptible():
        print(f"{question} [yes/no] ", end="", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip().lower() in ("y", "yes")


async def secret(prompt: str) -> str | None:
    if not sys.stdin.isatty():
        return None
    with _interruptible():
        try:
            return getpass.getpass(prompt)
        except EOFError:
            return None


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C interrupt a blocking read, which asyncio's own handler would wait for."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
