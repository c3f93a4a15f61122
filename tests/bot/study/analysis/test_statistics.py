import numpy as np
import pytest
from scipy import stats

from bot.study.analysis import statistics
from bot.study.analysis.published import published
from bot.study.analysis.statistics import Summary, against_midpoint, compare, compare_spread, holm


def sample_with(t, n):
    values = np.arange(n, dtype=float)
    return 5 + t / np.sqrt(n) + (values - values.mean()) / values.std(ddof=1)


def test_the_midpoint_test_is_two_sided_as_in_table_one():
    found = against_midpoint(sample_with(-2.8061, 108))
    assert found.t == pytest.approx(-2.8061)
    assert found.p == pytest.approx(5.959e-3, rel=1e-3)


@pytest.mark.parametrize("situation", published().situations)
def test_each_row_of_table_one_follows_from_218_raters(situation):
    tests = published().situations[situation].tests.values()
    assert sum(test.n for test in tests) == 218
    for test in tests:
        assert against_midpoint(sample_with(test.t, test.n)).p == pytest.approx(
            test.p, rel=2e-3, abs=0
        )


@pytest.mark.parametrize(
    ("values", "reason"), [([], "too few"), ([1, 9], "too few"), ([7, 7, 7], "no variation")]
)
def test_what_cannot_be_tested_says_why(values, reason):
    found = against_midpoint(np.array(values, float))
    assert (found.n, found.t, found.p) == (len(values), None, None)
    assert reason in found.untested


def test_people_who_saw_both_are_compared_with_themselves():
    people = np.array([0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4])
    values = np.array([8, 6, 2, 9, 1, 5, 4, 2, 6, 7, 10.0])
    first = np.array([1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 1], bool)
    found = compare(people, values, first, ~first)
    expected = stats.ttest_rel([7, 9, 5, 6], [2, 1, 3, 7])
    assert (found.method, found.n, found.df, found.difference) == ("paired", 4, 3, 3.5)
    assert (found.t, found.p) == pytest.approx(tuple(expected))
    assert found.interval == pytest.approx(tuple(expected.confidence_interval()))
    assert found.d == pytest.approx(expected.statistic / 2)


def test_separate_groups_get_welchs_test():
    a, b = [8, 6, 9, 7.0], [2, 7, 1, 3, 0, 5.0]
    first = np.arange(10) < 4
    found = compare(np.arange(10), np.array(a + b), first, ~first)
    assert found.method == "welch"
    assert (found.t, found.p) == pytest.approx(tuple(stats.ttest_ind(a, b, equal_var=False)))


def test_rating_again_and_again_is_no_further_evidence():
    people, first = np.arange(10), np.arange(10) < 5
    values = np.array([8, 6, 9, 7, 4, 2, 7, 1, 3, 5.0])
    once = compare(people, values, first, ~first)
    often = compare(*(np.tile(column, 20) for column in (people, values, first, ~first)))
    assert often.p == pytest.approx(once.p)


def test_the_spread_test_is_brown_and_forsythes():
    random = np.random.default_rng(0)
    a, b = random.normal(5, 1, 40), random.normal(3, 2, 40)
    first = np.arange(80) < 40
    found = compare_spread(np.arange(80), np.concatenate([a, b]), first, ~first)
    assert found.difference < 0
    assert found.t**2 == pytest.approx(stats.levene(a, b, center="median").statistic)


@pytest.mark.parametrize(("t", "n"), [(0, 10), (2.5, 4), (-3, 30), (9, 60)])
def test_the_ends_of_the_effect_interval_put_t_in_the_tails(t, n):
    found = statistics.with_effect_interval(statistics.paired(sample_with(t, n) - 5))
    noise = np.random.default_rng(0).normal(size=(20_000, n))
    below = [
        np.mean(stats.ttest_1samp(noise + d, 0, axis=1).statistic < t) for d in found.d_interval
    ]
    assert below == pytest.approx([0.975, 0.025], abs=0.005)


def test_a_huge_effect_still_has_an_interval():
    found = statistics.with_effect_interval(statistics.paired(sample_with(100, 2500) - 5))
    error = np.sqrt(1 / 2500 + 2**2 / 5000)  # The large-sample error of d = 2.
    assert found.d_interval == pytest.approx((2 - 1.96 * error, 2 + 1.96 * error), abs=1e-3)


def test_holm_steps_down_and_leaves_out_the_untested():
    given = {"a": 0.04, "b": 0.01, "c": 0.03, "d": None, "e": 0.6}
    found = holm({key: Summary(9, 1, 1, p=p) for key, p in given.items()})
    expected = {"a": 0.09, "b": 0.04, "c": 0.09, "d": None, "e": 0.6}
    assert {key: test.p_holm for key, test in found.items()} == pytest.approx(expected)


def test_cronbachs_alpha():
    # The items' variances are 1 and 1, and their sum's is 3: 2 * (1 - 2 / 3).
    assert statistics.cronbach(np.array([[1, 1], [2, 3], [3, 2.0]])) == pytest.approx(2 / 3)
    assert statistics.cronbach(np.array([[1], [2], [3.0]])) is None
