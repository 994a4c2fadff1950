"""Runs the rollouts for one spot, in rounds, until their values are precise enough or the budget is spent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.bots.betting_state import BETTING_STATE, betting_state_of
from engine.bots.matchups import matchups
from engine.bots.policy import Policy, orders
from engine.checkpoint import checkpoint
from engine.equity.all_in import draw_cards
from engine.equity.evaluator import BITS, CLASS, STRAIGHT, STRENGTHS, evaluate, mask
from engine.icm.prizes import icm_values
from engine.jit.kernel import Floats, Ints, allocating_kernel
from engine.rollout.kernel import DEAL, ICM_POINTS, MAX_DEPTH, NODE, roll_out_runouts
from engine.rollout.lines import LINE, MOST_LINES
from engine.rules.betting import Action, Street
from engine.rules.hand import Move, Spot
from engine.rules.ranges import combo

BUDGET = 40_000
"""About the most decisions that are worked out for one spot. It is a count and not a time, so load changes no value."""
_MOST_DECISIONS = 200_000  # The minimum number of rounds may exceed the budget, but is held to about this.
_BATCH = 8  # Runouts between two checkpoints.
_PRECISE = 0.006  # Rounds stop once every standard error is below this share of the pot.
_ROUND, _POOL = 96, 40  # Before the turn: the runouts in a round, and how many each of them is picked from.
_FEWEST_ROUNDS, _MOST_ROUNDS = 8, 200
_CUTOFFS = (1.4, 1.2, 0.3, 0.001)  # By street: the chance times relative pot below which a branch is sampled.


@dataclass(frozen=True, slots=True)
class Rollout:
    values: Floats
    """[rounds, actions]: chips won from here on. Rounds are independent, and each gives all actions the same cards."""
    folds: Floats
    """[actions]: the chance that everyone folds to the action at once."""
    raises: Floats
    """[actions]: the chance that an opponent bets or raises on this street after the action."""
    raised: Floats
    """[actions]: the chips won from here on when an opponent does so."""


def roll_out(
    spot: Spot,
    actions: Sequence[Action],
    policy: Policy,
    seed: int,
    budget: int = BUDGET,
    weights: Floats | None = None,
) -> Rollout:
    """Value checks, calls, bets and raises. A heads-up river is enumerated exactly, in a single round.

    weights[seats, 1326] is each seat's range at the spot. By default it is the range that the policy implies.
    """
    situation, betting = spot.situation, spot.betting
    before = policy.weights(situation) if weights is None else np.maximum(weights, 1e-12).astype(np.float32)
    starts, ranges = np.zeros(len(actions), BETTING_STATE), np.array([before] * len(actions))
    for index, action in enumerate(actions):
        move = Move(betting, action)
        starts[index] = betting_state_of(betting.after(action), (*situation.moves, move))[0]
        policy.narrow(ranges[index], situation.moves, move, situation.board)
    exact = betting.street is Street.RIVER and len(betting.live) == 2
    deal, nodes, lines = np.zeros(1, DEAL), np.empty(MAX_DEPTH, NODE), np.zeros(MOST_LINES, LINE)
    deal["lines_used"] = 1 + len(actions)
    deal["hero"], deal["held"], deal["street"] = spot.seat, combo(spot.cards), betting.street
    deal["cutoff"] = 0.0 if exact else _CUTOFFS[betting.street] * betting.pot
    if rake := betting.setup.rake:
        deal["rake"], deal["rake_cap"] = rake.basis_points / 10_000, rake.cap
    committed = np.array([betting.stacks[spot.seat] - start["stacks"][spot.seat] for start in starts])
    if betting.setup.uses_icm:
        deal["icm_gains"], deal["icm_step"] = _icm_gains(spot)
        committed[:] = 0
    chance, styles = np.random.default_rng(seed), policy.style_records(betting.setup)
    rounds: list[Floats] = []
    while True:
        rounds.append(np.zeros((5, len(actions))))
        deal["round"], runouts = len(rounds), _runouts(spot, chance)
        _seed_kernels(int(chance.integers(2**31)))
        for first in range(0, len(runouts), _BATCH):
            checkpoint()
            batch = runouts[first : first + _BATCH]
            played = roll_out_runouts(
                starts, ranges, batch, styles, matchups(), orders(), deal[0], nodes, lines, rounds[-1]
            )
            budget -= played
            # Sampling more of the branches adds noise and no bias, so it is how a large pot keeps to the limit.
            allowed = _MOST_DECISIONS / _FEWEST_ROUNDS * len(batch) / len(runouts)
            deal["cutoff"] *= max(1.0, played / allowed)
        if exact or len(rounds) >= _FEWEST_ROUNDS:
            weight, won, folds, raises, raised = np.array(rounds).transpose(1, 0, 2)
            mean = won.sum(axis=0) / weight.sum(axis=0)
            # Rounds have unequal weights. Scaling each one's deviation from the mean by its weight lets callers take a
            # plain average and a plain standard error.
            values = mean + (won - mean * weight) / weight.mean(axis=0) - committed
            if budget <= 0 or len(rounds) == _MOST_ROUNDS or standard_error(values).max() <= _PRECISE * betting.pot:
                whole, raises = weight.sum(axis=0), raises.sum(axis=0)
                raised = raised.sum(axis=0) / np.maximum(raises, 1e-36) - committed
                return Rollout(values, folds.sum(axis=0) / whole, raises / whole, raised)


def _icm_gains(spot: Spot) -> tuple[Floats, float]:
    """Return the ICM gain over folding for evenly spaced final stacks of the hero's, and the step between those stacks.

    The chips that the hero wins or loses are taken to come from, or go to, the live opponents in proportion to their
    stacks.
    """
    betting, hero = spot.betting, spot.seat
    held = (np.array(betting.stacks) + betting.committed) * np.logical_not(betting.folded)
    held[hero], start = 0, betting.setup.stacks[hero]
    most = start + np.minimum(held, start).sum() + betting.pot - sum(betting.committed[seat] for seat in betting.live)
    finals = np.append(np.linspace(0, most, ICM_POINTS), betting.stacks[hero])
    shared = (
        held.sum()
        + betting.pot
        + betting.stacks[hero]
        - sum(betting.committed[seat] for seat in betting.live if seat != hero)
    )
    stacks = np.array(betting.stacks) * np.array(betting.folded) + np.outer(
        (shared - finals).clip(0), held / held.sum()
    )
    stacks[:, hero] = finals
    gain = icm_values(betting.setup, stacks)[:, hero]
    return gain[:-1] - gain[-1], float(finals[1])


def standard_error(rounds: Floats) -> Floats:
    """Return the standard error of the mean over the first axis. It is 0 for a single round, which is exact."""
    return np.asarray(rounds.std(axis=0) / np.sqrt(max(len(rounds) - 1, 1)))


def _runouts(spot: Spot, chance: np.random.Generator) -> Ints:
    """Return one round's runouts as [runouts, street]: the board's mask on each street.

    Most of the noise is in how the hero's hand turns out, so the sample is stratified: many more runouts are sorted by
    that, and evenly spaced ones are taken. On the turn a round is simply every river.
    """
    board = spot.situation.board
    deck = np.array([BITS[card] for card in range(52) if card not in (*board, *spot.cards)])
    if len(board) >= 4:
        rivers = deck if len(board) == 4 else BITS[list(board[4:])]
        return np.array([(0, mask(board[:3]), mask(board[:4]), mask(board[:4]) | river) for river in rivers])
    boards, outcomes = _draw_runouts(mask(board), mask(spot.cards), _ROUND * _POOL, int(chance.integers(2**31)))
    return np.ascontiguousarray(boards[np.argsort(outcomes, kind="stable")[chance.integers(_POOL) :: _POOL]])


@allocating_kernel
def _seed_kernels(seed: int) -> None:
    """Kernels draw from a generator of their own, one for each thread, which only a kernel can seed."""
    np.random.seed(seed)


@allocating_kernel
def _draw_runouts(flop: int, held: int, count: int, seed: int) -> tuple[Ints, Ints]:
    """Return random boards[count, street], and for each a sort key that describes how the hero's hand turns out."""
    np.random.seed(seed)
    boards, outcomes = np.zeros((count, 4), np.int64), np.zeros(count, np.int64)
    for index in range(count):
        board = flop
        for street in range(1, 4):
            board |= draw_cards(board | held, 1 if street > 1 else 0 if flop else 3)
            boards[index, street] = board
        for street in (3, 1, 2):
            made, shared = CLASS[evaluate(boards[index, street] | held)], CLASS[evaluate(boards[index, street])]
            outcomes[index] = 16 * outcomes[index] + (made - shared + (made >= CLASS[STRAIGHT]) * (made > shared))
        outcomes[index] = STRENGTHS * outcomes[index] + evaluate(board | held)
    return boards, outcomes
