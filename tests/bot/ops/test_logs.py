import json
import logging

import pytest
import structlog

from bot.ops.logs import configure_logs
from bot.ops.settings import HostSettings

SEED = "9007199254740993123"
SETTINGS = HostSettings(
    discord_token="tok.en-7",
    backseat_admin_secret='sesame"7',
    backseat_database_url="postgresql://me:hunter%402@127.0.0.1/backseat",
)
LEAKS = [
    "Authorization: Bot tok.en-7",
    'x-admin-secret: sesame"7',
    "postgresql://me:hunter%402@127.0.0.1 has the password hunter@2",
    "POST /api/v10/webhooks/1000/ticket-7/messages/@original",
    f"Run(id='a', seed='{SEED}')",
    f'{{"seed": "{SEED}"}}',
    f"DETAIL: Failing row contains (a, {SEED}, null).",
]


@pytest.fixture(autouse=True)
def logs_as_they_were(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    configuration = structlog.get_config()
    yield
    structlog.configure(**configuration)


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("leak", LEAKS)
def test_no_token_secret_password_or_seed_is_logged(capsys, leak, as_json):
    configure_logs(SETTINGS.secrets(), as_json)
    ours, theirs = structlog.get_logger(), logging.getLogger("discord.http")

    ours.warning("trouble", detail=leak, seed=SEED, channel=112233445566778899)
    theirs.warning("trouble: %s", leak)
    for log in (ours, theirs):
        try:
            raise ValueError(leak)
        except ValueError:
            log.exception("trouble")

    logged = capsys.readouterr().err
    assert logged.count("ValueError: ") == 2
    assert "112233445566778899" in logged
    for secret in ("tok.en", "sesame", "hunter", "ticket", SEED):
        assert secret not in logged


def test_json_logs_are_one_object_a_line(capsys):
    configure_logs(SETTINGS.secrets(), as_json=True)
    for leak in LEAKS:
        structlog.get_logger().error("trouble", run="abc", detail=leak, seed=int(SEED))
    lines = [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    assert [(line["level"], line["run"]) for line in lines] == [("error", "abc")] * len(LEAKS)
