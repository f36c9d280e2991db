from passgo.engine.house_rules import describe_rules
from tests.tui.dialogs.helpers import click_scroll_bar, line_with, make_moves
from tests.tui.harness import open_table


async def test_help_lists_the_keys_at_hand_and_closes_by_its_own_key():
    async with open_table("Ann", "Bo", size=(100, 50), dice=[1, 2]) as ann:
        await ann.press("space", "?")
        assert "b Buy" in line_with(ann, "Buy $60")
        await ann.press("b", "?")
        assert ann.app.screen is ann.table
        assert ann.view.decision == "buy"


async def test_the_rules_in_force_lead_with_the_house_rules_and_leave_none_out():
    rules = {"parking_jackpot": True, "starting_cash": 2500}
    async with open_table("Ann", "Bo", size=(80, 24), rules=rules) as ann:
        await ann.click("Help")
        await ann.click("How to play")
        assert ann.table.state.presenter.guide[0][0] in ann.text()
        await ann.click("Rules in force")
        text = ann.text()
        assert (
            text.index("Starting cash: 2,500")
            < text.index("jackpot: on")
            < text.index("This table")
        )
        for _ in range(3):
            await click_scroll_bar(ann)
            text += ann.text()
        await ann.press("end")
        text += ann.text()
        for rule in describe_rules(type(ann.view.rules)):
            assert f"{rule.key.replace('_', ' ')}:" in text.lower()
        await ann.click("Close")
        assert ann.app.screen is ann.table


async def test_the_dices_secret_is_shown_only_once_the_game_is_over():
    async with open_table("Ann", "Bo", size=(120, 30), seed=None) as ann:
        await ann.press("?", "3")
        assert ann.client.table.commitment[:16] in ann.text()
        assert "passgo verify" not in ann.text()
        await ann.press("escape")
        await make_moves(ann.client, 1, "resign")
        await ann.sees("The end")
        await ann.press("escape", "?", "3")
        assert ann.client.table.secret[:16] in line_with(ann, "The dice's secret")
        assert f"passgo verify {ann.client.table.id}" in ann.text()
