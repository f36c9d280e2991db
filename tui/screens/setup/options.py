"""A table's options, which its host can also change during the game."""

from passgo.tui.widgets.fields import NumberPicker, Picker, on_or_off


def hints_field(value: bool) -> Picker[bool]:
    about = "Whether players may ask the coach for a move, or what it thinks of an offer"
    return Picker("Hints", on_or_off(about), value, id="hints")


def timer_field(value: int) -> NumberPicker:
    return NumberPicker(
        "Turn timer",
        "Seconds for each decision, after which a bot makes it",
        (0, 15, 20, 30, 45, 60, 90, 120, 180, 300),
        value,
        bounds=(0, 86_400),
        zero="off",
        id="timer",
    )
