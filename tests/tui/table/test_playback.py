import asyncio

import pytest

from passgo.tui.board.scene import Frame
from passgo.tui.screens.table.playback import Playback


@pytest.fixture
async def clock(monkeypatch):
    """The loop's clock, moved by hand."""
    loop = asyncio.get_running_loop()
    monkeypatch.setattr("passgo.tui.screens.table.playback.is_busy", lambda: False)
    monkeypatch.setattr("passgo.tui.screens.table.playback.is_handling_key", lambda: False)
    now = [loop.time()]
    monkeypatch.setattr(loop, "time", lambda: now[0])

    async def advance(seconds):
        now[0] += seconds
        for _ in range(3):
            await asyncio.sleep(0)

    return advance


def numbered_frames(count):
    return [Frame(number, seconds=0.1) for number in range(count)]


async def test_frames_that_are_late_are_not_drawn(clock):
    drawn = []
    playback = Playback(lambda due: drawn.append(due[-1].scene))
    playback.add(numbered_frames(10), 1)
    await clock(0.1)
    await clock(0.55)
    await clock(5)
    assert drawn == [0, 1, 6, 9]
    assert not playback.busy


async def test_a_busy_process_shows_only_cards_and_outcomes(clock, monkeypatch):
    monkeypatch.setattr("passgo.tui.screens.table.playback.is_busy", lambda: True)
    drawn = []
    step = Frame("step", (), 0.1, cosmetic=True)
    frames = [step, Frame("dice", (), 0.1), step, Frame("card", (), 1), step, Frame("outcome")]
    Playback(lambda due: drawn.append(due[-1].scene)).add(frames, 1)
    assert drawn == ["card"]
    await clock(1)
    assert drawn == ["card", "outcome"]


async def test_skipping_hands_over_every_frame_in_order(clock):
    shown = []
    playback = Playback(shown.extend)
    playback.add(numbered_frames(10), 1)
    playback.skip()
    assert shown == numbered_frames(10)
    await clock(5)
    assert shown == numbered_frames(10)


async def test_a_screen_far_behind_the_table_catches_up_at_once(clock):
    shown = []
    playback = Playback(shown.extend)
    playback.add(numbered_frames(40), 1)
    playback.add(numbered_frames(2), 1)
    assert len(shown) == 41
    playback.stop()


async def test_for_a_key_a_cosmetic_frame_is_dropped_and_an_outcome_waits(clock, monkeypatch):
    monkeypatch.setattr("passgo.tui.screens.table.playback.is_handling_key", lambda: True)
    drawn = []
    frames = [Frame(step, (), 0.1, cosmetic=True) for step in range(2)] + [Frame("outcome")]
    Playback(lambda due: drawn.append(due[-1].scene)).add(frames, 1)
    await clock(0.1)
    await clock(0.1)
    assert drawn == [0]
    await clock(0.1)
    assert drawn == [0, "outcome"]
