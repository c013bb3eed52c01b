import pytest

from bot.ops.settings import ConfigurationError, read_settings


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("DISCORD_TOKEN=a.b-c", "utf-8"),
        ("DISCORD_TOKEN=a.b-c\r\n", "utf-8-sig"),
        ("DISCORD_TOKEN=a.b-c\r\n", "utf-16"),
        ("# café\nOTHER=1\nexport DISCORD_TOKEN = 'a.b-c' # mine", "cp1252"),
        ('DISCORD_TOKEN="Bot a.b-c "', "utf-8"),
        ("discord_token=“a.b-c”", "utf-8"),
    ],
)
def test_the_token_is_read_as_people_write_it(dotenv, text, encoding):
    dotenv.write_bytes(text.encode(encoding))
    assert read_settings().discord_token.get_secret_value() == "a.b-c"


def test_the_environment_wins_over_the_file_unless_it_is_empty(dotenv, monkeypatch):
    dotenv.write_text("DISCORD_TOKEN=file")
    for given, expected in (("shell", "shell"), ("", "file")):
        monkeypatch.setenv("DISCORD_TOKEN", given)
        assert read_settings().discord_token.get_secret_value() == expected


@pytest.mark.parametrize("line", ["DISCORD_TOKEN=my secret", "BACKSEAT_DISCORD_API_URL=secret"])
def test_a_bad_setting_is_named_without_its_value(dotenv, line):
    dotenv.write_text(line)
    with pytest.raises(ConfigurationError, match=line.split("=")[0]) as refusal:
        read_settings()
    assert "secret" not in str(refusal.value)
