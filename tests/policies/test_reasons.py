"""State-based reasons and summaries, on policy tables small enough to check by eye."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from policies.analysis.reasons import FeatureIndex
from policies.analysis.summary import Tendency, rule_for
from policies.core.policy_table import PolicyTable

WORLD = list(product(["wet", "dry"], ["dark", "light"], ["warm", "cold"]))
FEATURES = ("ground", "sky", "air")


def index(goes, fails=lambda *state: False, complete=True):
    """Of a robot that either goes or waits."""
    going = np.array([goes(*state) for state in WORLD])
    policy_table = PolicyTable(
        states=tuple(" ".join(state) for state in WORLD),
        features=dict(zip(FEATURES, np.array(WORLD).T, strict=True)),
        best=np.column_stack([going, ~going]),
        effect=np.array([[2 * fails(*state), 0] for state in WORLD], dtype=np.int8),
        complete=complete,
    )
    pairs = {(name, value) for name, values in policy_table.features.items() for value in values}
    return FeatureIndex(policy_table, ["go", "wait"], [(pair,) for pair in sorted(pairs)])


def values(*conditions):
    return {value for condition in conditions for _, value in condition}


def test_the_reason_is_the_feature_whose_change_changes_the_choice():
    reason = index(lambda ground, sky, air: ground == "dry").reason_for("dry dark cold", "go")
    assert (reason.condition, reason.witness) == ((("ground", "dry"),), "wet dark cold")


def test_a_feature_that_predicts_the_choice_but_would_not_change_it_here_is_no_reason():
    either = index(lambda ground, sky, air: ground == "dry" or sky == "light")
    assert either.reason_for("dry light warm", "go") is None
    assert either.reason_for("wet light warm", "go").condition == (("sky", "light"),)


def test_a_foil_is_spoken_against_only_where_it_goes_wrong():
    slippery = index(lambda *state: False, fails=lambda ground, sky, air: air == "cold")
    assert slippery.reason_against("wet dark cold", "go").condition == (("air", "cold"),)
    assert slippery.reason_against("wet dark warm", "go") is None


def test_states_met_in_play_prove_no_reason():
    watched = index(lambda ground, sky, air: ground == "dry", complete=False)
    assert watched.reason_for("dry dark cold", "go") is None


def test_a_simple_policy_is_summed_up_exactly():
    rule = rule_for(index(lambda ground, sky, air: (ground, sky) == ("dry", "light")), "go")
    assert [values(*case) for case in rule.always] == [{"dry", "light"}]
    assert rule.covered == rule.chosen == 2


@given(st.sets(st.sampled_from(WORLD)))
def test_a_summary_is_true_of_any_policy(chosen):
    rule = rule_for(index(lambda *state: state in chosen), "go")
    claimed = {state for state in WORLD if any(values(*case) <= set(state) for case in rule.always)}
    assert claimed <= chosen
    assert (rule.covered, rule.chosen) == (len(claimed), len(chosen))
    assert rule.only is None or all(values(rule.only) <= set(state) for state in chosen)


def test_where_no_case_is_without_exception_it_gives_the_tendency_and_what_that_covers():
    def table(goes):
        rows = [(ground, number) for ground in ("wet", "dry") for number in range(10)]
        going = np.array([goes(*row) for row in rows])
        features = {"ground": np.array([ground for ground, _ in rows])}
        best = np.column_stack([going, ~going])
        return PolicyTable(tuple(map(str, rows)), features, best, 0 * best, complete=False)

    conditions = [(("ground", "wet"),), (("ground", "dry"),)]
    mostly_dry = table(lambda ground, number: number < (8 if ground == "dry" else 1))
    rule = rule_for(FeatureIndex(mostly_dry, ["go", "wait"], conditions), "go")
    assert (rule.always, rule.chosen) == ((), 9)
    assert rule.tendency == Tendency(((conditions[1],),), covered=8, states=10)
    regardless = table(lambda ground, number: number < 4)
    assert rule_for(FeatureIndex(regardless, ["go", "wait"], conditions), "go").tendency is None
