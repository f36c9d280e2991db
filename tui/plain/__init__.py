"""Plain mode: the whole game in lines of text, for screen readers and scripts."""

from passgo.tui.plain.run import run_plain as run_plain
