from tests.tui.plain.user import HERE


async def test_review_lists_the_turning_points_and_tells_one_in_full(host):
    ann = await host(HERE, HERE, dice=[4, 5], setup={"Ann": {"at": 10, "deeds": [16, 18]}})
    assert "No one moment" in await ann.types("review")
    await ann.types("roll", "buy", "Bo resign")
    listed = await ann.types("review")
    assert "1. Round 1, luck: Ann landed on New York Avenue and bought it for $200." in listed
    assert "2. Round 1, a choice: Bo resigned" in listed
    in_full = await ann.types("review 1")
    assert "Ann rolled 4+5." in in_full and "Chance of winning: Ann from" in in_full
    assert "There is no moment 3." in await ann.types("review 3")
