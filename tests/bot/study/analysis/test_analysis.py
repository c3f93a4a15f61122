import re
from statistics import mean, stdev

import numpy as np
import pytest
from scipy import stats

from bot.study.analysis import wording
from bot.study.analysis.findings import analyze
from bot.study.analysis.plots import plots
from bot.study.analysis.reading import read_ratings
from bot.study.analysis.report import report
from bot.study.analysis.simulation import Assumptions, as_table, simulate
from bot.study.collect.export import as_csv, ratings_table
from tests.bot.study.support import HEADER, take_part

# Name, expertise, seconds, then ratings of a1 and a2 (human) and of b1 and b2 (technical).
PEOPLE = [
    ("ann", 0, 300, 8, 9, 1, 2),
    ("bob", 2, 700, 7, 10, 0, 4),
    ("cy", 1, 650, 6, 6, 3, 2),
    ("dee", 3, 800, 9, 5, 5, 5),
    ("ed", 8, 900, 8, 8, 7, 6),
    ("flo", 10, 299, 0, 0, 10, 10),
]
CELLS = ["a1,human,standalone", "a2,human,counterfactual"]
CELLS += ["b1,technical,standalone", "b2,technical,counterfactual"]
TABLE = "\n".join(
    [HEADER]
    + [
        f"{name},{expertise},{seconds},{cell},{rating}"
        for name, expertise, seconds, *ratings in PEOPLE
        for cell, rating in zip(CELLS, ratings, strict=True)
    ]
)


@pytest.fixture
def findings(tmp_path):
    def of(text, **options):
        path = tmp_path / "ratings.csv"
        path.write_text(text)
        return analyze(read_ratings(path)[0], **options)

    return of


def tables(found):
    """The report without its plots, which are slow to draw."""
    return report(found, None, "ratings.csv", {})


def test_those_under_five_minutes_are_excluded_and_counted(findings):
    found = findings(TABLE).analysis
    assert (found.participants, found.included, found.excluded["too_fast"]) == (6, 5, 1)
    assert findings(TABLE, min_minutes=0).analysis.included == 6
    assert findings(TABLE, min_minutes=12).analysis.included == 2


def test_each_situation_and_style_is_described_and_tested(findings):
    cell = findings(TABLE).analysis.situations["b1"]["technical"]
    ratings = [1, 0, 3, 5, 7]
    t = (mean(ratings) - 5) / (stdev(ratings) / 5**0.5)
    expected = (5, mean(ratings), stdev(ratings), t, 2 * stats.t.cdf(t, 4))
    assert (cell.n, cell.mean, cell.sd, cell.t, cell.p) == pytest.approx(expected)


def test_groups_are_expertise_0_to_2_and_8_to_10(findings):
    groups = findings(TABLE).analysis.groups
    assert (groups["non-experts"].people, groups["experts"].people) == (3, 1)
    technical = groups["non-experts"].styles["technical"]
    means = [technical[form].mean for form in ("all", "standalone", "counterfactual")]
    assert means == pytest.approx([2, 4 / 3, 8 / 3])


def test_the_direct_test_pairs_each_persons_means(findings):
    tests = findings(TABLE).analysis.tests
    expected = stats.ttest_rel([8.5, 8.5, 6, 7, 8], [1.5, 2, 2.5, 5, 6.5])
    main = tests["human_vs_technical"]
    assert (main.t, main.p) == pytest.approx(tuple(expected))
    assert main.p < main.p_holm
    assert main.d_interval[0] < main.d < main.d_interval[1]
    assert tests["human_vs_technical/non-experts"].difference == pytest.approx(17 / 3)
    assert tests["counterfactual_vs_standalone"].difference == pytest.approx(0.3)
    assert "too few" in tests["human_vs_technical/experts"].untested


def test_blank_ratings_and_missing_times_are_reported(findings):
    found = findings(TABLE + "\ngus,,,a1,human,standalone,4\ngus,,,a2,human,counterfactual,NA")
    assert found.analysis.situations["a2"]["human"].n == 5
    assert "Kept 1 whose time is missing. Left out 1 row" in wording.inclusion(found.analysis)


def test_a_database_and_its_export_give_the_same_analysis(study, findings):
    for rating in (1, 4, 9, 6):
        take_part(study, rating=rating)
    take_part(study, stop=3)
    direct = analyze(read_ratings(study.path)[0], 0).analysis
    text = as_csv(ratings_table(study.design, study.participants()))
    assert direct == findings(text, min_minutes=0).analysis
    assert (direct.included, direct.excluded["unfinished"]) == (4, 1)
    assert findings(text, min_minutes=0, unfinished=True).analysis.included == 5


def test_scales_turn_reversed_items_round_and_predictions_are_scored(findings):
    extra = ",scale_trust,item_trust_1,item_trust_2r,prediction_correct,prediction_chance"
    rows = [
        f"p{n},1,400,a,state,standalone,5,{(a + 6 - b) / 2},{a},{b},{right},0.25"
        for n, (a, b, right) in enumerate([(1, 5, 1), (2, 3, 0), (3, 4, 1)])
    ]
    found = findings("\n".join([HEADER + extra, *rows]))
    trust, comprehension = found.analysis.scales["trust"], found.analysis.comprehension
    assert (trust.alpha, trust.styles["state"].mean) == pytest.approx((2 / 3, 2))
    assert (comprehension.overall.mean, comprehension.chance) == pytest.approx((2 / 3, 0.25))
    assert "alpha is 0.67" in tables(found)


def test_the_report_stands_alone_and_keeps_the_users_text_as_text(findings):
    found = findings(TABLE.replace("a1", "<u>$a_$").replace("human", "_<u>$b_$"))
    page = report(found, None, "<i>.csv", plots(found, None))
    assert "&lt;u&gt;$a_$" in page
    assert "<u>" not in page
    assert "<i>" not in page
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', page))
    assert page.count("<img") == 6
    assert "too few to test" in page
    assert "imulat" not in re.sub("(?s)<style>.*</style>", "", page)


def test_a_report_with_nobody_left_says_how_to_keep_them(findings):
    assert "see --min-minutes" in tables(found := findings(TABLE, min_minutes=99))
    assert "none" in plots(found, None)["conditions"].description


def test_only_real_ratings_get_a_verdict(findings):
    text = as_csv(as_table(simulate(60, Assumptions(), np.random.default_rng(0))))
    simulated = wording.headlines(findings(text))
    unmarked = text.replace("simulated", "x")
    assert "Human explanations were rated higher" in wording.headlines(findings(unmarked))[0]
    assert len(simulated) == 1
    assert simulated[0].startswith("In this simulation")


def four_conditions():
    """Human and technical are alike, state is 3 below them, and mixed is 2 above."""
    rows = [
        f"p{n},5,400,{style},{style},standalone,{level + (n * step) % 2},{level / 2 + n % step / 9}"
        for n in range(12)
        for style, level, step in [("human", 5, 2), ("state", 2, 3), ("mixed", 7, 5)]
    ]
    rows += [f"p{n},5,400,t,technical,standalone,{4 + n % 3},2.5" for n in range(12)]
    return "\n".join([HEADER + ",scale_trust", *rows])


def test_the_summary_leads_with_every_clear_pair_the_widest_first(findings):
    lines = wording.headlines(findings(four_conditions().replace(",7,", ",8,", 1)))
    said = [re.match(r"(\w+) explanations were rated higher than (\w+)", line) for line in lines]
    assert said[0].groups() == ("Mixed", "state")
    assert {found.groups() for found in said[:5]} == {
        *(("Mixed", lower) for lower in ("state", "human", "technical")),
        *((higher, "state") for higher in ("Human", "Technical")),
    }
    assert all(re.search(r"by \d.*interval \[\d", line) for line in lines[:5])
    assert "no clear difference between human and technical" in lines[5]
    assert "trust score, in people's means: mixed over state" in lines[6]


def test_means_of_ratings_and_of_people_are_told_apart(findings):
    found = findings(f"{TABLE}\ngus,5,400,a1,human,standalone,1")
    assert found.analysis.styles["human"].mean == pytest.approx(77 / 11)
    assert found.analysis.styles_by_person["human"].mean == pytest.approx(39 / 6)
    assert "6.50</b> mean of 6 people's means" in tables(found)
    assert "7.00 mean of 11 ratings" in tables(found)


def test_the_papers_figures_stand_only_beside_its_stimuli(findings):
    text = as_csv(as_table(simulate(30, Assumptions(), np.random.default_rng(0))))
    restaged = text.replace("\n", ",agent\n").replace("agent", "staged_from", 1)
    pooled, of_arm_grab = "1.94 (2.49)", "-9.06"

    def shown(table):
        found = findings(table)
        page, [legend] = tables(found), plots(found, None)["expertise"].figure.legends
        named = [entry.get_text() for entry in legend.get_texts()]
        return pooled in page, of_arm_grab in page, "Cruz" in named[-1]

    assert shown(text) == (True, True, True)
    assert shown(text.replace("nao-left", "my-own")) == (False, True, False)
    assert shown(restaged) == (False, False, False)
    assert "aper" not in re.sub("(?s)<style>.*</style>", "", tables(findings(TABLE)))


def test_each_plot_has_its_title_and_legend(findings):
    text = four_conditions().replace("\n", ",1\n").replace(",1\n", ",prediction_correct\n", 1)
    drawn = plots(findings(f"{text},0"), None)
    assert drawn["scale-trust"].figure.texts[0].get_text() == "Scale: trust"
    assert "technical: 2.50" in drawn["scale-trust"].description
    assert "technical: 0.92" in drawn["comprehension"].description
    assert all(plot.figure.texts[0].get_text() and plot.figure.legends for plot in drawn.values())
    named = [entry.get_text() for entry in drawn["situations"].figure.legends[0].get_texts()]
    assert named == ["human", "technical", "state", "mixed", "mean of ratings"]
