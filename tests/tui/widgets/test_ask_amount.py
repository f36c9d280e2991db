import pytest

from passgo.tui.widgets.dialog import AskAmount
from tests.tui.screens.harness import at_title


@pytest.mark.parametrize(
    ("typed", "amount"), [("1500", 1500), ("1,500", 1500), ("1.5k", 1500), ("x4q2", 42)]
)
async def test_an_amount_is_read_as_people_write_it_and_replaces_the_suggested_one(typed, amount):
    async with at_title() as ann:
        answers = []
        asking = AskAmount("Bid", "", "Bid", least=1, most=9000, start=340)
        await ann.app.push_screen(asking, answers.append)
        await ann.press(*typed, "enter")
        await ann.until(lambda: answers)
        assert answers == [amount]
