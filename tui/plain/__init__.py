"""Plain mode: the whole game in lines of text, for screen readers and scripts."""
