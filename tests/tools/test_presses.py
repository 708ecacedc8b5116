import pytest

from tools.presses import DECISION, RUN_ON, SPARED, STOP, per_player


@pytest.mark.slow
def test_at_most_6_presses_a_player_decide_nothing():
    means = per_player(200, "normal", seed=1)
    assert 0 < means[STOP] + means[RUN_ON] <= 6
    assert means[DECISION] > 15 and means[SPARED] > 0
