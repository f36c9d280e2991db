"""Signal handling for a clean shutdown."""

import asyncio
import signal
from collections.abc import Callable


def on_stop_signal(stop: Callable[[int], None], *, interrupt: bool = False) -> None:
    """Call `stop` in the running loop on SIGTERM or SIGHUP, and with `interrupt` on SIGINT too."""
    loop = asyncio.get_running_loop()
    for each in signal.Signals:
        # A signal that is ignored stays so, as SIGHUP is under `nohup`.
        stops = each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) != signal.SIG_IGN
        if stops or (interrupt and each == signal.SIGINT):
            try:
                loop.add_signal_handler(each, stop, each)
            except NotImplementedError:  # on Windows
                signal.signal(each, lambda number, _: loop.call_soon_threadsafe(stop, number))
