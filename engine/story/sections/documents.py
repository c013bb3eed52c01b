"""This module lists the documents that the crew can read."""

from typing import NamedTuple

from engine.rules.view import View
from engine.story.formatting import fill_place


class ReadableDocument(NamedTuple):
    id: str
    title: str
    paragraphs: tuple[str, ...]


def documents(view: View) -> tuple[ReadableDocument, ...]:
    """Return the readable documents, in the order in which they were found."""
    titles = {document.id: document.title for document in view.game.content.documents}
    return tuple(
        ReadableDocument(name, titles[name], tuple(fill_place(view, each) for each in paragraphs))
        for name, paragraphs in view.plot.documents.items()
    )
