"""One decision before the flop: every action's value for every class, solved on the spot from the ranges so far."""

from dataclasses import dataclass

import numpy as np

from railbird.engine.betting import FOLD, Action, Betting
from railbird.engine.kernel import Floats
from railbird.engine.preflop.answers import RAISED
from railbird.engine.preflop.cfr import equilibrium
from railbird.engine.preflop.equities import SIZES
from railbird.engine.preflop.sizes import ceiling, menu, passive_actions
from railbird.engine.preflop.tree import Limits, TooLarge, Tree, grow
from railbird.engine.setup import Limit

MOST_RAISES = 4
"""An open, a 3-bet, a 4-bet and an all-in."""
_ITERATIONS = 200
_TREES = {
    Limit.NO_LIMIT: ((2, 0, 1_500), (1, 0, 4_000), (0, 0, 1_000_000)),
    Limit.FIXED_LIMIT: ((2, 4, 1_500), (1, 4, 2_000), (1, 2, 3_000), (0, 2, 3_000), (0, 1, 1_000_000)),
}
"""The first that is small enough is used: how many more seats may come in, how many more raises, and the most nodes.

In no-limit the raises are those that MOST_RAISES leaves.
"""
_STRAY, _STRICT_STRAY, _STRAY_LOSS, _FLOOR = 0.03, 0.002, 0.05, 1e-5


@dataclass(frozen=True, slots=True)
class Decision:
    betting: Betting
    actions: tuple[Action, ...]
    """Fold, check or call, and then the raises ascending."""
    strategy: Floats
    """[actions, 169]"""
    values: Floats
    """[actions, 169]: the chips won from here on. Folding is 0."""
    answers: Floats
    """[actions, 3, 169]: how the others answer each, with its value in chips. answers.py names the rows."""

    @property
    def at_stake(self) -> Floats:
        """[actions]: the pot that each leads to if one opponent stays, in chips."""
        betting = self.betting
        added = [max(min(action.to, ceiling(betting)) - betting.bets[betting.seat], 0) for action in self.actions]
        return np.array([betting.pot + 2.0 * each for each in added])

    def likelihood(self, row: int, own: Floats, *, strict: bool = False) -> tuple[Floats, float]:
        """Each class's chance of an action, and the share of the resulting range that the solution didn't put there.

        Every action is given a little of the hands that lose least by it. That hardly changes a common action's
        range, and is nearly all the range of a limp or a shove that the solution never makes. `own` is [169].
        `strict` gives it far less, for a short stack's shove: many calls of one are so close that they would turn.
        """
        loss = self.values.max(axis=0) - self.values[row]
        loss = np.maximum(loss - loss[own >= 0.05 * own.max()].min(), 0)
        scale = _STRAY_LOSS * np.sqrt(self.betting.pot * self.at_stake[row])
        stray = (_STRICT_STRAY if strict else _STRAY) * np.exp(-loss / scale) + _FLOOR
        likelihood = self.strategy[row] + stray
        return likelihood, float(stray @ (own * SIZES) / (likelihood @ (own * SIZES)))


def solve_decision(betting: Betting, raises: int, likelihoods: Floats, instead: Action | None = None) -> Decision:
    """After that many raises, from likelihoods[seats, 169]. `instead` takes the place of the usual raise."""
    actions = menu(betting, raises, instead)
    return _solve(betting, raises, actions, likelihoods, push_fold=False)


def solve_raise_or_fold(betting: Betting, likelihoods: Floats, also: Action | None = None) -> Decision:
    """With no raise yet: the largest raise or none, and what follows. `also` is a limp or a smaller raise to add."""
    actions = (passive_actions(betting)[0], *filter(None, [also]), menu(betting, 0)[-1])
    return _solve(betting, 0, actions, likelihoods, push_fold=also is None)


def _solve(
    betting: Betting, raises: int, actions: tuple[Action, ...], likelihoods: Floats, *, push_fold: bool
) -> Decision:
    # Where prizes count, every leaf is dearer to value and every seat is valued at it.
    room = 0.6 if betting.setup.by_prizes else 1
    for entrants, most_raises, most_nodes in _TREES[betting.setup.limit]:
        try:
            limits = Limits(entrants, most_raises or max(2, MOST_RAISES - raises), push_fold)
            tree = grow(betting, raises, actions, limits, int(room * most_nodes))
            break
        except TooLarge:
            continue
    iterations = _ITERATIONS if betting.setup.payouts is None else min(_ITERATIONS + 50_000 // len(tree.nodes), 1_000)
    strategy, values, answers = equilibrium(tree, likelihoods, iterations, tree.children(0))
    blind, nothing = betting.setup.big_blind, np.zeros(1)
    if betting.setup.by_prizes:
        nothing = values[0] * blind if actions[0] == FOLD else nothing + _conceded(betting, tree)
    answers[:, RAISED] = answers[:, RAISED] * blind - nothing
    return Decision(betting, actions, strategy, values * blind - nothing, answers)


def _conceded(betting: Betting, tree: Tree) -> float:
    """Where a check is free there is no fold to count from, so values count from the hand's first ending, lost."""
    first = tree.nodes[tree.nodes["end"] == np.arange(1, len(tree.nodes) + 1)][0]
    return float(first["nets"][betting.seat]) * betting.setup.big_blind
