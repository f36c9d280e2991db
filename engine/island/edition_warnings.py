"""What is legal in an island edition, but surely a slip."""

from collections.abc import Iterator
from statistics import median_low

from passgo.engine.edition_warnings import repeated_names, square_key, stale_labels
from passgo.engine.island.edition import IslandEdition
from passgo.engine.island.wording import bells

_FAR = 5  # times the typical figure


def edition_warnings(edition: IslandEdition) -> Iterator[str]:
    cost = median_low(each.cost for each in edition.decorations)
    typical = f"a typical Decoration costs {bells(cost)}"
    for key, amount in (("bells", edition.bells), ("bail", edition.bail)):
        if amount > _FAR * cost:
            yield f"{key}: It is {bells(amount)}, and {typical}."
    for index, each in enumerate(edition.decorations):
        if not cost / _FAR <= each.cost <= cost * _FAR:
            yield f"decorations[{index}] ({each.name}).cost: It is {each.cost}, and {typical}."
    values = {at: edition.usual_value(at) for at in edition.kinds}
    if odd := [at for at, value in values.items() if not cost / 50 <= value <= cost * 2]:
        others = f" So are those of {len(odd) - 1} more islands." * (len(odd) > 1)
        yield f"{square_key(edition, odd[0])}: Its chips are out of scale, as {typical}.{others}"
    if unused := sorted(edition.pictures.keys() - {each.name for each in edition.decorations}):
        yield f"pictures.{unused[0]}: No Decoration has this name. Rename or remove the picture."
    yield from repeated_names(edition, edition.kinds)
    yield from stale_labels(edition)
