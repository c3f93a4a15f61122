import csv
import io

import pytest
from scipy import stats

from bot.study.analysis import wording
from bot.study.analysis.findings import analyze
from bot.study.analysis.layout import Layout
from bot.study.analysis.plots import plots
from bot.study.analysis.reading import read_ratings
from bot.study.analysis.report import report
from policies.errors import UserError
from tests.bot.study.support import HEADER

NAMES = ["Status", "Duration (in seconds)", "Finished", "ResponseId", "Q1", "Q1_1", "Q11", "Age"]
QUESTIONS = ["Response Type", *NAMES[1:4], "Know AI?", "1 - Useful,\nor not?", "And this?", "Age"]
IMPORTS = [f'{{"ImportId":"{name}"}}' for name in NAMES]
FIRST, SECOND = [10, 8, 7, 9], [4, 6, 4, 2]
PEOPLE = [
    ["IP Address", 600, "True", f"R_{n}", n, first, second, "18-29"]
    for n, (first, second) in enumerate(zip(FIRST, SECOND, strict=True))
]
QUALTRICS = [NAMES, QUESTIONS, IMPORTS, *PEOPLE]
TWO = ["plan=Q1_1", "saliency=Q11"]


@pytest.fixture
def found(tmp_path):
    def of(rows, conditions=(), *, delimiter=",", encoding="utf-8", kept=0, **options):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        (tmp_path / "r.csv").write_bytes(text.getvalue().encode(encoding))
        ratings, _ = read_ratings(tmp_path / "r.csv", Layout.parse(conditions, **options))
        return analyze(ratings, failed_checks=kept)

    return of


def long(styles=("plan", "saliency"), situations=("one", "two")):
    rows = [
        [f"p{n}", 0, 600, situation, style, "standalone", rating]
        for n, pair in enumerate([(5, 2), (4, 3), (4, 1), (3, 3)])
        for situation, style, rating in zip(situations, styles, pair, strict=True)
    ]
    return [HEADER.split(","), *rows]


@pytest.mark.parametrize(
    ("rows", "conditions", "saved"),
    [
        (QUALTRICS, TWO, {}),
        (QUALTRICS, TWO, {"delimiter": "\t", "encoding": "utf-16"}),
        ([["My survey"], NAMES, *PEOPLE[:2], NAMES, *PEOPLE[2:]], TWO, {"delimiter": ";"}),
        (QUALTRICS, ["plan=1 - Useful, or not?", "saliency=#7"], {}),
        ([*QUALTRICS, ["Survey Preview", 600, "True", "R_9", 0, 0, 10]], TWO, {}),
        (
            [["Id", "", "", "", "", "Rate these"], ["", *NAMES[1:3], "x", *NAMES[4:]], *PEOPLE],
            TWO,
            {},
        ),
    ],
)
def test_a_wide_file_gives_the_paired_test(found, rows, conditions, saved):
    analysis = found(rows, conditions, **saved).analysis
    test = analysis.tests["plan_vs_saliency"]
    assert (analysis.included, analysis.people["minutes"].mean) == (4, 10)
    assert [cell.mean for cell in analysis.styles.values()] == [8.5, 4]
    assert (test.t, test.p) == pytest.approx(tuple(stats.ttest_rel(FIRST, SECOND)))


def test_the_tools_own_columns_are_found_in_any_header_row(found):
    rows = [["V1", "Q1", "Q2"], ["Finished", "Useful?", "Clear?"], [1, 8, 7], [0, 2, 3]]
    assert found(rows, ["a=Q1", "b=Q2"]).analysis.excluded["unfinished"] == 1


def test_the_nth_column_is_the_nth_situation_and_empty_cells_were_not_shown(found):
    rows = [list("abcd"), [1, 2, "", ""], [3, 4, "", ""], ["", "", 9, 8], ["", "", 7, "NA"]]
    analysis = found(rows, ["x=a,b", "y=c, d"]).analysis
    means = [[cell.mean for cell in each.values()] for each in analysis.situations.values()]
    assert means == [[2, 8], [3, 8]]
    assert (analysis.tests["x_vs_y"].method, analysis.blank_ratings) == ("welch", 0)


def test_what_needs_a_missing_column_is_skipped_and_said(found):
    bare = found([row[5:7] for row in QUALTRICS], TWO)
    assert list(bare.analysis.tests) == ["plan_vs_saliency", "plan_vs_saliency/spread"]
    assert "took under" not in wording.inclusion(bare.analysis)
    drawn = plots(bare, None)
    assert list(drawn) == ["conditions", "differences", "situations"]
    page = report(bare, None, "r.csv", {})
    assert "no seconds column, so nobody is excluded" in page
    assert "no expertise column, so experts and non-experts are not compared" in page
    assert "rows 2 and 4 as part of the header" in page
    named = found(QUALTRICS, TWO, columns=["expertise=Q1"]).analysis
    assert named.groups["non-experts"].people == 3
    assert "nobody is an expert" in named.warnings[0]


@pytest.mark.parametrize("situations", [("one", "two"), ("same", "same")])
def test_conditions_may_have_any_names(found, situations):
    assert found(long(situations=situations)).analysis.tests["plan_vs_saliency"].difference == 1.75


def test_a_row_of_averages_is_not_taken_for_a_person(found):
    with pytest.raises(UserError, match="line 3: This row begins with 'Average'"):
        found([["When", "Q"], ["Monday", 4], ["Average", 4]], ["a=Q"])


def test_one_condition_is_described_and_compared_with_nothing(found):
    alone = found(QUALTRICS, TWO[:1])
    assert list(alone.analysis.styles) == ["plan"]
    assert "only one condition" in report(alone, None, "r.csv", {})


def test_a_between_subjects_file_needs_only_its_two_columns_named(found):
    rows = [["Group", "Useful"], *(["A", r] for r in FIRST), *(["B", r] for r in SECOND)]
    test = found(rows, columns=["condition=group", "rating=useful"]).analysis.tests["A_vs_B"]
    assert test.p == pytest.approx(stats.ttest_ind(FIRST, SECOND, equal_var=False).pvalue)


def test_five_point_ratings_get_a_warning_until_their_scale_is_given(found):
    assert "No rating exceeds 5" in found(long()).analysis.warnings[0]
    told = found(long(), scale="1-5").analysis
    assert told.warnings == ()
    assert told.situations["one"]["plan"].t == pytest.approx(stats.ttest_1samp([5, 4, 4, 3], 3)[0])
    assert found(QUALTRICS, TWO).analysis.warnings == ()


@pytest.mark.parametrize(
    ("cells", "scale", "ratings"),
    [
        (["1 - Not at all", "4", "7 (Very much)", "(Very much) 7"], "1-7", [1, 4, 7, 7]),
        (["Agree", "DISAGREE", "Not sure"], "Disagree, Not sure, Agree", [3, 1, 2]),
        (["-3", "0", "2"], "-3-3", [-3, 0, 2]),
    ],
)
def test_ratings_may_be_labelled_points_or_words(found, cells, scale, ratings):
    rows = [["Timestamp", "Q"], *(["1/2/2026 10:00:00", cell] for cell in (*cells, "Don't know"))]
    assert list(found(rows, ["a=Q"], scale=scale, missing=["don't know"]).ratings.rating) == ratings


def test_those_who_fail_a_check_in_the_file_are_excluded(found):
    checks = ["Q1=0", "status=ip address"]
    analysis = found(QUALTRICS, TWO, checks=checks).analysis
    assert (analysis.included, analysis.excluded["inattentive"]) == (1, 3)
    assert found(QUALTRICS, TWO, checks=checks, kept=1).analysis.included == 4


@pytest.mark.parametrize(
    ("conditions", "options", "message"),
    [
        ([], {}, "no column called 'rating'.*--condition NAME=COLUMN"),
        (["a=Q111"], {}, "line 1: There is no column called 'Q111'"),
        (["a=#9"], {}, "no column called '#9'"),
        (["a=Q1,Q11", "b=Q1_1"], {}, "a has 2, b has 1"),
        (["a=Q11", "b=q11"], {}, "'Q11' is used twice"),
        (["Q11"], {}, "NAME=COLUMN"),
        (["a=Age"], {}, "line 5, column Age: Expected a number.*'18-29'.*--scale"),
        (TWO, {"scale": "1-7"}, "row 5: The rating 10 under 'Q1_1' .* from 1 to 7"),
        (TWO, {"scale": "7-1"}, "the lowest and the highest"),
        (TWO, {"columns": ["Q1=expertise"]}, "takes our name first"),
        (TWO, {"columns": ["rating=Q1"]}, "Keep one of them"),
    ],
)
def test_options_that_do_not_fit_the_file_are_refused(found, conditions, options, message):
    with pytest.raises(UserError, match=message):
        found(QUALTRICS, conditions, **options)
