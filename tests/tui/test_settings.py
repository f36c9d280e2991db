import tomllib
from pathlib import Path

import msgspec
import pytest

from passgo.engine.errors import BadInput, PassgoError
from passgo.tui.settings import Settings, load_settings, save_settings, settings_path


@pytest.fixture
def path(home):
    home.mkdir()
    return settings_path()


def test_with_no_file_or_an_empty_one_the_defaults_hold(path):
    assert load_settings() == Settings()
    path.write_bytes(b"\xef\xbb\xbf\r\n")
    assert load_settings() == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_read_as_people_type_and_save_them(path, encoding):
    path.write_bytes('Theme = "High Contrast"\r\ncolors = 256\r\nBELL = "off"\r\n'.encode(encoding))
    assert load_settings() == Settings(theme="high-contrast", colours="256", bell=False)


@pytest.mark.parametrize(
    ("text", "fix"),
    [('them = "dark"', '"theme"'), ('pace = "fats"', '"fast"'), ("pace = fast", "quotes")],
)
def test_a_fault_names_the_file_and_the_fix_and_the_file_is_never_overwritten(path, text, fix):
    path.write_text(text)
    with pytest.raises(BadInput, match=f"settings.toml: .*{fix}"):
        save_settings(bell=False)
    assert path.read_text() == text


def test_keeping_one_setting_leaves_the_others(path):
    path.write_text('theme = "light"')
    save_settings(pace="fast")
    assert load_settings() == Settings(theme="light", pace="fast")


def test_a_file_that_cannot_be_written_is_named(home):
    home.write_text("a file, where the folder should be")
    with pytest.raises(PassgoError, match="cannot be written"):
        save_settings(pace="fast")


def test_the_manual_gives_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
    example = manual.partition("```toml")[2].partition("```")[0]
    assert tomllib.loads(example) == msgspec.structs.asdict(Settings())


def test_the_file_has_no_key_that_version_0_1_refuses_until_one_is_changed():
    save_settings(theme="light")
    written = tomllib.loads(settings_path().read_text(encoding="utf-8"))
    assert set(written) == {"theme", "ascii", "colours", "pace", "bell"}
    save_settings(pace="slow", comments=False)
    assert load_settings() == Settings(theme="light", pace="slow", comments=False)
