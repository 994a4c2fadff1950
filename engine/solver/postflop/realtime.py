"""The coach's solves: the rest of a heads-up street, from any point in it.

`solve_realtime` values every action at every decision of the street. `flop_values` is a cheap one-size flop solve that
gives only each combo's value at the root, for fitting models to many flops.
"""

import numpy as np

from engine.icm.prizes import two_player_icm
from engine.jit.kernel import Floats
from engine.rules.betting import Betting, Street
from engine.rules.cards import Cards, parse_cards
from engine.rules.ranges import Range
from engine.rules.sizes import geometric_sizing
from engine.solver.postflop.live_tree import ActionLine, Menu, live_round, menu_for
from engine.solver.postflop.solution import Decision, Later, Solution
from engine.solver.postflop.solve import Solved, solve_tree
from engine.solver.postflop.streets import FlopOrTurnSolver
from engine.solver.postflop.tree import Payoffs, build_round, build_tree, in_chips

_EFFORT = {Street.FLOP: (7.3e4, 110, 240), Street.TURN: (2e7, 70, 200), Street.RIVER: (7.2e7, 480, 2_400)}
"""The work allowed, and the fewest and most iterations. A small solve gets more of them, whatever the machine."""
_RIVER_STRIDE = 3  # Solving each river every third iteration is more accurate than running fewer iterations.


def solve_realtime(
    betting: Betting,
    board: Cards,
    weights: Floats,
    line: ActionLine = (),
    *,
    raises: int = 0,
    menu: Menu | None = None,
    iterations: int = 0,
    merged: bool = True,
) -> Solution:
    """Solve the rest of the street. weights[2, 1326] are the two live seats' ranges, in seat order.

    `raises` counts this street's bets and raises so far. `line` is the actions that really followed on this street, and
    each of them is put in the tree at its exact size. `menu` and `iterations` replace the usual ones. Unless
    `merged`, every card of the next street is solved by itself, which takes twice as long.
    """
    menu = menu or menu_for(betting)
    first, decisions = live_round(betting, line, raises, menu)
    payoffs = _payoffs(betting, first.pot)
    streets = build_tree(first, menu.later, payoffs)
    work, fewest, most = _EFFORT[betting.street]
    # Below a flop the columns are buckets, however wide the ranges.
    size = len(streets[-1].nodes) * (1 if betting.street is Street.FLOP else np.count_nonzero(weights) + 100)
    iterations = iterations or min(max(round(work / size), fewest), most)
    solved = solve_tree(
        first,
        streets,
        board,
        weights,
        iterations=iterations,
        payoffs=payoffs,
        river_stride=_RIVER_STRIDE,
        merged=merged,
    )
    found = {way: _decision(solved, index, actions) for way, (index, actions) in decisions.items()}
    columns = np.full(weights.shape, -1, np.int16)
    for row, live_range in zip(columns, solved.street.ranges, strict=True):
        row[live_range.combos] = range(len(live_range.combos))
    later = Later.GROUPED if solved.exploitability is None else Later.EXACT
    return Solution(later, betting.live, weights, columns, found)


def flop_values(board: Cards, weights: Floats, depth: float) -> tuple[Floats, Floats, Floats]:
    """Solve a flop at that stack-to-pot ratio, with one bet and one raise a street.

    It returns three arrays of [2, 1326]: the share of the opponent's range that each combo leaves possible, its
    equity, and what it wins, in pots.
    """
    first = build_round(1, depth, geometric_sizing(3))
    streets = build_tree(first, (geometric_sizing(2), geometric_sizing(1)))
    # A deep solve that is stopped early overvalues the best hands, since its opponents still pay off too often.
    solved = solve_tree(first, streets, board, weights, iterations=min(round(90 + 4 * depth), 170), river_stride=2)
    assert isinstance(solved.street, FlopOrTurnSolver)
    found = []
    for player in (0, 1):
        faced, theirs = solved.faced(0, player), solved.street.ranges[1 - player]
        held = theirs.weights[0, : len(theirs.combos)]
        won = np.einsum("t,to->o", held, solved.street.equities[player])[: len(faced)]
        rows = faced / held.sum(), won / np.maximum(faced, 1e-30), solved.values(0, player, range(1))[0]
        found.append(solved.widened(player, np.array(rows)))
    deals, equity, values = np.swapaxes(found, 0, 1)
    return deals, equity, values


def warm_solver() -> None:
    """Compile every kernel, or load it from the cache."""
    board, weights = parse_cards("Ks7h2d4c9s"), np.array([Range.parse(text).weights for text in ("AA", "QQ")])
    first = build_round(1, 9, lambda pot, stack, current_bet, raises: [] if raises else [pot])
    for cards in (3, 4, 5):
        solve_tree(first, build_tree(first, [geometric_sizing(1)] * (5 - cards)), board[:cards], weights, iterations=1)


def _payoffs(betting: Betting, pot: float) -> Payoffs | None:
    """Return the payoffs under rake or ICM, or None where they are plain chips."""
    if not betting.setup.uses_icm:
        return in_chips(pot, betting.setup.rake_on) if betting.setup.rake else None
    first, second = betting.live
    earlier = betting.committed[first] - betting.bets[first]
    conceded = two_player_icm(betting, (first, second), np.array([earlier]))[0, (1, 0), (0, 1)]
    return lambda called: two_player_icm(betting, (first, second), earlier + called) - conceded


def _decision(solved: Solved, index: int, actions: ActionLine) -> Decision:
    node = solved.first.nodes[index]
    values = solved.values(index, node.actor, node.children).astype(np.float32)
    return Decision(node.actor, actions, solved.strategy(index), values)
