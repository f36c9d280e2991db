from passgo.tui.terminal.loop_load import LoopLoad


def test_the_loop_is_busy_while_it_works_more_than_its_share_and_soon_recovers():
    clock = cpu_time = 0.0
    load = LoopLoad(lambda: clock, lambda: cpu_time)

    def after(seconds, share):
        nonlocal clock, cpu_time
        clock, cpu_time = clock + seconds, cpu_time + seconds * share
        return load.is_busy()

    assert not after(10, share=0.2)
    assert not after(0.02, share=1)
    assert after(10, share=0.5)
    assert not after(0.3, share=0)


def test_a_key_has_the_loop_to_itself_for_a_moment():
    clock = 5.0
    load = LoopLoad(lambda: clock, lambda: 0)
    assert not load.is_handling_key()
    load.note_key()
    assert load.is_handling_key()
    clock += 0.05
    assert not load.is_handling_key()
