"""The dialog for SSH login prompts: trusting a new host, or giving a password."""

import asyncio
from collections.abc import Iterable

from textual.app import App, ComposeResult

from passgo.tui.widgets.fields import TextField
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock


class LoginPrompt(Panel[str]):
    """With `hidden`, it asks for a password. Otherwise its answer is "yes" or nothing."""

    def __init__(self, question: str, *, hidden: bool) -> None:
        super().__init__("Log in" if hidden else "A new host")
        self.question, self.hidden = question, hidden
        self.field = TextField(longest=1000, password=True)

    def body(self) -> ComposeResult:
        yield TextBlock("", *self.question.splitlines())
        if self.hidden:
            yield self.field

    def keys(self) -> Iterable[Key]:
        if self.hidden:
            yield Key("enter", "Log in", lambda: self.finish(self.field.value), primary=True)
        else:
            yield Key("y", "Trust it", lambda: self.finish("yes"))
        yield self.escape_key(primary=not self.hidden)


async def ask(app: App[str], question: str, *, hidden: bool) -> str | None:
    """It may be called from any task, such as one of the SSH library's."""
    answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    def take(reply: str | None) -> None:
        if not answer.done():
            answer.set_result(reply)

    app.call_later(lambda: app.push_screen(LoginPrompt(question, hidden=hidden), take))
    return await answer
