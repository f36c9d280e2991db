"""Plain mode as the default, through the real command line."""

import os
import subprocess
import sys


def test_default_plain_and_brief_narration_are_kept_for_the_next_launch(tmp_path):
    def passgo(*arguments, typed=""):
        command = [sys.executable, "-c", "from passgo.tui.cli import main; main()", *arguments]
        environ = {**os.environ, "PASSGO_HOME": str(tmp_path)}
        done = subprocess.run(
            command, input=typed, env=environ, capture_output=True, text=True, check=False
        )
        return done.stdout + done.stderr

    assert "hash" in passgo("play", "--plain", typed="default plain\nnarration brief\n")
    said = passgo()
    assert "in plain mode" in said and "hash" not in said
    assert "needs a terminal" in passgo("play", "--no-plain")
