import pytest

from tools.simulator.cheats import CHEATS
from tools.simulator.days import days_match
from tools.simulator.friends import FALSE_CARDS
from tools.simulator.trials import (
    cheating_match,
    honest_match,
    impostor_match,
    remembering_results,
    timed_match,
    without,
)
from tools.simulator.world import Objection


@pytest.fixture(autouse=True)
def quicker():
    with remembering_results():
        yield


def a_few_by_default(seeds):
    return [pytest.param(seed, marks=[pytest.mark.slow] if at >= 6 else []) for at, seed in enumerate(seeds)]


@pytest.mark.parametrize("seed", a_few_by_default(range(30)))
def test_an_honest_match_ends_with_equal_verified_logs_through_every_fault(seed):
    honest_match(seed)


@pytest.mark.parametrize("seed", a_few_by_default(range(20)))
def test_a_match_over_days_ends_alike_through_every_fault(seed):
    assert days_match(seed)["visits"] > 2


@pytest.mark.slow
def test_clocks_and_claims_hold_through_every_fault():
    assert {timed_match(seed) for seed in (*range(18), 34, 135, 208, 721, 1265, 1606)} > {"time", "abandoned"}


@pytest.mark.parametrize("seed", a_few_by_default(range(100, 100 + len(CHEATS))))
def test_a_cheat_is_named_through_every_fault(seed):
    cheating_match(seed)


@pytest.mark.parametrize("seed", range(len(FALSE_CARDS)), ids=list(FALSE_CARDS))
def test_an_impostor_is_named_and_never_remembered_through_every_fault(seed):
    impostor_match(seed)


@pytest.mark.parametrize(
    ("safeguard", "trial", "first", "objection"),
    [
        ("save", honest_match, 0, "left before it was saved"),
        ("repeat", honest_match, 0, "neither answered nor repeated"),
        pytest.param("hold", honest_match, 0, "honest player was accused", marks=pytest.mark.slow),
        ("check", cheating_match, list(CHEATS).index("host: false diff"), "was not named"),
        ("mail", days_match, 10, "thrown twice"),
        ("proof", impostor_match, 0, "was remembered"),
    ],
)
def test_the_simulator_objects_when_a_safeguard_is_taken_out(safeguard, trial, first, objection):
    with without(safeguard), pytest.raises(Objection, match=objection):
        for seed in range(first, first + 20):
            trial(seed)
