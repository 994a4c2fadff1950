import random

import numpy as np
import pytest

from engine.rules.betting import Street
from engine.rules.cards import parse_cards
from engine.rules.sizes import geometric_sizing
from engine.solver.postflop.offline import solve_offline
from engine.solver.street.cells import cells_of
from engine.solver.street.hands import prepare_hands
from engine.solver.street.network import Network, shipped
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import start_of_street
from lab.tables.values import generate, samples
from lab.tables.values.later_streets import LaterStreets
from lab.tables.values.samples import LABEL, REACH, Samples, draw_samples, held_out_runout
from lab.tables.values.training import batches, gradient, miss, predicted, trained, untrained
from tests.engine.solver.street.test_payments import tree_of
from tests.engine.solver.street.test_solver import WIDE, ranges

SHIPPED = {street: shipped(street) for street in (Street.FLOP, Street.TURN)}


@pytest.fixture(scope="module")
def unseen():
    """Leaves from deals that are far past the ones that the model is trained on."""
    return Samples.joined([draw_samples(10**6 + seed, players, SHIPPED) for seed, players in enumerate((2, 2, 3))])


def test_the_slow_solve_of_a_river_agrees_with_the_exact_one():
    board, weights = parse_cards("Ks9s2dJh"), ranges(*WIDE[:2])
    hands = prepare_hands(board, weights, 1326)
    slow = LaterStreets(
        start_of_street(Street.RIVER, [500] * 2, [500] * 2), cells_of(board, weights, hands, fine=True), np.arange(2)
    )
    reach = np.zeros((2, max(each.width for each in hands)), np.float32)
    for row, each in zip(reach, hands, strict=True):
        row[: each.width] = each.weights[0]
    slow.solve(reach, 100)
    assert geometric_sizing(1)(1_000, 500, 0, 0) == [500]
    added, met = np.zeros((2, 1326))
    for river in set(range(52)) - set(board):
        played, checked = (
            solve_offline((*board, river), weights, pot=1, stack=0.5, bets=bets, raises=(), accuracy=0.1)
            for bets in ((0.5,), ())
        )
        added, met = added + (played.values[0] - checked.values[0]) * played.held, met + played.held
    true = (added / np.maximum(met, 1))[hands[0].combos]
    assert np.abs(slow.average()[0, : len(true)] - true).mean() < 0.015 < np.abs(true).mean() / 2


def test_what_later_betting_gives_one_player_it_takes_from_the_others(unseen):
    gains = (unseen.columns[..., REACH].astype(float) * unseen.columns[..., LABEL]).sum(axis=1)
    unraked = [leaf for leaf in np.unique(unseen.first) if not unseen.terms[leaf, 8]]
    assert np.abs(np.bincount(unseen.first, gains)[unraked]).mean() < 0.01 < np.abs(gains).mean()


def test_the_shipped_model_explains_most_of_the_later_betting_on_leaves_that_it_never_saw(unseen):
    for street, network in SHIPPED.items():
        leaves = unseen.leaves(street)
        assert miss(network, unseen, leaves) < 0.35 * miss(untrained(0), unseen, leaves)


def test_the_kernels_give_the_values_that_training_fits():
    board, weights = parse_cards("Ks9s2dJh"), ranges(*WIDE)
    betting = start_of_street(Street.TURN, [200, 600, 600, 600], [0, 900, 4_000, 7_000], 100)
    solver = StreetSolver(tree_of(betting), board, hands := prepare_hands(board, weights, samples.COLUMNS))
    solver.iterate(4)
    leaf, cells = solver.tree.onward[0], cells_of(board, weights, hands, fine=True)
    one = samples.labelled(solver, leaf, cells)._replace(traits=samples.traits_of(hands))
    values, _ = predicted(SHIPPED[Street.TURN], next(batches(one, np.zeros(1, int))))
    for player, each in enumerate(hands):
        solver.later.add(
            player, 1, solver.facing, solver.reach, np.zeros((len(solver.tree.nodes), each.width), np.float32)
        )
        assert solver.later.gains[player].added[0] == pytest.approx(values[player, : each.width], abs=0.005)
    assert np.abs(values).max() > 0.1


def test_the_gradient_is_the_slope_of_the_loss(unseen):
    batch, chance = next(batches(unseen, np.unique(unseen.first)[::3])), np.random.default_rng(0)
    network = Network(*(each.astype(float) for each in SHIPPED[Street.FLOP]))
    for name, slope in gradient(network, batch)[1]._asdict().items():
        nudge = 1e-7 * chance.normal(size=slope.shape)
        up, down = (
            gradient(network._replace(**{name: getattr(network, name) + way}), batch)[0] for way in (nudge, -nudge)
        )
        assert (up - down) / 2 == pytest.approx((slope * nudge).sum(), rel=0.01)


def test_training_learns_the_leaves_that_it_is_given(unseen):
    leaves = np.unique(unseen.first)
    network = trained(untrained(0), unseen, leaves, epochs=100, rate=0.01, seed=0)
    assert miss(network, unseen, leaves) < 0.6 * miss(untrained(0), unseen, leaves)


def test_no_flop_that_measures_the_model_is_trained_on(monkeypatch):
    flops = []

    def note(chance, betting, board, *_):
        flops.append(board)
        raise KeyboardInterrupt

    monkeypatch.setattr(samples, "_sampled_solve", note)
    monkeypatch.setattr(samples, "draw_flop", lambda chance, players: (None, None))
    for seed in range(500):
        with pytest.raises(KeyboardInterrupt):
            draw_samples(seed, 2, SHIPPED)
    held_out = [held_out_runout(random.Random(seed))[:3] for seed in range(200)]
    trained_on, measured_on = (
        {tuple(sorted(card // 4 for card in flop)) for flop in each} for each in (flops, held_out)
    )
    assert not trained_on & measured_on


def test_the_lab_writes_a_model_and_goes_on_from_what_it_saved(unseen, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(generate, "draw_samples", lambda seed, *_: drawn.append(seed) or unseen)
    monkeypatch.setattr(generate, "on_both_cores", lambda work, jobs, report: [*map(work, jobs)])
    changes = {
        "ROUNDS": ((2, (2,), 3), (1, (2,), 3)),
        "_HELD_OUT": 3,
        "FOLDER": tmp_path,
        "FILE": tmp_path / "v.npz",
    }
    for name, value in changes.items():
        monkeypatch.setattr(generate, name, value)
    first, again = generate.generate(print), generate.generate(print)
    assert drawn == [0, 10, 20] and first[-1]["changed"] and not again[-1]["changed"]
    assert np.load(tmp_path / "v.npz")["turn_last"].shape == SHIPPED[Street.TURN].last.shape
