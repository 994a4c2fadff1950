"""The solve behind `railbird solve`: from the start of a street, with the same sizes for both players throughout."""

from dataclasses import dataclass
from itertools import pairwise
from math import isfinite

import numpy as np

from engine.errors import Illegal
from engine.jit.kernel import Flags, Floats
from engine.rules.cards import Cards, require_distinct
from engine.solver.postflop.offline_line import StreetPlayed, actions_at, follow
from engine.solver.postflop.solve import Solved, solve_tree
from engine.solver.postflop.tree import Sizing, build_tree

_FLOP_ITERATIONS = 150
"""The iterations for a flop when the accuracy asked for is 0.5% of the pot."""
_MOST_THREADS = 8
_MOST_ITERATIONS = {3: 2_000, 4: 3_000, 5: 20_000}
_DEEPEST = 10_000
"""The largest stack, in pots. With a larger one, float32 rounding loses the pot next to the stack."""


@dataclass(frozen=True, slots=True)
class OfflineSolve:
    """The decision at the end of a line. Arrays over combos are for its player, and are zero outside `held`."""

    player: int
    """0 is out of position."""
    actions: tuple[str, ...]
    """Fold, check or call, and then the sizes ascending, in words such as `x` and `b66`."""
    board: Cards
    pot: float
    """With the bets of this street."""
    stack: float
    """What each player had as this street began."""
    held: Flags
    """[1326]: the combos that can be dealt, however seldom they take this line."""
    chances: Floats
    """[1326]: how likely each is here, with card removal."""
    strategy: Floats
    """[actions, 1326]"""
    action_values: Floats
    """[actions, 1326]: the chips won from here on. Folding is 0."""
    values: Floats
    """[2, 1326]: the value of each combo, for both players."""
    reached: float
    """The chance that the solution plays the line, given its cards."""
    game_value: float
    """What the player out of position wins from the root on, whatever the line."""
    exploitability: float | None
    """That of the solve from the root."""
    iterations: int


def solve_offline(
    board: Cards,
    weights: Floats,
    *,
    pot: float,
    stack: float,
    bets: tuple[float, ...],
    raises: tuple[float, ...],
    accuracy: float = 0.5,
    threads: int = 1,
    line: str = "",
) -> OfflineSolve:
    """weights is [2, 1326]. Bets are parts of the pot and raises multiples of the bet faced; infinity is all-in.

    `accuracy` is the exploitability to reach, in percent of the pot. On a flop it sets the number of iterations. If the
    line deals a card, that street is solved afresh from the ranges that reach it.
    """
    require_sense(board, pot, stack, bets, raises, accuracy)
    sizing, solves, reached = fixed_sizing(bets, raises), [], 1.0
    streets = follow(line, board, pot, stack, sizing)
    for street in streets:
        solves.append(solved := _solve_street(street, weights, sizing, accuracy, threads))
        if street.path[-1]:
            weights = _ranges_after(solved, street.path, weights)
            reached *= float(_deals(solved, street.path[-1]).sum() / _deals(solved, 0).sum())
    root, last, index = solves[0], streets[-1], streets[-1].path[-1]
    node, actions = last.betting.nodes[index], actions_at(last.betting, index)
    faced = solved.widened(node.actor, solved.faced(index, node.actor))
    if not (chances := faced * weights[node.actor]).any():
        raise Illegal("No two hands from those ranges play that line.")
    actors_values = solved.values(index, node.actor, [index, *node.children])
    action_values = solved.widened(node.actor, actors_values[1:])
    action_values[[action == "f" for action in actions]] = 0
    values = [(actors_values if each == node.actor else solved.values(index, each, [index]))[0] for each in (0, 1)]
    at_the_root = values[0] if solved is root and not index else root.values(0, 0, range(1))[0]
    return OfflineSolve(
        player=node.actor,
        actions=actions,
        board=last.board,
        pot=last.betting.pot + sum(node.put),
        stack=last.betting.stack,
        held=faced > 0,
        chances=chances / chances.sum(),
        strategy=solved.widened(node.actor, solved.strategy(index)) * (faced > 0),
        action_values=action_values,
        values=np.array([solved.widened(*each) for each in enumerate(values)]),
        reached=reached,
        game_value=float(at_the_root @ (deals := _deals(root, 0)) / deals.sum()),
        exploitability=root.exploitability,
        iterations=root.iterations,
    )


def _solve_street(street: StreetPlayed, weights: Floats, sizing: Sizing, accuracy: float, threads: int) -> Solved:
    first, board = street.betting, street.board
    iterations = _MOST_ITERATIONS[len(board)]
    if len(board) == 3:
        iterations = round(min(max(_FLOP_ITERATIONS * (0.5 / accuracy) ** 0.5, 20), iterations))
    streets = build_tree(first, [sizing] * (5 - len(board)))
    return solve_tree(
        first,
        streets,
        board,
        weights,
        iterations=iterations,
        accuracy=accuracy * first.pot / 100,
        threads=threads,
        most_threads=_MOST_THREADS,
    )


def _ranges_after(solved: Solved, path: list[int], weights: Floats) -> Floats:
    """Narrow weights[2, 1326] by the actions along a path of nodes. Each range then peaks at 1."""
    weights = weights.astype(float)
    for index, child in pairwise(path):
        node = solved.first.nodes[index]
        weights[node.actor] *= solved.widened(node.actor, solved.strategy(index)[node.children.index(child)])
    if not weights.any(axis=1).all():
        raise Illegal("The solution never plays that line.")
    return np.asarray(weights / weights.max(axis=1, keepdims=True))


def _deals(solved: Solved, index: int) -> Floats:
    """Return [combos]: the weight of the deals that reach a node, by the combo out of position."""
    faced, row = solved.faced(index, 0), solved.street.trees.nodes["reach"][index, 0]
    return np.asarray(faced * solved.street.reach[0][row, : len(faced)], float)


def fixed_sizing(bets: tuple[float, ...], raises: tuple[float, ...]) -> Sizing:
    def sizing(pot: float, stack: float, current_bet: float, _: int) -> list[float]:
        return [current_bet * multiple for multiple in raises] if current_bet else [pot * part for part in bets]

    return sizing


def require_sense(
    board: Cards, pot: float, stack: float, bets: tuple[float, ...], raises: tuple[float, ...], accuracy: float
) -> None:
    if not 3 <= len(board) <= 5:
        raise Illegal(f"A board to solve has 3, 4 or 5 cards, not {len(board)}.")
    require_distinct(board)
    for name, amount in (("pot", pot), ("stack", stack), ("accuracy", accuracy)):
        if not (isfinite(amount) and amount > 0):
            raise Illegal(f"The {name} must be a number above zero, not {amount:g}.")
    if not 1e-9 <= pot <= 1e15:
        raise Illegal(f"A pot of {pot:g} is too far from any real one. Use another unit.")
    if stack > _DEEPEST * pot:
        raise Illegal(f"The stack can be at most {_DEEPEST:,} times the pot.")
    for part in bets:
        if not part * pot > 0:
            raise Illegal(f"A bet must be a part of the pot above zero, not {part:g}.")
    for multiple in raises:
        if not multiple > 1:
            raise Illegal(f"A raise must be to more than 1 times the bet faced, not {multiple:g}.")
