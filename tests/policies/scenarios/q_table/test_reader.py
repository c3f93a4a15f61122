import json
import pickle
import zipfile
from collections import OrderedDict, defaultdict
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from policies.errors import UserError
from policies.scenarios.q_table.layout import Layout
from policies.scenarios.q_table.reader import read_q_table

Q = np.array([[0.5, -1.25], [2, 0], [0.125, 1500]])
STATES = ("0", "1", "2")
LAYOUT = Layout(
    "Pond", STATES, ("left", "right"), STATES, (3,), 0, {"left": ["west"]}, np.ones(3) > 0
)


@pytest.fixture
def read(tmp_path):
    def read(text, name="q.csv", layout=LAYOUT, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_q_table(tmp_path / name, layout)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "0.5,-1.25\n2,0\n0.125,1500\n",
        "left,right\r\n0.5,-1.25\r\n2,0\r\n0.125,1500",
        "RIGHT;Left\n-1,25;0,5\n0;2\n1.500;0,125\n",
        "Q, run 3\nby me\n\nstate\tright\twest\n2\t1500\t0,125\n\t\t\n0\t-1,25\t0,5\n1\t0\t2",
        ",0,1\n0,0.5,-1.25\n1,2,0\n2,0.125,1500\n",  # pandas
        "0,1\n0.5,-1.25\n2,0\n0.125,1500\n",  # pandas, without its index
        "0,0.5,-1.25\n1,2,0\n2,0.125,1500\n",  # and without its header
        ",state,Q(right),Q(left),best\n0,2,1500,0.125,right\n1,1,0,2,left\n2,0,-1.25,0.5,left\n",
        '"V1" "V2"\n"1" 0.5 -1.25\n"2" 2 0\n"3" 0.125 1500\n',  # R
        "# right left\n-1.25e+00 5.0e-01\n0.0e+00 2.0e+00\n1.5e+03 1.25e-01\n",  # NumPy
        ",left,,right\n,0.5,,-1.25\n,2,,0\n,0.125,,1500\n",
        "R,L\n-1.25,0.5\n0,2\n1500,0.125\nSaved after 1000 episodes\n",
    ],
)
def test_a_sheet_gives_the_same_table_however_it_was_saved(read, text, encoding):
    assert read(text, encoding=encoding).tolist() == Q.tolist()


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", " ", "   "])
def test_a_grid_label_is_no_decimal_comma(read, delimiter, header):
    label = '"{}"'.format if delimiter == "," else str
    rows = [[label("0,0"), "-2.710", "-1.900"], [label("1,0"), "-1.900", "-1.000"]]
    text = "\n".join(map(delimiter.join, [["state", "left", "right"]] * header + rows))
    cells = ("0,0", "1,0")
    layout = Layout("Strip", cells, ("left", "right"), cells, (1, 2))
    assert read(text, layout=layout).tolist() == [[-2.71, -1.9], [-1.9, -1]]


def test_spaces_in_labels_and_titles_are_no_delimiter(read):
    rooms = ("room 1", "room 2")
    layout = Layout("Flat", rooms, ("left", "right"), (), ())
    text = "Q-values of run 3\nroom 2, -6, 1\nroom 1, -1, 0\n"
    assert read(text, layout=layout).tolist() == [[-1, 0], [-6, 1]]


def test_a_first_row_of_whole_numbers_is_not_mistaken_for_a_header(read):
    assert read("0,1\n1,0\n0,1\n").tolist() == [[0, 1], [1, 0], [0, 1]]


@pytest.mark.parametrize(
    "data",
    [
        Q.tolist(),
        {"gamma": 0.9, "q_table": Q.tolist()},
        {state: Q[int(state)].tolist() for state in "210"},
        {state: {"Right": Q[int(state), 1], "left": Q[int(state), 0]} for state in STATES},
        {"right": dict(enumerate(Q[:, 1])), "left": dict(enumerate(Q[:, 0]))},
        [{"state": state, "right": Q[state, 1], "left": Q[state, 0]} for state in (2, 0, 1)],
        {state: {"left": {"q": Q[state, 0]}, "right": {"q": Q[state, 1]}} for state in range(3)},
    ],
)
def test_json_gives_the_same_table_in_any_usual_arrangement(read, data):
    assert read(json.dumps(data), "q.json").tolist() == Q.tolist()


def test_json_may_leave_out_what_was_never_tried_and_name_states_as_python_does(read):
    states = ("4,0", "4,1", "5,0", "5,1")
    layout = Layout("Cards", states, ("stick", "hit"), states, (2, 2))
    table = read('{"(5, False)": {"hit": 3}, "(np.int64(4), 1)": [1, null]}', "q.json", layout)
    assert np.nan_to_num(table, nan=-1).tolist() == [[-1, -1], [1, -1], [-1, 3], [-1, -1]]


def test_numpy_files_give_the_same_table(tmp_path):
    np.save(tmp_path / "q.npy", np.asfortranarray(Q, np.float32))
    np.savez(tmp_path / "lone.npz", Q)
    np.savez_compressed(tmp_path / "named.npz", rewards=np.ones(9), Q=Q)
    for name in ("q.npy", "lone.npz", "named.npz"):
        assert read_q_table(tmp_path / name, LAYOUT).tolist() == Q.tolist()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.csv", "5,2,3\n4,5,6\n", "2 rows of 3 values, but Pond has 3 states .* transposed"),
        ("q.csv", "left,right\n1,2\n3,4\n", "2 rows of 2 values"),
        ("q.csv", "0,1\n0.5,2\n3,4\n", "2 rows of 2 values"),
        ("q.csv", "0,0,1\n0,0,2\n0,0,3\n", "3 rows of 3 values"),
        ("q.csv", "s,left,right\n0,1,2\n1,3,4\n", "none for state 2"),
        ("q.csv", "s,left,right\n0,1,2\n1,3,4\n1,5,6\n", "line 4: State 1 is also on line 3"),
        ("q.csv", "s,left,right\n0,1,2\n1,3,4\n7,5,6\n", "line 4: There is no state called '7'"),
        ("q.csv", "left,right\n1,2\n3,NaN\n5,6\n", "line 3, column right: .*'NaN'"),
        ("q.csv", "nan,nan\n3,4\n5,6\n", "line 1, column left: .*'nan'"),
        ("q.csv", "left,right\n1,2\n,4\n5,6\n", "line 3, column left: .*empty cell"),
        ("q.csv", "left,right\n1,2\n3,4,5\n5,6\n", "line 3: This row has 3 cells"),
        ("q.csv", "rihgt,left\n1,2\n3,4\n5,6\n", "line 1: The header has no column for 'right'"),
        ("q.csv", "left;right\n0;2\n1.500;4\n5;6\n", "line 3, column left: 1.500 could mean 1500"),
        ("q.csv", "left,right\n", "no rows of numbers"),
        ("q.json", "[[1, 2], [3, NaN], [5, 6]]", "state 1: Expected a number for 'right'"),
        ("q.json", "[[1, 2], [3], [5, 6]]", "state 1: Expected a value for each of 2"),
        ("q.json", '{"0": {"lefft": 1}}', "state 0: .*Did you mean 'left'"),
        ("q.json", '{"0": [1, 2], "0": [3, 4]}', "gives '0' twice"),
        ("q.json", "[[1, 2],\n[3,", "line 2: This is not JSON"),
        ("q.json", "[" * 5000, "nested too deeply"),
        ("q.npy", "1,2", "damaged, or is not NumPy's"),
        ("q.pkl", "", "damaged, or is no pickle"),
        ("q.mat", "", r"Save it as \.npy"),
        ("q.xlsx", "1,2", "is no Excel workbook"),
    ],
)
def test_a_faulty_table_is_refused_with_the_place(read, name, text, message):
    with pytest.raises(UserError, match=message):
        read(text, name)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.where(Q == 2, np.inf, Q), "inf for state 1, action 'left'"),
        (Q.T, "transposed"),
        (np.array({"0": range(2)}), "holds a builtins.range"),
    ],
)
def test_a_faulty_array_is_refused(tmp_path, array, message):
    np.save(tmp_path / "q.npy", array)
    with pytest.raises(UserError, match=message):
        read_q_table(tmp_path / "q.npy", LAYOUT)


def test_what_is_too_large_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "q.npz", "w") as archive, archive.open("q.npy", "w") as member:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**12, 2)}
        np.lib.format.write_array_header_1_0(member, header)
    with (tmp_path / "q.csv").open("wb") as file:
        file.truncate(65_000_000)
    for name, message in [("q.npz", "limit of 512 MB"), ("q.csv", "limit .* 64 MB")]:
        with pytest.raises(UserError, match=message):
            read_q_table(tmp_path / name, LAYOUT)


@pytest.mark.parametrize("protocol", [0, 2, 4, 5])
@pytest.mark.parametrize(
    "data",
    [
        Q,
        np.asfortranarray(Q, ">f4"),
        list(Q),
        {"env_id": "Pond-v0", "gamma": np.float64(0.9), "qtable": Q},
        defaultdict(np.zeros, {np.int64(state): Q[state] for state in (2, 0, 1)}),
        OrderedDict((state, {"right": Q[state, 1], "left": Q[state, 0]}) for state in range(3)),
        {(state, action): Q[state, action] for state in range(3) for action in range(2)},
    ],
)
def test_a_pickle_gives_the_same_table_in_any_usual_arrangement(tmp_path, data, protocol):
    (tmp_path / "q.pkl").write_bytes(pickle.dumps(data, protocol))
    assert read_q_table(tmp_path / "q.pkl", LAYOUT).tolist() == Q.tolist()


def test_the_contents_tell_the_format_where_the_name_does_not(tmp_path):
    np.save(tmp_path / "dictionary.npy", dict(enumerate(Q)))
    (tmp_path / "json").write_text(json.dumps(Q.tolist()))
    (tmp_path / "pickle.dat").write_bytes(pickle.dumps(Q))
    for name in ("dictionary.npy", "json", "pickle.dat"):
        assert read_q_table(tmp_path / name, LAYOUT).tolist() == Q.tolist()


def test_a_pickle_runs_no_code(tmp_path):
    class Touches:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (tmp_path / "q.pkl").write_bytes(pickle.dumps({"q": Q, "extra": Touches()}))
    with pytest.raises(UserError, match=r"holds a pathlib.*So that no code runs"):
        read_q_table(tmp_path / "q.pkl", LAYOUT)
    assert not (tmp_path / "touched").exists()
    pickle.loads((tmp_path / "q.pkl").read_bytes())
    assert (tmp_path / "touched").exists()


def test_a_workbook_is_read_as_a_sheet(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "q.xlsx"
    for row in (["Run 3"], [], [None, "state", "Right", "Left"]):
        book.active.append(row)
    for state, (left, right) in enumerate(Q):
        book.active.append([None, state, right, left])
    book.create_sheet("Empty")
    book.save(path)
    assert read_q_table(path, LAYOUT).tolist() == Q.tolist()
    book.active["C5"] = "many"
    book.save(path)
    with pytest.raises(UserError, match="line 5, column right: Expected a number"):
        read_q_table(path, LAYOUT)
    book.create_sheet("Run 4").append([1, 2])
    book.save(path)
    with pytest.raises(UserError, match="several sheets: Sheet, Run 4"):
        read_q_table(path, LAYOUT)
