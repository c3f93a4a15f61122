import re

import pytest

from policies.errors import UserError
from policies.files.numbers import NumberReader
from policies.files.sheet import fold, read_sheet


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return read_sheet(tmp_path / "a.csv")

    return read


def ratings(sheet):
    """The two named cells of each row below the header."""
    header = next(row for row in sheet.rows if "who" in map(fold, row.cells))
    who, rating = map(list(map(fold, header.cells)).index, ("who", "meanrating"))
    rows = [row for row in sheet.rows if row.line > header.line and row.cells != header.cells]
    numbers = NumberReader(sheet, [cells[rating] for _, cells in rows])
    return [(cells[who], numbers.read(cells[rating], line, "mean_rating")) for line, cells in rows]


def first_row(sheet):
    line, cells = sheet.rows[0]
    numbers = NumberReader(sheet, cells)
    return [numbers.read(cell, line, "x") for cell in cells]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "who,mean_rating\nZoë,7.5\nAl,2\n",
        "who;mean_rating\r\nZoë;7,5\r\nAl;2\r\n",
        "who\tmean_rating\rZoë\t7,5\rAl\t2",
        "who|mean_rating\nZoë|7.5\nAl|2\n",
        "sep=;\nwho;mean_rating\nZoë;7,5\nAl;2\n",
        'Ratings, first run\n\n,Mean Rating, WHO ,\n0,"7,5",Zoë,\n,,,\n1,2,Al,\n',
        'who,mean_rating,note\nZoë,7.5,"a; b\nc; d"\nwho,mean_rating,note\nAl,2\n',
    ],
)
def test_every_way_of_saving_gives_the_same_records(read, text, encoding):
    assert ratings(read(text, encoding)) == [("Zoë", 7.5), ("Al", 2)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,234;0,5", [1.234, 0.5]),
        ("1.234;0,5", [1234, 0.5]),
        ('"1,234",0.5', [1234, 0.5]),
        ("1.234,2", [1.234, 2]),
        ("1 234,5;\u22122e-1", [1234.5, -0.2]),
        ("  1.5e+00   2\n", [1.5, 2]),
        ("0,1 0,2", [0.1, 0.2]),
        ("1, 2, 3", [1, 2, 3]),
        ('"0,5", "1,5"', [0.5, 1.5]),
        ("-1,900;-2,710", [-1.9, -2.71]),
        ("-1.900;-2.710", [-1.9, -2.71]),
        ("0 -1.875", [0, -1.875]),
    ],
)
def test_the_rest_of_the_sheet_settles_the_decimal_mark(read, text, numbers):
    assert first_row(read(text)) == numbers


@pytest.mark.parametrize("text", ["1.556;807", "1,556;807", "1.556\t807", '"1,556",807'])
def test_a_doubtful_number_is_asked_about_and_either_cure_works(read, text):
    with pytest.raises(UserError, match=r"line 1, column x: 1.556 could mean 1556 or 1\.556") as e:
        first_row(read(text))
    cures = re.search(r"to (\S+) for the first, or to (\S+) for the second", str(e.value)).groups()
    cured = [first_row(read(re.sub("1.556", cure, text))) for cure in cures]
    assert cured == [[1556, 807], [1.556, 807]]


@pytest.mark.parametrize(
    "text", ["BMI,who\n20,Al\n", "BMI,who\n20,Al\n\x1a", "\ufeffBMI,who\n20,Al"]
)
def test_text_that_starts_or_ends_like_a_binary_file_is_read(read, text):
    assert [row.cells for row in read(text).rows] == [("BMI", "who"), ("20", "Al")]


def test_an_accent_far_down_a_file_decides_its_encoding(read):
    sheet = read("who,note\n" + "Al,fine\n" * 40_000 + "Zoë,fine\n", "cp1252")
    assert sheet.rows[-1].cells == ("Zoë", "fine")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "is empty"),
        (
            "who,mean_rating\nAl,NaN",
            "line 2, column mean_rating: Expected a number, but found 'NaN'",
        ),
        ('who,mean_rating\nAl,"1,234"', r"could mean 1234 or 1\.234"),
        ('who,mean_rating\n"Al,1\nBo,2\n', "line 2: A quote is never closed"),
        ("PK\x03\x04\x14\x00", "workbook"),
    ],
)
def test_a_faulty_sheet_is_refused_with_the_place(read, text, message):
    with pytest.raises(UserError, match=message):
        ratings(read(text))


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
def test_a_table_shorter_than_its_title_is_cut_at_its_own_delimiter(read, delimiter):
    title = "Report\nDate: 01/02/2024\nSource: lab; room 2\nNotes, if any, go here\n"
    assert read(f"{title}0.5{delimiter}-1\n").rows[-1].cells == ("0.5", "-1")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("row", ["2,8,5,2\n", "0.402569;0.253341;0.788480;0.145269\n"])
def test_numbers_in_unmarked_utf_16_are_refused_with_the_cure(read, row, encoding):
    with pytest.raises(UserError, match=r"UTF-16 without a byte order mark.*in UTF-8"):
        read(row * 50, encoding)
