"""Textual apps on many terminals at once: the host's own, and each guest's over SSH."""
