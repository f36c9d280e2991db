"""Styled figures for the classic dialogs: a change of value, and a gain or loss."""

from passgo.engine.classic.state import State
from passgo.tui.widgets.text import Span, bold, muted


def changed(before: str, after: str, better: bool) -> list[Span]:
    if before == after:
        return [Span(before)]
    return [muted(f"{before} → "), bold(after, "gain" if better else "loss")]


def signed(view: State, amount: int) -> Span:
    figure = view.edition.money(amount)
    return Span(f"+{figure}", "gain") if amount > 0 else Span(figure if amount else "", "loss")
