"""A log as people save it gives the same runs, and a bad row is named by its line."""

import json
import re

import pytest

from policies.errors import UserError
from policies.logs.log import Log, LoggedMove
from policies.logs.reader import read_log

HEADER = "episode,state,action,next_state,ending,door"
ROWS = [
    '1,"0,0",east,"1,0",,open',
    '1,"1,0",east,"2,0",success,shut',
    '2,"0,0",south,"0,1",failure,open',
    '3,"0,0",east,"1,0",,open',
    '3,"1,0",west,"0,0",timeout,open',
]
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
RUNS = [
    [("0,0", "east", "1,0", None, "open"), ("1,0", "east", "2,0", "success", "shut")],
    [("0,0", "south", "0,1", "failure", "open")],
    [("0,0", "east", "1,0", None, "open"), ("1,0", "west", "0,0", "timeout", "open")],
]


def runs_of(log):
    def row(number):
        move = log.move(number)
        return move.before, move.action, move.after, move.ending, log.features["door"][number]

    return [list(map(row, range(*log.first[run : run + 2]))) for run in range(log.runs)]


def json_lines(keys=("episode", "state", "action", "next_state", "ending"), nested=False):
    for number, run in enumerate(RUNS):
        for before, action, after, ending, door in run:
            cells = [list(map(int, state.split(","))) for state in (before, after)]
            values = zip(keys, (number, cells[0], action, cells[1], ending), strict=True)
            move = {key: value for key, value in values if value is not None}
            yield json.dumps(move | ({"features": {"door": door}} if nested else {"door": door}))


SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "csv module on windows": CLEAN.replace("\n", "\r\r\n"),
    "utf-16": CLEAN.encode("utf-16"),
    "title": "Runs of May, second robot\n\n" + CLEAN + "\n,,,,,\n# end\n",
    "semicolons": "sep=;\n" + re.sub(r'"(.);(.)"', r"\1,\2", CLEAN.replace(",", ";")),
    "pandas": "\n".join([f",{HEADER}", *(f"{n},{row}" for n, row in enumerate(ROWS))]),
    "tuples": CLEAN.replace('"0,0"', '"(0, 0)"').replace('"1,0"', '"[1. 0.]"'),
    "numpy 2": CLEAN.replace('"0,0"', '"(np.int64(0), np.int64(0))"'),
    "other words": CLEAN.replace("next_state", "Next State").replace(",,", ",None,"),
    "other spellings": CLEAN.replace("failure", "Failed").replace('3,"0,0",east', '3,"0,0", East'),
    "interleaved": "\n".join([HEADER, *(ROWS[n] for n in (0, 2, 3, 1, 4))]),
    "appended": "\n".join([HEADER, *ROWS[:3], HEADER, *ROWS[3:]]),
    "numbers used again": CLEAN.replace("\n3,", "\n2,"),
    "json lines": "\n".join(json_lines()),
    "reports": "\n\n".join(json_lines(("episode", "from", "action", "to", "ending"), True)),
}  # fmt: skip


@pytest.fixture
def read(tmp_path):
    def read(content, actions=None):
        path = tmp_path / "runs.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(path, actions)

    return read


@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_same_runs(read, form):
    log = read(SAVED[form])
    assert runs_of(log) == RUNS
    assert list(log.features) == ["door"]


def test_numbered_actions_are_those_of_the_scenario(read):
    numbered = CLEAN.replace("east", "2").replace("south", "1").replace("west", "left")
    log = read(numbered, {"north": (), "south": (), "east": (), "west": ("left",)})
    assert runs_of(log) == RUNS
    assert log.actions == ("north", "south", "east", "west")


def test_a_run_that_was_cut_off_is_left_out(read):
    log = read(CLEAN + '4,"0,0",east,"9,9",,open\n')
    assert (runs_of(log), log.unfinished) == (RUNS, 1)
    assert "9,9" not in log.states


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("failure", "crashed", "line 4: There is no ending called 'crashed'"),
        ('2,"0,0"', "2,0,0", "line 4: This row has 7 cells, and the header has 6"),
        ("south", "", "line 4: The action is missing"),
        ('3,"1,0"', '3,"5,5"', "line 6: This move is from '5,5', but the one before it"),
        ('"1,0",,open\n1', '"1,0",success,open\n1', "line 3: The run goes on after its ending"),
        ("timeout,open", 'timeout,"open', "line 6: A quote is never closed"),
        ("next_state", "later", "line 1: Found no column called next_state"),
        ("door", "State", "line 1: Two columns are called 'state'"),
    ],
)
def test_a_bad_row_is_named_by_its_line(read, old, new, message):
    with pytest.raises(UserError, match=message):
        read(CLEAN.replace(old, new))


def test_lines_are_still_right_after_a_title_blank_lines_and_many_rows(read):
    rows = [f"{n},a,go,b,{'success' if n % 2 else 'failure'},\n" for n in range(700)]
    with pytest.raises(UserError, match="line 1403: There is no action called 'goo'"):
        read("\n".join(["May", HEADER, *rows, "700,a,goo,b,success,"]), {"go": ()})
    with pytest.raises(UserError, match="line 11: This is not a whole JSON object"):
        read(SAVED["reports"] + '\n\n{"episode": 3, "from')


def test_a_log_that_marks_only_its_successes_is_refused(read):
    with pytest.raises(
        UserError, match=r"2 runs in .* have no ending, and all the others end in su"
    ):
        read(CLEAN.replace("failure", "").replace("timeout", ""))


def test_a_log_grown_run_by_run_equals_one_built_at_once():
    log = Log.of((), ("west", "east", "south"))
    for number, run in enumerate(RUNS):
        before, log = log, log.plus(LoggedMove(str(number), *m[:4], {"door": m[4]}) for m in run)
        assert before.runs == number
    assert runs_of(log) == RUNS
    assert log.run_names.names == ("0", "1", "2")
