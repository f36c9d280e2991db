import pytest

from passgo.engine.errors import BadInput
from passgo.engine.files import read_table

DOTS = ".".join("a" * 30_000)


@pytest.mark.parametrize(
    "line",
    [
        f"{DOTS} = 1",
        f"[{DOTS}]",
        f"[[{DOTS}]]",
        f"x = {{ {DOTS} = 1 }}",
        " . ".join(['"a"', "'b'"] * 5000) + " = 1",
    ],
    ids=["key", "table", "array of tables", "inline table", "quoted"],
)
def test_a_key_of_very_many_parts_is_refused_before_it_is_parsed(tmp_path, line):
    (path := tmp_path / "deep.toml").write_text(f"title = 'Deep'\n{line}\n")
    with pytest.raises(BadInput, match="Line 2 has a key of more than 16 dotted parts"):
        read_table(path)


@pytest.mark.parametrize(
    "value",
    [f'"\\"{DOTS}"', f"'{DOTS}'", f'"""\n"{DOTS}"\n"""', f"1 # {DOTS}", str([1.5] * 99)],
    ids=["text", "literal text", "lines of text", "comment", "numbers"],
)
def test_dots_that_are_not_in_a_key_do_not_count(tmp_path, value):
    (path := tmp_path / "dots.toml").write_text(f"a.b = {value}\n")
    assert list(read_table(path)["a"]) == ["b"]
