"""Prints to the terminal. Results go to stdout, and notices and errors go to stderr."""

import re
import sys

from rich.console import Console
from rich.text import Text

from engine.story.formatting import joined
from engine.story.page import Line, Menu, Page, Recap

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def print_notice(text: str) -> None:
    """Print a line to stderr."""
    print(_without_control_characters(text), file=sys.stderr, flush=True)


def print_line(*parts: str | tuple[str, str]) -> None:
    """Print a line to stdout. Each part is text or (text, style), and is never read as markup."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    text = Text.assemble(*((_without_control_characters(words), style) for words, style in styled))
    console = Console()
    console.print(text, soft_wrap=not console.is_terminal)


def print_check(name: str, finding: str, passed: bool) -> None:
    """Print the result of one of the doctor's checks."""
    mark = ("ok      ", "green") if passed else ("FAILED  ", "bold red")
    print_line(mark, f"{name}: {finding}")


def show_lines(lines: tuple[Line, ...], separator: str = " · ") -> None:
    for line in lines:
        print_line((line.lead, "bold"), separator if line.lead else "", line.text)


def show_menu(menu: Menu) -> None:
    for number, entry in enumerate(menu.entries, start=1):
        print_line(
            f"  {number}. ",
            (entry.label, "bold red" if entry.deadly else "bold green" if entry.wins else "bold"),
            f": {entry.text}" if entry.text else "",
        )


def show_page(page: Page) -> None:
    if page.recap:
        _show_recap(page.recap)
    show_lines(page.story)
    print_line()
    if page.position:
        print_line((page.position, "bold"))
    for warning in page.warnings:
        print_line((warning, "red"))
    for line in filter(None, (page.meters, *page.standing_notes)):
        print_line((line, "dim"))
    if question := page.question:
        print_line((question.title, "bold yellow"), question.text and f"\n{question.text}")
        show_menu(question.options)
        if question.locked:
            print_line((f"  {question.locked}", "dim"))
    if summary := page.summary:
        print_line((summary.title, "bold green" if summary.won else "bold red"), "\n", summary.text)
        for line in summary.epilogue:
            print_line(line)
        print_line(joined((summary.result, summary.facts)))
    print_line()


def _show_recap(recap: Recap) -> None:
    print_line((f"> {recap.choice}", "bold cyan"))
    if recap.roll:
        print_line((f"🎲 {recap.whole_roll}", "cyan"))
    # An outcome with no sentence is told by its label, which has just been printed.
    if recap.result:
        print_line(recap.result)


def _without_control_characters(text: str) -> str:
    """Replace control characters, so that an untrusted pack or save cannot send escape codes."""
    return _CONTROL_CHARACTERS.sub(" ", text)
