from typing import Annotated

import pytest
from msgspec import Meta

from policies.errors import UserError
from policies.files.sections import convert
from policies.files.yaml import read_yaml
from policies.scenarios.schema import RoomNames, TableAgent


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "a.yml").write_bytes(text.encode(encoding))
        return read_yaml(tmp_path / "a.yml")

    return read


def test_names_stay_what_was_typed(read):
    found = read("names: [no, on, 007, 1e3, null]\nno: 3,0\n").mapping()
    assert [name.text() for name in found["names"].items()] == ["no", "on", "007", "1e3", "null"]
    assert found["no"].text() == "3,0"


def test_a_cell_name_survives_brackets_and_braces(read):
    found = read("a: [3,0, 10,2,1,1, '4,4']\nb: {start: 3,0, 2,1: home}\nc: [4,4]").mapping()
    assert convert(found["a"], RoomNames) == ("3,0", "10,2", "1,1", "4,4")
    assert found["b"].data() == {"start": "3,0", "2,1": "home"}
    assert found["c"].data() == [4, 4]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_usual_encoding_and_line_end_is_read(read, encoding):
    assert read("goal: café\r\nn: 2\r\n", encoding).data() == {"goal": "café", "n": 2}


def test_numbers_are_read_as_people_write_them(read):
    found = read("{a: 0,25, b: 100_000, c: 20,000, d: 1e5}").mapping()
    assert convert(found["a"], float) == 0.25
    assert [convert(found[key], int) for key in "bcd"] == [100_000, 20_000, 100_000]
    with pytest.raises(UserError, match=r"could mean 20000 or 20\.000"):
        convert(found["c"], float)
    with pytest.raises(UserError, match="from 1 to 10, but found '1e5'"):
        convert(found["d"], Annotated[int, Meta(ge=1, le=10)])


def test_an_unknown_key_gets_its_line_and_a_suggestion(read):
    agent = read("goal: x\nagent:\n  explore: 0\n  q_tabel: q.csv\n").mapping()["agent"]
    with pytest.raises(UserError, match=r"a\.yml, line 4, agent: .*Did you mean 'q_table'"):
        convert(agent, TableAgent)


def test_a_colon_inside_braces_and_a_no_break_space_are_accepted(read):
    assert read("agent:\u00a0{callable: mine:act}").data() == {"agent": {"callable": "mine:act"}}


def test_anchors_and_merges_work(read):
    assert read("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}").data()["b"] == {"p": 1, "q": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a: 1\na: 2", "line 2: 'a' is also given on line 1"),
        ("a:\n\tb: 1", "line 2: .*not tabs"),
        ("a: [1, 2\nb: 3", "line 1: .*is closed"),
        ("a: b: c", "line 1: .*in quotes"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a: &a [*a]", "an alias of itself"),
        ("a: *b", "line 1: .*begins with . in quotes"),
        ("a: \x07", "not valid YAML"),
        ("[" * 100 + "]" * 100, "nested more than"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "limit of 2,000,000 values",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


def test_a_folder_a_missing_file_and_a_large_file_are_refused(tmp_path):
    (tmp_path / "big.yml").write_text("a: " + "x" * 2_000_000)
    for name, message in [("", "a folder"), ("no.yml", "no file"), ("big.yml", r"2\.0 MB.* 1 MB")]:
        with pytest.raises(UserError, match=message):
            read_yaml(tmp_path / name, most_bytes=1_000_000)
