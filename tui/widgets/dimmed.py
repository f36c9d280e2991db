"""The screen beneath a dialog, dimmed. Textual's own blends each run's colours anew every time."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.css.styles import RulesMap
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import Screen
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from passgo.tui.terminal.textual_internals import screen_strips


@dataclass
class Dimmed(Visual):
    screen: Screen[Any]
    tint: Color

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self.screen.outer_size.height

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [
            Strip(
                [Segment(text, _dimmed(pen, self.tint)) for text, pen, _ in strip]
            ).adjust_cell_length(width, style.rich_style)
            for strip in screen_strips(self.screen)[:height]
        ]


@lru_cache(2048)
def _dimmed(style: RichStyle | None, tint: Color) -> RichStyle | None:
    return next(iter(BackgroundScreen.process_segments([Segment(" ", style)], tint))).style
