import jsonschema_rs
import pytest

from engine.authoring.schemas import content_schema, journey_schema
from engine.pack.loading import installed_packs, load_pack
from tests.adventures import ADVENTURES, FOLDER
from tests.games import CAPITOL, edited, put

CONTENT = jsonschema_rs.validator_for(content_schema())
JOURNEY = jsonschema_rs.validator_for(journey_schema())


@pytest.mark.parametrize("pack", [*installed_packs(), *(FOLDER / n for n in ADVENTURES)])
def test_every_bundled_or_sample_file_fits_its_schema(pack):
    for name, file in load_pack(pack).files().items():
        schema = JOURNEY if name.startswith("journey/") else CONTENT
        errors = schema.iter_errors(file | {"$schema": "../schema.json"})
        assert [(name, error.message) for error in errors] == []


def test_the_schemas_refuse_what_the_engine_would():
    assert not CONTENT.is_valid({"crads": []})
    assert not CONTENT.is_valid({"cards": [{"id": "bare"}]})
    assert not JOURNEY.is_valid({"crossing": {"pass": 2}})


def test_a_schema_key_changes_nothing():
    pack = edited(*(put(f"{name} $schema", "schema.json") for name in CAPITOL.files()))
    assert pack.hash == CAPITOL.hash
