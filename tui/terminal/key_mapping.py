"""Maps what other keyboard layouts and input methods send to the keys that the game declares."""

import unicodedata

from textual import events

from passgo.engine.text import printable
from passgo.tui.terminal.text_entry import TextEntry
from passgo.tui.terminal.textual_internals import key_for

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
# What the same keys type in each script's standard layout. A space is a key with no letter.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "        ў  і              ",  # where Belarusian and Ukrainian differ from it
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
)
_BY_POSITION = {
    letter: latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _LATIN, strict=True)
    if letter != " "
}


def mapped(event: events.Event, entry: TextEntry | None) -> events.Event:
    """The key or paste as the game should see it. What is typed into a text field is kept."""
    if isinstance(event, events.Paste) and entry and entry.digits:
        return events.Paste("".join(map(_narrow, event.text.strip())))
    if not isinstance(event, events.Key):
        return event
    modifiers, _, name = event.key.rpartition("+")
    if modifiers == "ctrl" and name in _BY_POSITION:
        return events.Key(f"ctrl+{_BY_POSITION[name]}", None)
    typed = event.character
    if not typed or typed.isascii() or modifiers:
        return event
    if entry and not entry.digits:
        # Textual's fields ignore a key that types a joiner or a wide space, but take a paste.
        return event if event.is_printable else events.Paste(printable(typed))
    character = _BY_POSITION.get(typed.lower()) or _narrow(typed)
    return event if character == typed else key_for(character)


def is_unmapped_letter(event: events.Event) -> bool:
    """Whether this is a letter of a script that no key of the game can be typed in."""
    typed = event.character if isinstance(event, events.Key) else None
    return bool(typed and typed.isalpha() and "LATIN" not in unicodedata.name(typed[0], "LATIN"))


def _narrow(character: str) -> str:
    """A digit of any script, or a full-width form, in ASCII."""
    if len(character) == 1 and character.isdecimal():
        return str(int(character))
    is_full_width = character == "\u3000" or "\uff01" <= character <= "\uff5e"
    return unicodedata.normalize("NFKC", character) if is_full_width else character
