"""The table's part of the classic ruleset."""
