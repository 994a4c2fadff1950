import random
from dataclasses import replace

import numpy as np
import pytest

from engine.icm.prizes import icm_values
from engine.rules.betting import Street
from engine.rules.pots import awards, total_pot, uncalled
from engine.rules.setup import Rake
from engine.solver.street.live import live_moves, menu_of
from engine.solver.street.payments import Payments
from engine.solver.street.tree import build_tree, start_of_street


def uneven_river(chance, players, **terms):
    """The first player may be all-in for less than the others have put in."""
    put_in, behind = [600] * players, [chance.randint(100, 4_000) for _ in range(players)]
    if chance.random() < 0.5:
        put_in[0], behind[0] = chance.randint(100, 600), 0
    betting = start_of_street(Street.RIVER, put_in, behind, 100)
    return replace(betting, setup=replace(betting.setup, **terms))


def tree_of(betting):
    return build_tree(betting, live_moves(betting, (), 0, menu_of(betting)))


def paid(payments, leaf, player, strengths):
    own = payments.by_player[player]
    beats = np.append(np.greater(strengths[player], strengths), np.ones(4 - len(strengths), bool))
    return payments.unit * sum(
        each["pots"] for each in own[own["leaf"] == leaf] if (beats | (each["rivals"] == 0)).all()
    )


def final_stacks(state, strengths):
    won, (bettor, excess) = np.array(awards(state, dict(enumerate(strengths))), float), uncalled(state)
    stacks = state.stacks + won * (1 - state.setup.rake_on(total_pot(state)) / total_pot(state))
    stacks[bettor] += excess
    return stacks


@pytest.mark.parametrize("seed", range(8))
def test_a_leaf_pays_what_the_dealer_would_with_side_pots_and_rake(seed):
    chance = random.Random(seed)
    betting = uneven_river(chance, 3 + seed % 2, rake=Rake(500, 200) if seed % 4 > 1 else None)
    tree = tree_of(betting)
    payments = Payments(tree)
    for leaf in chance.sample(tree.leaves, min(30, len(tree.leaves))):
        strengths = chance.sample(range(9), len(tree.seats))
        gains = final_stacks(tree.states[leaf], strengths) - betting.stacks
        for player in tree.states[leaf].live:
            assert paid(payments, leaf, player, strengths) == pytest.approx(gains[player], abs=0.01)


def test_with_prizes_a_pot_between_two_players_pays_their_prize_equities():
    betting = start_of_street(Street.RIVER, [600] * 3, [900, 2_500, 4_000], 100)
    betting = replace(betting, setup=replace(betting.setup, payouts=(65, 35)))
    tree = tree_of(betting)
    payments, between_two = Payments(tree), [leaf for leaf in tree.leaves if tree.states[leaf].live == (0, 2)]
    rankings = (2, 0, 1), (1, 0, 2)
    ends = np.array([final_stacks(tree.states[leaf], each) for leaf in between_two for each in rankings])
    found = [paid(payments, leaf, 0, each) for leaf in between_two for each in rankings]
    assert np.diff(found) == pytest.approx(np.diff(icm_values(betting.setup, ends)[:, 0]), abs=0.01)
    assert np.ptp(found) != pytest.approx(np.ptp(ends[:, 0]), rel=0.05)
