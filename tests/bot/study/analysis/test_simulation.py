import numpy as np
import pytest
from scipy import stats

from bot.study.analysis.published import published
from bot.study.analysis.simulation import Assumptions, power, simulate
from bot.study.analysis.statistics import compare, compare_spread
from bot.study.design.frozen import FORMS


@pytest.fixture(scope="module")
def crowd():
    return simulate(60_000, Assumptions(), np.random.default_rng(0))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("style", ["human", "technical"])
@pytest.mark.parametrize("group", ["non-experts", "experts"])
def test_ratings_have_the_papers_means_and_sds(crowd, group, style, form):
    ratings = crowd.rating[crowd.group(group) & (crowd.style == style) & (crowd.form == form)]
    printed = published().groups[group][style][form]
    assert (ratings.mean(), ratings.std()) == pytest.approx((printed.mean, printed.sd), abs=0.06)
    assert set(np.unique(ratings)) <= set(range(11))


def test_the_crowd_is_made_up_like_the_papers(crowd):
    assert crowd.group("non-experts").mean() == pytest.approx(84 / 183, abs=0.01)
    assert crowd.group("experts").mean() == pytest.approx(22 / 183, abs=0.01)
    assert (crowd.seconds < 300).mean() == pytest.approx(45 / 228, abs=0.01)


def test_with_no_true_difference_the_direct_tests_reject_one_time_in_twenty():
    random, runs = np.random.default_rng(1), 2000
    rejected = np.zeros(2)
    for _ in range(runs):
        ratings = simulate(60, Assumptions(effect=0, correlation=0.6), random)
        human = ratings.style == "human"
        for index, test in enumerate((compare, compare_spread)):
            rejected[index] += test(ratings.person, ratings.rating, human, ~human).p < 0.05
    assert rejected / runs == pytest.approx([0.05, 0.05], abs=0.015)


def test_the_level_holds_between_subjects_where_pooling_the_ratings_fails():
    random, runs = np.random.default_rng(2), 1000
    ours = pooled = 0
    for _ in range(runs):
        ratings = simulate(40, Assumptions(effect=0, correlation=0.6), random)
        first = ratings.person % 2 == 0
        ours += compare(ratings.person, ratings.rating, first, ~first).p < 0.05
        pooled += stats.ttest_ind(ratings.rating[first], ratings.rating[~first]).pvalue < 0.05
    assert ours / runs == pytest.approx(0.05, abs=0.02)
    assert pooled / runs > 0.25


def test_power_grows_with_the_sample_and_falls_with_the_correction():
    found = power([10, 100], 60, Assumptions(effect=0.25), np.random.default_rng(3))
    main = found["human_vs_technical"]
    assert main.holm[10] < main.alone[10] < 0.6
    assert main.alone[100] > 0.9
