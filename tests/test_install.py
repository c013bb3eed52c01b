"""The package works from any folder, installed as users install it."""

import asyncio
import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from engine.pack.game import Game
from engine.rules.share_codes import share_code
from tests.games import CAPITOL
from tests.standins.loopback.server import Loopback, Person
from tests.standins.messages import vote_ids
from tests.standins.process import Host, backseat

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parent.parent
PARTS = (
    "bot",
    "engine",
    "data",
    "deploy",
    "migrations",
    "pyproject.toml",
    "README.md",
    ".gitignore",
)


def run(*command, cwd=None):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def wheel(source):
    run(sys.executable, "-m", "build", "--outdir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    identity = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    for step in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Test")):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A virtual environment. The first installation fills it with the dependencies."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder)
    return folder


def install(package, folder, environment):
    source = folder / "source"
    source.mkdir()
    for part in PARTS:
        (shutil.copytree if (CHECKOUT / part).is_dir() else shutil.copy)(
            CHECKOUT / part, source / part
        )
    manifest = source / "data/packs/capitol/pack.json"  # As a later release would change it.
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"title": "The Sequel"}))
    pip = (sys.executable, "-m", "pip", "--python", environment / "bin/python")
    run(*pip, "uninstall", "-qq", "--yes", "backseat-trail")
    run(*pip, "install", "-q", "--no-compile", "-c", CHECKOUT / "constraints.txt", package(source))
    shutil.rmtree(source)
    return environment / "bin/backseat"


@pytest.mark.parametrize("package", [wheel, git_url])
async def test_the_installed_command_plays_and_hosts(package, tmp_path, environment):
    command = await asyncio.to_thread(install, package, tmp_path, environment)

    assert "Share code" in backseat(tmp_path, "play", "--auto", "random", command=command).stdout
    spanish = backseat(tmp_path, "play", "--auto", "random", "--language", "es", command=command)
    assert "Código de partida" in spanish.stdout
    assert "¿Quién conduce?" in spanish.stdout
    code = share_code(Game(CAPITOL), 7)
    assert (
        code
        in backseat(tmp_path, "play", "--seed", code, "--auto", "random", command=command).stdout
    )
    assert "Build: plain" in backseat(tmp_path, "doctor", command=command).stdout
    assert ".[demo]" in backseat(tmp_path, "demo", command=command).stderr
    async with Loopback() as discord, Host(discord, tmp_path, command):
        await discord.command(Person(1, "Ana", 3001), "trail start", tempo="live")
        [turn] = await discord.until(lambda: discord.posts(3001))
        assert len(vote_ids(turn)) == 6
