import pytest
from textual import events

from passgo.tui.theme.app import ThemedApp
from passgo.tui.widgets.buttons import balanced_rows
from passgo.tui.widgets.dialog import Confirm
from passgo.tui.widgets.keys import Key, KeyClashWarning, find_key, help_rows, hint_line, key_group
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.text import plain


def test_a_key_declared_twice_fails_whichever_test_presses_any_key():
    keys = [Key("y", "Yes", print), Key("enter y", "Yield", print, enabled=False)]
    with pytest.raises(KeyClashWarning, match="twice: y"):
        find_key(keys, events.Key("x", "x"))


def test_a_key_is_found_by_any_of_its_names_with_or_without_caps_lock_unless_disabled():
    keys = [Key("escape n", "No", print), Key("?", "Help", print, enabled=False)]
    assert find_key(keys, events.Key("N", "N")) is keys[0]
    assert find_key(keys, events.Key("escape", None)) is keys[0]
    assert find_key(keys, events.Key("question_mark", "?")) is None


def test_a_group_of_keys_has_one_hint_and_one_line_of_help():
    keys = list(key_group({"up": -1, "down": 1}, str, hint="move", about="Move by a line"))
    assert [key.do() for key in keys] == ["-1", "1"]
    assert plain(hint_line(keys, 80)) == "↑ ↓ move"
    assert help_rows(keys) == [("↑ ↓", "Move by a line")]


async def test_a_menu_item_may_not_take_a_letter_of_the_dialog_that_holds_it():
    class Clashing(Confirm):
        def body(self):
            yield Menu([MenuItem("Yield", print, key="y")])

    app = ThemedApp()
    app.apply_theme()
    with pytest.raises(KeyClashWarning, match="twice: y"):
        async with app.run_test() as pilot:
            await app.push_screen(Clashing("Sure?", "", "Yes"))
            await pilot.press("x")


def test_no_button_is_left_alone_on_a_row_if_the_rows_can_be_evened():
    assert balanced_rows("abcd", [10, 10, 10, 10], 32) == [["a", "b"], ["c", "d"]]
    assert balanced_rows("abcd", [10, 10, 10, 10], 43) == [["a", "b", "c", "d"]]
