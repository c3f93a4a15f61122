from collections import Counter

import pytest

from bot.study.design.assignment import assign
from bot.study.design.frozen import CONDITIONS
from tests.bot.study.support import design

PEOPLE = range(1, 1001)


def test_scenarios_keep_their_order_and_their_situations_are_shuffled():
    orders = Counter(tuple(t.situation for t in assign(design(), 1, n)) for n in PEOPLE)
    assert {"".join(name[0] for name in order) for order in orders} == {"aabb"}
    assert all(sorted(order) == ["a1", "a2", "b1", "b2"] for order in orders)
    assert list(orders.values()) == pytest.approx([250] * 4, abs=45)


def test_each_answer_is_a_fresh_toss_of_a_coin():
    humans = Counter(sum(t.condition == "human" for t in assign(design(), 1, n)) for n in PEOPLE)
    assert [humans[k] for k in range(5)] == pytest.approx([62, 250, 375, 250, 62], abs=45)


def test_the_seed_and_the_number_fix_the_draw():
    def draws(seed):
        return [assign(design(), seed, number) for number in range(1, 20)]

    assert draws(1) == draws(1) != draws(2)


def test_balanced_assignment_shows_each_condition_about_equally_often():
    plan = design("abc", conditions=CONDITIONS, assignment="balanced")
    for number in range(1, 50):
        seen = Counter(trial.condition for trial in assign(plan, 1, number))
        assert sorted(seen.values()) == [1, 1, 2, 2]


def test_between_subjects_each_block_fills_every_condition():
    plan = design(conditions=CONDITIONS, assignment="between")
    seen = [{trial.condition for trial in assign(plan, 1, number)} for number in range(1, 41)]
    assert all(len(one) == 1 for one in seen)
    assert all(set().union(*seen[i : i + 4]) == set(CONDITIONS) for i in range(0, 40, 4))
    assert len({min(one) for one in seen[::4]}) > 1
