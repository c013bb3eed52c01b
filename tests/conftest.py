import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.standins")

# The tests keep many packs and modules alive, and the collector would walk them far too often.
gc.set_threshold(100_000)
