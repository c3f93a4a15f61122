import pytest

from bot.study.analysis.reading import read_ratings
from policies.errors import UserError
from tests.bot.study.support import HEADER

ROWS = """\
zoë,1,612.5,east,human,standalone,8
zoë,1,612.5,south,technical,counterfactual,2.5
bo,9,1400,east,technical,standalone,10
"""
PLAIN = f"{HEADER}\n{ROWS}"


def read(tmp_path, content):
    path = tmp_path / "ratings.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_ratings(path)[0]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("zoë", "zoe\u0308\u00a0k", 1).replace("zoë", "zoë k"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", ";").replace(".", ",").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        "My study,,,,,,\n\n" + PLAIN.replace(HEADER, HEADER.title()) + ",,,,,,\n",
        PLAIN.replace("human", "Human-like").replace("bo,9,1400,east", 'bo,9,"1,400.0",East'),
    ],
)
def test_a_table_reads_the_same_however_a_spreadsheet_saved_it(tmp_path, content):
    ratings = read(tmp_path, content)
    assert list(ratings.person) == [0, 0, 1]
    assert list(ratings.rating) == [8, 2.5, 10]
    assert list(ratings.seconds) == [612.5, 612.5, 1400]
    assert list(ratings.situation) == ["east", "south", "east"]
    assert list(ratings.style) == ["human", "technical", "technical"]
    assert not ratings.simulated


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("cy,1,400,east,human,standalone,11", "row 5: The rating 11 is out of range"),
        ("cy,1,400,east,human,standalone,-1", "row 5: The rating -1 is out of range"),
        ("cy,12,400,east,human,standalone,1", "row 5: The expertise 12 is out of range"),
        ("cy,1,400,east,human,standalone,good", "5, column rating: Expected a number"),
        ("bo,9,1400,east,human,standalone,3", "row 5: Duplicate: 'bo' .* 'east' in row 4"),
        ("bo,2,1400,south,human,counterfactual,3", "row 5: expertise is '2', but '9' in row 4"),
        ("cy,1,400,east,human,counterfactual,3", "row 5: form is .* in row 2"),
        ("cy,1,400,east,humna,standalone,3", "row 5: .* Did you mean 'human'"),
        (",1,400,east,human,standalone,3", "row 5: The participant is missing"),
        ("simulated-1,1,400,east,human,standalone,3", "row 5: .* row 2 is simulated"),
    ],
)
def test_a_faulty_row_is_named(tmp_path, row, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, PLAIN + row)


def timed(delimiter, seconds, rating="5", situation="east"):
    rows = [
        [f"p{n}", "1", s, situation, "human", "standalone", rating] for n, s in enumerate(seconds)
    ]
    return "\n".join(map(delimiter.join, [HEADER.split(","), *rows]))


@pytest.mark.parametrize("situation", ["east", "0,1", "2.5"])
@pytest.mark.parametrize("delimiter", [";", "\t"])
@pytest.mark.parametrize("seconds", [("807", "1.556"), ("807", "1,556"), ("1.203", "1.556")])
def test_seconds_that_may_be_thousands_are_asked_about(tmp_path, seconds, delimiter, situation):
    with pytest.raises(UserError, match=r"line 3, column seconds: 1.556 could mean 1556 or 1\.556"):
        read(tmp_path, timed(delimiter, seconds, situation=situation))


@pytest.mark.parametrize(
    ("content", "seconds", "rating"),
    [
        (timed(";", ["807", "1.556"], "2,5"), [807, 1556], 2.5),
        (timed(";", ["1.203,0", "1.556"]), [1203, 1556], 5),
        (timed(";", ["807", "612.345"], "7.125"), [807, 612.345], 7.125),
    ],
)
def test_other_numbers_or_a_columns_range_settle_the_mark(tmp_path, content, seconds, rating):
    ratings = read(tmp_path, content)
    assert (list(ratings.seconds), ratings.rating[0]) == (seconds, rating)


def test_faults_are_listed_together(tmp_path):
    with pytest.raises(UserError, match=r"(?s)row 5:.*row 14:.*And 3 more") as raised:
        read(tmp_path, PLAIN + "".join(f"p{i},1,400,east,human,standalone,99\n" for i in range(13)))
    assert "row 15" not in str(raised.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER, "no ratings"),
        (PLAIN.replace("rating", "ratign"), "line 1: .*no column called 'rating'.*'ratign'"),
        (PLAIN.replace("form", "Rating"), "Two columns are called 'rating'"),
        (PLAIN.replace(",2.5", ",2,5"), "line 3: This row has 8 cells"),
        (PLAIN.replace("participant", "who"), "--column participant=COLUMN"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_the_cure(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\nsimulated-0001,1,400,east,human,standalone,3",
        f"{HEADER},simulated\n1,1,400,east,human,standalone,3,TRUE",
    ],
)
def test_either_mark_shows_that_ratings_are_simulated(tmp_path, content):
    assert read(tmp_path, content).simulated
