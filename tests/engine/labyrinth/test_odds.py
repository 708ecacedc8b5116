from fractions import Fraction
from itertools import product

import pytest

from engine.labyrinth import Foe, chance_of_winning


@pytest.mark.parametrize("foe", [Foe(9, 1), Foe(7, 2), Foe(8, 3, rune_bonus=4)])
def test_the_chance_of_winning_is_the_share_of_rolls_that_win(foe):
    totals = [sum(dice) + foe.level + foe.rune_bonus for dice in product(range(1, 7), repeat=1 + foe.level)]
    for commitment in range(20):
        wins = sum(total + commitment > foe.level * foe.number for total in totals)
        assert chance_of_winning(foe, commitment) == Fraction(wins, len(totals))


def test_the_sure_commitment_is_the_least_that_cannot_lose():
    foe = Foe(9, 2)
    assert chance_of_winning(foe, foe.sure_commitment - 1) < chance_of_winning(foe, foe.sure_commitment) == 1
