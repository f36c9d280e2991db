"""The dialog for SSH login prompts: trusting a new host, or giving a password."""

import asyncio
from collections.abc import Iterable

from textual.app import App, ComposeResult

from passgo.tui.widgets.dialog import KeyButton
from passgo.tui.widgets.fields import TextField
from passgo.tui.widgets.panel import Panel, TextBlock


class LoginPrompt(Panel[str]):
    """With `hidden`, it asks for a password. Otherwise its answer is "yes" or nothing."""

    def __init__(self, question: str, *, hidden: bool) -> None:
        super().__init__("Log in" if hidden else "A new host")
        self.question, self.hidden = question, hidden
        self.field = TextField(longest=1000)
        self.field.password = True

    def body(self) -> ComposeResult:
        yield TextBlock("", *self.question.splitlines())
        if self.hidden:
            yield self.field

    def buttons(self) -> Iterable[KeyButton]:
        if self.hidden:
            yield KeyButton("enter", "Log in", "answer", primary=True)
        else:
            yield KeyButton("y", "Trust it", "answer")
        yield KeyButton("escape", "Go back", "close", primary=not self.hidden)

    def action_answer(self) -> None:
        self.finish(self.field.value if self.hidden else "yes")


async def ask(app: App[str], question: str, *, hidden: bool) -> str | None:
    """It may be called from any task, such as one of the SSH library's."""
    answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    def take(reply: str | None) -> None:
        if not answer.done():
            answer.set_result(reply)

    app.call_later(lambda: app.push_screen(LoginPrompt(question, hidden=hidden), take))
    return await answer
