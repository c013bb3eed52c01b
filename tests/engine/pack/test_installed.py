import json
import shutil

import pytest

from engine.errors import PackError
from engine.pack.loading import installed_packs, load_installed


def install(folder, name):
    shutil.copytree(installed_packs()["capitol"], folder)
    manifest = json.loads((folder / "pack.json").read_bytes())
    (folder / "pack.json").write_text(json.dumps(manifest | {"name": name}))
    return folder


def test_packs_are_keyed_by_their_own_name_with_the_default_first(tmp_path):
    install(tmp_path / "My pack [ü]", "alpine")
    (tmp_path / ".git").mkdir()
    (tmp_path / "README.txt").touch()
    names = list(load_installed(tmp_path))
    assert names[0] == "capitol"
    assert set(names) == {*installed_packs(), "alpine"}


def test_the_operators_folder_may_itself_be_a_pack(tmp_path):
    assert "alpine" in load_installed(install(tmp_path / "only", "alpine"))


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(PackError, match="nowhere cannot be read"):
        load_installed(tmp_path / "nowhere")


def test_a_broken_pack_is_named_with_its_cause(tmp_path):
    (install(tmp_path / "Broken", "alpine") / "extra.json").write_text('{"titel": "x"}')
    with pytest.raises(PackError, match=r"(?s)Broken.*extra\.json.*titel"):
        load_installed(tmp_path)


def test_two_packs_of_one_name_are_both_named(tmp_path):
    install(tmp_path / "First", "alpine")
    install(tmp_path / "Second", "alpine")
    with pytest.raises(PackError, match=r'First and .*Second are both named "alpine"'):
        load_installed(tmp_path)
