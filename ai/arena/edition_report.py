"""A survey beside its reference, as bars for people and as data for programs."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from passgo.ai.arena.edition_survey import PLAYERS, Figure, Section, Survey
from passgo.engine.sentences import counted
from passgo.engine.text import clipped, printable, width

_LABEL_CELLS, _FIGURE_CELLS, _BAR_CELLS = 20, 6, 20
_COLUMN_CELLS = _FIGURE_CELLS + 1 + _BAR_CELLS
_PAGE_CELLS = 79
_EIGHTHS = " ▏▎▍▌▋▊▉"
BLOCKS = _EIGHTHS + "█"


def as_data(surveys: Sequence[Survey], findings: list[str], seed: str) -> dict[str, object]:
    """`surveys` is the edition's, and then its reference's unless that is the same."""
    first, *others = [
        {"title": survey.edition.title}
        | {
            key: {row: f.value and round(f.value, 4) for row, f in section.figures.items()}
            for key, section in survey.sections.items()
        }
        for survey in surveys
    ]
    return {
        "games": surveys[0].games,
        "seed": seed,
        "edition": first,
        "reference": others[0] if others else None,
        "findings": findings,
    }


def as_lines(surveys: Sequence[Survey], findings: list[str], *, blocks: bool) -> Iterator[str]:
    """Without `blocks`, the bars are ASCII."""
    titles, games = [survey.edition.title for survey in surveys], counted(surveys[0].games, "game")
    yield printable(f"{', beside '.join(titles)}: {games} among {PLAYERS} normal bots")
    for key, section in surveys[0].sections.items():
        yield ""
        yield section.title
        if len(surveys) > 1:
            yield _row("", [" " * (_FIGURE_CELLS + 1) + title for title in titles])
        yield from _chart([survey.sections[key] for survey in surveys], blocks)
    yield ""
    for finding in findings or ["These games show nothing lopsided."]:
        yield from wrap(printable(finding), _PAGE_CELLS, subsequent_indent="  ")


def _chart(sections: list[Section], blocks: bool) -> Iterator[str]:
    """The bars of one chart share a scale."""
    rows = {key: [s.figures.get(key) for s in sections] for key in sections[0].figures}
    longest = max((f.value or 0 for row in rows.values() for f in row if f), default=0)
    if sections[0].kind == "share":
        longest = max(longest, 0.5)
    for key, row in rows.items():
        cells = [_cell(figure, sections[0].kind, longest, blocks) for figure in row]
        yield _row(sections[0].figures[key].label, cells)


def _cell(figure: Figure | None, kind: str, longest: float, blocks: bool) -> str:
    if figure is None or figure.value is None:
        return "-".rjust(_FIGURE_CELLS)
    value = figure.value
    text = f"{value:.0%}" if kind == "share" else f"{value:,.{int(value < 100)}f}"
    text = str(value) if isinstance(value, int) else text
    full, part = divmod(round(8 * _BAR_CELLS * value / (longest or 1)), 8)
    bar = "█" * full + _EIGHTHS[part] if blocks else "#" * (full + (part >= 4))
    return f"{text:>{_FIGURE_CELLS}} {bar}".rstrip()


def _row(label: str, cells: list[str]) -> str:
    columns = [_padded(label, _LABEL_CELLS), *(_padded(cell, _COLUMN_CELLS) for cell in cells)]
    return f"  {' '.join(columns)}".rstrip()


def _padded(text: str, cells: int) -> str:
    text = clipped(printable(text), cells)
    return text + " " * (cells - width(text))
