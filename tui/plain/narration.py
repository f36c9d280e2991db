"""Events as sentences to be heard: like ones are merged, and in brief the routine is left out."""

from collections.abc import Sequence
from itertools import groupby

from passgo.engine.events import Event
from passgo.engine.sentences import Who
from passgo.net.client.client import Client
from passgo.tui.plain.presenter import text_presenter_for


def narrate(client: Client, events: Sequence[Event], *, brief: bool = False) -> list[str]:
    view, presenter = client.view, text_presenter_for(client.ruleset.name)
    listeners = [Who(seat) for seat in client.seats]
    told = [
        (event, sentence)
        for event in events
        if (sentence := client.ruleset.describe(view, event))
        if not (brief and isinstance(event, presenter.routine_events))
        or any(part in listeners for part in sentence.parts)
    ]
    texts = []
    for _, like in groupby(told, key=lambda pair: (type(pair[0]), pair[1].parts[0])):
        run, sentences = zip(*like, strict=True)
        merged = presenter.merged(view, run) if len(run) > 1 else ""
        texts += [merged] if merged else [sentence.text(view) for sentence in sentences]
    return [text if text.endswith((".", "!", "?")) else f"{text}." for text in texts]
