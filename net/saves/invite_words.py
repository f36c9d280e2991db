"""The normal form of an invite or rejoin code, by which they are compared and indexed."""

import re


def bare_word(word: str) -> bytes:
    """The word without its letter case and separators."""
    return re.sub(r"[-_. ]", "", word.casefold()).encode(errors="replace")
