"""Having this process's terminal send each key as it is pressed, for plain mode's line editor."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def key_by_key() -> Iterator[bool]:
    """Gives whether it could. Windows' console and Emacs's dumb terminal edit lines themselves."""
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if sys.platform == "win32" or not on_terminal or os.environ.get("TERM") == "dumb":
        yield False
        return
    import termios

    terminal = sys.stdin.fileno()
    usual, cbreak = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    cbreak[3] &= ~(termios.ICANON | termios.ECHO)  # the local flags; Ctrl-C still interrupts
    cbreak[6][termios.VMIN], cbreak[6][termios.VTIME] = 1, 0

    def enter(*_: object) -> None:
        with suppress(termios.error):
            termios.tcsetattr(terminal, termios.TCSANOW, cbreak)

    enter()
    on_continue = signal.signal(signal.SIGCONT, enter)  # after Ctrl-Z, the shell has reset it
    try:
        yield True
    finally:
        signal.signal(signal.SIGCONT, on_continue)
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(terminal, termios.TCSANOW, usual)
