import numpy as np
import pytest
from scipy.stats import pearsonr

from policies.analysis.audit.measures import Evidence, gap, verdicts

nan = np.nan
TRUTH = np.array([[0.9, 0.5, 0.1], [0.5, 0.505, 0.0], [0.2, 0.4, 0.6]])
SAID = np.array([[0.6, 0.7, 0.1], [0.9, 0.5, 0.5], [nan, nan, nan]])


def test_errors_leave_out_what_was_never_tried():
    errors = np.array([0.3, 0.2, 0, 0.4, 0.005, 0.5])
    found = gap(SAID, TRUTH)
    assert (found.pairs, found.worst_error) == (6, 0.5)
    assert (found.mean_error, found.mse) == pytest.approx((errors.mean(), (errors**2).mean()))
    assert found.correlation == pytest.approx(pearsonr(SAID[:2].ravel(), TRUTH[:2].ravel())[0])


def test_wrong_order_counts_only_clear_leads_and_not_ties():
    # The first row has three clear leads, one reversed. The second has two, one called a tie.
    assert gap(SAID, TRUTH).wrong_order == 1 / 5


def test_a_lead_within_the_noise_of_rollouts_is_not_clear():
    assert gap(SAID, TRUTH, noise=np.full((3, 3), 0.21)).wrong_order == 0


def test_what_cannot_be_measured_is_none():
    assert gap(SAID[2:], TRUTH[2:]) is None
    flat = gap(SAID[:1], np.ones((1, 3)))
    assert (flat.correlation, flat.wrong_order) == (None, None)


def test_coverage_is_of_states_and_of_pairs():
    memory = np.array([[0.5, nan, nan], [0.5, 0.5, 0.5], [nan, nan, nan]])
    [(name, verdict)] = verdicts(Evidence({"verified": TRUTH, "memory": memory}, {})).items()
    assert (name, verdict.states_covered, verdict.pairs_covered) == ("memory", 2 / 3, 4 / 9)
    assert [name for name, found in verdict.against.items() if found] == ["verified"]
