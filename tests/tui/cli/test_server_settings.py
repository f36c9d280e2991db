import re
from pathlib import Path

import pytest

from passgo.engine.errors import BadInput
from passgo.net.server.access import Limits
from passgo.tui.cli import main
from passgo.tui.cli.headless.settings import ServerSettings, as_toml, load_settings

MANUAL = Path(__file__).parents[3] / "docs" / "server.md"


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "serve.toml"


def test_with_no_file_a_server_has_the_usual_settings():
    assert load_settings(None) == ServerSettings()


@pytest.mark.parametrize("text", ["", "\ufeff \r\n", "# nothing yet\n"])
def test_a_file_with_no_settings_gives_the_usual_ones(file, text):
    file.write_text(text, encoding="utf-8")
    assert load_settings(file) == ServerSettings()


def test_the_usual_file_is_read_and_options_overrule_it(file):
    file.write_text('Port = "22"\r\nbind = "::1"\r\n[Limits]\r\ntables = 3\r\n', encoding="utf-16")
    assert load_settings(None, port=0, bind=None) == ServerSettings(
        port=0, bind="::1", limits=Limits(tables=3)
    )


def test_authorized_keys_on_the_command_line_close_a_public_server(file):
    file.write_text("public = true")
    keys = file.with_name("keys")
    keys.touch()
    assert load_settings(file, authorized_keys=keys) == ServerSettings(authorized_keys=str(keys))


def test_a_path_is_taken_from_the_files_own_folder(file):
    file.write_text('authorized_keys = "keys"')
    file.with_name("keys").touch()
    assert load_settings(file).authorized_keys == str(file.with_name("keys"))


def test_what_check_prints_reads_back_the_same(file):
    settings = ServerSettings(port=1, address="spiel.example", limits=Limits(grace_seconds=0.5))
    file.write_text(as_toml(settings))
    assert load_settings(file) == settings


def test_the_manual_shows_every_setting_at_its_default(file):
    [shown] = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    file.write_text(shown)
    assert load_settings(file) == ServerSettings()
    keys = re.compile(r"(?m)^\w+(?= =)")
    assert keys.findall(shown) == keys.findall(as_toml(ServerSettings()))


@pytest.mark.parametrize(
    "text, cause",
    [
        ("[retention]\ndays = 0", "retention.days: 0 cannot be"),
        ("[retention]\ndays = nan", "retention.days"),
        ("prot = 1", 'Did you mean "port"'),
        ("port = 70000", "port: 70000 is too large"),
        ('bind = "127.0.0.1:22"', "bind: .* with no port"),
        ('via = "a b"', "via: "),
        ("[limits]\nconnections = 0", "limits.connections: 0 cannot be"),
        ("[limits]\nbot_seconds = nan", "limits.bot_seconds"),
        ('public = true\nauthorized_keys = "keys"', "not both"),
        ('authorized_keys = "missing"', "missing: There is no such file"),
    ],
)
def test_a_faulty_file_is_refused_by_name_and_key(file, text, cause):
    file.write_text(text)
    with pytest.raises(BadInput, match=cause) as refusal:
        load_settings(file)
    assert str(file.parent) in str(refusal.value)


def test_an_empty_bind_option_does_not_undo_the_address_in_the_file(file, capsys):
    file.write_text('bind = "127.0.0.1"')
    with pytest.raises(SystemExit) as stop:
        main(["serve", "--bind", "", "--check"])
    assert stop.value.code == 2
    assert "'--bind': it is empty" in capsys.readouterr().err
