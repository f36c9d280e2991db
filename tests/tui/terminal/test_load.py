from passgo.tui.terminal.load import Load


def test_the_loop_is_busy_while_it_works_more_than_its_share_and_soon_recovers():
    clock = worked = 0.0
    load = Load(lambda: clock, lambda: worked)

    def after(seconds, share):
        nonlocal clock, worked
        clock, worked = clock + seconds, worked + seconds * share
        return load.is_high()

    assert not after(10, share=0.2)
    assert not after(0.02, share=1)
    assert after(10, share=0.5)
    assert not after(0.3, share=0)
