"""The stopping rules, on made-up rollouts whose true chances are known."""

import numpy as np
import pytest

from policies.core.chance import Chance, wilson
from policies.gym import sequential
from policies.gym.sample import Sample
from policies.gym.worker.rollouts import Play

LONG = [0] * 300
PLAYS = {won: Play([], LONG, [], "success" if won else "failure", "") for won in (True, False)}


def sample(plan, wins):
    return Sample("", (), plan, [PLAYS[won] for won in wins.tolist()], False)


def race(rng, chances, shared):
    """In the `shared` part of the rollouts, all plans meet the same luck."""
    luck = np.where(rng.random(400) < shared, rng.random(400), rng.random((len(chances), 400)))

    def play(plans, count):
        return [sample(plan, luck[plan[0], :count] < chances[plan[0]]) for plan in plans]

    return sequential.race(play, [(n,) for n in range(len(chances))], 400)


def test_intervals_cover_the_truth_although_sampling_stops_early():
    rng, covered, counts = np.random.default_rng(0), [], set()
    for _ in range(1200):
        top = rng.uniform(0.05, 1)
        chances = top, top * rng.uniform(0.6, 1)
        for found, truth in zip(race(rng, chances, rng.random()), chances, strict=True):
            low, high = found.chance().interval
            covered.append(low <= truth <= high)
            counts.add(found.count)
    assert counts == {50, 100, 200, 400}
    assert np.mean(covered) >= 0.95


def test_equal_moves_are_told_apart_at_most_one_time_in_twenty():
    rng = np.random.default_rng(1)
    assert np.mean([sequential.gap(*race(rng, (0.5, 0.5), 0)).is_clear for _ in range(800)]) <= 0.06


def test_shared_luck_settles_a_comparison_sooner():
    rng = np.random.default_rng(2)
    assert [found.count for found in race(rng, (0.5, 0.5), 1)] == [50, 50]
    assert [found.count for found in race(rng, (0.5, 0.5, 0), 0)] == [400, 400, 50]


def test_the_search_for_a_length_does_not_bias_its_figure():
    rng, errors = np.random.default_rng(3), []
    own = Chance(1.0, "verified", evidence=50, interval=wilson(50, 50))

    def truth(moves):
        return max(0.55, 1 - moves / 20)  # Only bad luck in the search makes it look halved.

    for _ in range(300):
        luck = {}

        def play(moves, stream, count, luck=luck):
            drawn = luck.setdefault((moves, stream), rng.random(50))
            return sample((), drawn[:count] < truth(moves))

        kept = sequential.kept_up(play, own, 100)
        errors.append(kept.chance.probability - truth(kept.moves))
    assert np.mean(errors) == pytest.approx(0, abs=0.012)
