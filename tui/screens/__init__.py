"""The screens before, around and after the table."""
