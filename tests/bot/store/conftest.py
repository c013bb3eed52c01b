import pytest


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    """The store's tests run on both databases."""
    return request.param
