"""Run by .ci/try-install: the installed `passgo` plays both rulesets, and hosts an `ssh` guest."""

import json
import os
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

PATIENCE = 120  # seconds; only a failure waits so long
GAME = ["--plain", "--pace", "instant", "--rule", "rounds=5", "--seed", "1"]
SSH = ["-F", os.devnull, "-o", "StrictHostKeyChecking=no", "-o", f"UserKnownHostsFile={os.devnull}"]


@contextmanager
def running(*command):
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def hear(process, words):
    for line in process.stdout:
        if words in line:
            return line
    raise SystemExit(f"{process.args} ended before it said {words!r}")


def winners(process):
    hear(process, "The game is over")
    process.stdin.write("state\n")
    return json.loads(hear(process, '"winners"'))["winners"]


def main():
    for edition in ("us", "island"):
        with running("passgo", "play", "--edition", edition, *GAME) as player:
            player.stdin.write("auto\n")
            print(f"{edition}: won by {winners(player)[0]}")

    with socket.create_server(("127.0.0.1", 0)) as free:
        web_port = str(free.getsockname()[1])
    where = ["--bind", "127.0.0.1", "--port", "0", "--web-port", web_port]
    with running("passgo", "host", *where, *GAME) as host:
        address = shlex.split(hear(host, "ssh -p").partition("ssh ")[2])
        with running("ssh", *SSH, "-qT", *address, "Guest") as guest:
            for each in (guest, host):
                hear(each, "edition, with")
                each.stdin.write("auto\n")
            assert winners(guest) == winners(host) != []
        # The page is not Python, so a wheel could leave it out.
        page = f"http://127.0.0.1:{web_port}/"
        for name in ("", "main.js", "page.css", "icon.svg"):
            assert build_opener(ProxyHandler({})).open(page + name, timeout=PATIENCE).read()
        # The full screen needs its style sheets, which plain mode would never miss.
        os.environ["TERM"] = "xterm-256color"
        with running("ssh", *SSH, "-qtt", *address, "Watcher") as watcher:
            seen = ""
            while "Guest" not in seen:
                seen += watcher.stdout.read(1) or sys.exit(f"No screen was drawn: {seen!r}")
    print("hosted: a guest played to the end, a second got the screen, and the page was served")


if __name__ == "__main__":
    main()
