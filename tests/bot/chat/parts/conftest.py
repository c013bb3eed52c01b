import pytest

from tests.games import LATEST_CAPITOL


@pytest.fixture
def pack():
    """On its second turn, which is the first shop, every character's knack fits."""
    return LATEST_CAPITOL
