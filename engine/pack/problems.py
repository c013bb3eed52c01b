"""pydantic's errors, retold with a path and a plain cause."""

from collections.abc import Iterator, Sequence

from pydantic import ValidationError

MOST_PROBLEMS = 20

Path = tuple[str | int, ...]

_PLAIN = {
    "unexpected_keyword_argument": "This field is unknown. Check its spelling.",
    "missing": "This field is missing.",
    "dataclass_type": "It must be an object, between { and }.",
    "tuple_type": "It must be a list, between [ and ].",
}


def problems_of(error: ValidationError) -> Iterator[tuple[Path, str]]:
    details = error.errors(include_url=False)
    paths = [detail["loc"] for detail in details]
    for detail in details:
        path = detail["loc"]
        # A list whose entries were refused is also reported as too short, which misleads.
        if detail["type"] == "too_short" and any(p[: len(path)] == path != p for p in paths):
            continue
        cause = _PLAIN.get(detail["type"], detail["msg"].removeprefix("Value error, "))
        yield tuple(step for step in path if step != "[key]"), cause


def spell(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def listing(problems: Sequence[str]) -> str:
    lines = [f"  {problem}" for problem in problems[:MOST_PROBLEMS]]
    if len(problems) > MOST_PROBLEMS:
        lines.append(f"  … and {len(problems) - MOST_PROBLEMS} more.")
    return "\n".join(lines)
