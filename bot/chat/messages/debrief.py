"""The debrief, which follows the summary. It credits people, and blames nobody."""

from bot.chat.messages.button_ids import StatsId
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import GREY, Layout, box, button, gallery, layout, row
from bot.chat.ui.text import display_name, escape, fit, headline, small
from bot.model.results import Title
from bot.runs.results.debriefs.reports import Moment, Report
from engine.language.messages import N_, _, all_of, ngettext

NAMED_BACKERS = 2
STORY_LIMIT = 2400

_TITLES = {
    Title.BEST_CALLS: ("🧭", N_("Best calls")),
    Title.UNLUCKIEST: ("🌧️", N_("Unluckiest roller")),
    Title.LUCKIEST: ("🍀", N_("Luckiest roller")),
    Title.DISSENTER: ("🦉", N_("Lone dissenter")),
    Title.EVER_PRESENT: ("📅", N_("Never missed a turn")),
}


def title_name(title: Title) -> str:
    emoji, name = _TITLES[title]
    return f"{emoji} " + _(name)


def debrief_message(report: Report, plot: Picture | None) -> Layout:
    moments = (
        _describe_moment(number, each) for number, each in enumerate(report.moments, start=1)
    )
    falls = (small(escape(fall.text)) for fall in report.found.falls)
    holders = report.titles
    titles = [
        f"{title_name(title)}: **{display_name(holders[title])}**"
        for title in Title
        if title in holders
    ]
    if report.found.best_score is None:
        point = _("A point is a 1% chance of winning, with good play.")
    else:
        point = _("A point is one of expected score, with good play.")
    note = _("Run {id}", id=report.run.id) + f" · {point}"
    return layout(
        box(
            GREY,
            headline(_("The debrief")),
            gallery(plot) if plot else None,
            fit([f"**{escape(report.found.verdict)}**", *moments, *falls], STORY_LIMIT),
            "\n".join(titles),
            small(note),
            row(button(_("My stats"), StatsId(report.run.id))),
        )
    )


def _describe_moment(number: int, moment: Moment) -> str:
    text = f"**{number}** · {escape(moment.point.text)}"
    if not (moment.better and moment.backers):
        return text
    named = [display_name(backer) for backer in moment.backers[:NAMED_BACKERS]]
    if others := len(moment.backers) - len(named):
        named.append(ngettext("{count} other", "{count} others", others))
    backing = ngettext(
        "{people} voted for “{option}”.",
        "{people} voted for “{option}”.",
        len(moment.backers),
        people=all_of(named),
        option=escape(moment.better),
    )
    return f"{text} {backing}"
