import pytest

from actions.wording.numbers import percent, percentage, q_value
from policies.core.chance import Chance, wilson


def from_memory(successes, tries):
    return Chance(successes / tries, "memory", evidence=tries, interval=wilson(successes, tries))


def rollouts(successes, trials):
    return Chance(
        successes / trials, "verified", evidence=trials, interval=wilson(successes, trials)
    )


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (Chance(0.65649, "verified", exact=True), "65.6%"),
        (Chance(0.0, "verified", exact=True), "0%"),
        (Chance(1.0, "verified", exact=True), "100%"),
        (Chance(1e-40, "verified", exact=True), "under 0.1%"),
        (Chance(0.99996, "verified", exact=True), "over 99.9%"),
        (rollouts(149, 200), "about 74%"),
        (rollouts(0, 200), "under 2%"),
        (rollouts(200, 200), "over 98%"),
        (from_memory(2, 3), "about 70%"),
        (from_memory(656, 1000), "66%"),
        (from_memory(999, 1000), "over 99%"),
        (from_memory(1000, 1000), "100%"),
    ],
)
def test_a_chance_has_no_more_digits_than_its_evidence(chance, said):
    assert percent(chance) == said


@pytest.mark.parametrize(
    ("probability", "article"),
    [(0.897, "an"), (0.08, "an"), (0.115, "an"), (0.18, "an"), (0.011, "a"), (0.7, "a")],
)
def test_the_article_follows_the_sound(probability, article):
    assert (
        percentage(Chance(probability, "verified", exact=True)).probability().split()[0] == article
    )


@pytest.mark.parametrize(
    ("q", "said"),
    [(-0.4114, "-0.411"), (1.0, "1"), (100.0, "100"), (-0.0, "0"), (0.00012, "0.0001")],
)
def test_q_values_read_as_in_the_paper(q, said):
    assert q_value(q) == said
