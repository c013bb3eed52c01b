"""The story of a run, turn by turn, as the journal and Catch up tell it."""

from collections.abc import Iterator

from bot.chat.messages.story_box import decision_line
from bot.chat.ui.components import line
from bot.chat.ui.text import escape
from bot.model.run import Run
from bot.runs.play.views import Chapter
from engine.story.formatting import joined


def chapter_lines(run: Run, chapter: Chapter) -> Iterator[str]:
    """Yield a question, the choice, the roll, what came of it, and the days that followed."""
    page, asked, close = chapter
    if recap := page.recap:
        if asked:
            yield joined((f"**{escape(asked.title)}**", escape(asked.text)))
        yield f"▸ {decision_line('' if asked else recap.title, recap, None if run.solo else close)}"
        if recap.whole_roll:
            yield f"🎲 {escape(recap.whole_roll)}"
        if recap.result:
            yield escape(recap.result)
    yield from map(line, page.story)
    if summary := page.summary:
        yield f"**{escape(summary.title)}** · {escape(summary.text)}"
        yield from (f"> {escape(text)}" for text in summary.epilogue)
