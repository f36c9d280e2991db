from passgo.engine.classic.events import Bought
from passgo.net.protocol import messages as wire
from passgo.tui.dialogs.statistics.dialog import StatisticsDialog
from passgo.tui.screens.replay import ReplayScreen
from tests.tui.dialogs.helpers import answered, make_moves
from tests.tui.harness import OPEN, open_table, watching
from tests.tui.test_replay import replaying

SPLIT_ORANGE = {"Ann": {"deeds": [16, 18]}, "Bot1": {"deeds": [19]}}


async def test_a_guest_goes_from_the_end_to_a_turning_point_in_the_replay_and_back():
    async with open_table("Ann", OPEN, setup=SPLIT_ORANGE) as ann:
        client = await ann.server.connect(ann.server.admit(ann.client.table.invite, ""))
        await client.request(wire.Sit("Bo"))
        await make_moves(ann.client, 0, "offer Bo give $10 for 19")
        await client.until(lambda: client.view.offers)
        await make_moves(client, 1, "accept Ann")
        await make_moves(client, 1, "resign")
        async with client, watching(ann.server, client, (80, 24)) as bo:
            await bo.sees("Where was it lost?")
            await bo.press("w")
            await bo.sees("Choice: Ann traded Bo $10 for New York Avenue.")
            await bo.press("1")
            assert isinstance(bo.app.screen, ReplayScreen)
            assert bo.app.screen.state.view.owners[19] == 0
            assert not bo.app.screen.state.view.over
            assert "Choice: Ann traded" in bo.text()
            await bo.press("q", "escape")
            assert isinstance(bo.app.screen, StatisticsDialog)


async def test_a_replay_marks_its_turning_points_and_lists_them():
    async with replaying() as (viewer, views):
        screen = viewer.app.screen
        await viewer.sees("◆")
        await viewer.press("t")
        await viewer.sees("moved the chances")
        await viewer.press("enter")
        assert viewer.app.screen is screen
        assert viewer.shown is views[screen.points[0].frame]


async def test_statistics_do_not_count_what_was_taken_back():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await make_moves(ann.client, 0, "roll", "buy")
        await ann.press("s")
        await answered(ann)
        assert len(ann.app.screen.facts.of(Bought)) == 1
        await ann.client.request(wire.Undo())
        await answered(ann)
        assert ann.app.screen.facts.of(Bought) == []
