"""The words that stand for ids, such as a tempo's, where a person reads them."""

from engine.language.messages import NP_, pgettext

CHOICE = "choice"
"""This is the context of a word that can also be one of an option's choices."""

TEMPOS = (
    NP_("choice", "campaign"),
    NP_("choice", "daily"),
    NP_("choice", "live"),
    NP_("choice", "solo"),
)
POLICIES = (
    NP_("bot's way of playing", "random"),
    NP_("bot's way of playing", "greedy-safe"),
    NP_("bot's way of playing", "greedy-fast"),
    NP_("bot's way of playing", "hoarder"),
    NP_("bot's way of playing", "plays-well"),
    NP_("bot's way of playing", "casual"),
    NP_("bot's way of playing", "safe-with-dials"),
    NP_("bot's way of playing", "few-switches"),
    NP_("bot's way of playing", "random-story"),
)
STATUSES = (
    NP_("run's state", "open"),
    NP_("run's state", "finished"),
    NP_("run's state", "ended"),
)


def tempo_name(tempo: str) -> str:
    return pgettext(CHOICE, tempo)


def policy_name(policy: str) -> str:
    return pgettext("bot's way of playing", policy)


def state_name(state: str) -> str:
    return pgettext("run's state", state)
