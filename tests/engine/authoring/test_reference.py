from pathlib import Path

from engine.authoring.reference import reference_page

PAGE = Path(__file__).parents[3] / "docs/pack-reference.md"


def test_the_reference_is_up_to_date_and_explains_every_field():
    page = reference_page()
    assert [row for row in page.splitlines() if row.endswith("|  |")] == []
    advice = "Run: python -m engine.authoring.reference > docs/pack-reference.md"
    assert PAGE.read_text(encoding="utf-8") == page, advice
