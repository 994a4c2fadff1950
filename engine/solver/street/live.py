"""The coach's one-street solves: quick ones heads-up, and all those of three or four players."""

import threading
from collections.abc import Hashable

import numpy as np
from cachetools import LRUCache

from engine.jit.kernel import Floats
from engine.rules.betting import Action, Betting, Street
from engine.rules.cards import Cards, parse_cards
from engine.rules.ranges import Range
from engine.rules.sizes import BETS, passive_actions
from engine.solver.postflop.live_tree import ActionLine, Menu, menu_for
from engine.solver.postflop.solution import Decision, Later, Solution
from engine.solver.street.cells import cells_of
from engine.solver.street.hands import prepare_hands
from engine.solver.street.learned_betting import LearnedBetting
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import Moves, Tree, build_tree, start_of_street

COLUMNS = {2: 256, 3: 112, 4: 80}
"""The most groups that a range is merged into, by the number of players."""
_COLUMNS_WITH_RIVERS = {3: 192, 4: 128}
"""More than that, since the groups are half of the error once the value model's is gone."""
_WORK, _FEWEST_ITERATIONS, _MOST_ITERATIONS = 200_000, 100, 150
"""The nodes that a solve may visit in all its iterations. A small tree gets more of them, whatever the machine."""
_LONGER, _LONGER_WITH_RIVERS = 3, 2
_LATEST, _LOCK = LRUCache[Hashable, StreetSolver](8), threading.Lock()
"""The latest quick multiway flops and rivers, as they stopped. A long solve goes on from one, or else repeats it."""


def menu_of(betting: Betting) -> Menu:
    """The heads-up sizes or, with more players, the two usual bets on every street, one raise and then all-in."""
    menu = menu_for(betting)
    return Menu(BETS, 1, ()) if len(betting.live) > 2 and menu.bets else menu


def live_moves(root: Betting, line: ActionLine, raises: int, menu: Menu) -> Moves:
    """The menu's actions, with each of the line's at its exact size.

    Raises multiply a multiway tree. So after two bets or raises in it, only the player who made the first may re-raise.
    """
    bettors: dict[ActionLine, tuple[int, ...]] = {(): ()}

    def moves(state: Betting, way: ActionLine) -> list[tuple[Action, Betting]]:
        taken, made = line[len(way)] if len(way) < len(line) and way == line[: len(way)] else None, bettors[way]
        may_raise = len(root.live) == 2 or len(made) < 2 or (len(made) == 2 and state.seat == made[0])
        actions = menu.actions(state, raises + len(made), taken) if may_raise else passive_actions(state)
        for action in actions:
            bettors[(*way, action)] = (*made, state.seat) if action.aggressive else made
        return [(action, state.after(action)) for action in actions]

    return moves


def solve_one_street(
    betting: Betting,
    board: Cards,
    weights: Floats,
    line: ActionLine = (),
    *,
    raises: int = 0,
    alone: tuple[int, int] | None = None,
    long: bool = False,
    columns: int = 0,
    iterations: int = 0,
) -> Solution:
    """Solve the rest of the street. The first arguments are those of `solve_realtime`, with a range for each live seat.

    In a multiway pot, the line may end with a raise but not go on after one. `alone` is a player and a combo of theirs
    that is never grouped with others. A `long` solve has more iterations, which settle the values of the actions that
    are seldom taken. `columns` and `iterations` replace the usual ones.
    """
    key = betting, board, weights.tobytes(), line, raises, alone, columns, iterations
    with _LOCK:
        solver = _LATEST.pop(key, None) if long else None
    if solver is None:
        tree = build_tree(betting, live_moves(betting, line, raises, menu_of(betting)))
        solver = StreetSolver(tree, board, prepare_hands(board, weights, columns or COLUMNS[len(weights)], alone))
        solver.iterate(iterations or iterations_for(tree))
        solver.finish()
    if long:
        solver.resume()
        solver.iterate((_LONGER - 1) * (iterations or iterations_for(solver.tree)))
        solver.finish()
    solution = solution_of(solver, weights)
    if len(weights) > 2 and not long and betting.street is not Street.TURN:
        with _LOCK:
            _LATEST[key] = solver
    return solution


def solve_turn_with_rivers(
    betting: Betting,
    board: Cards,
    weights: Floats,
    line: ActionLine = (),
    *,
    raises: int = 0,
    alone: tuple[int, int] | None = None,
    columns: int = 0,
) -> Solution:
    """As `solve_one_street` for a multiway turn, but with its rivers solved in place of the value model."""
    tree = build_tree(betting, live_moves(betting, line, raises, menu_of(betting)))
    hands = prepare_hands(board, weights, columns or _COLUMNS_WITH_RIVERS[len(weights)], alone)
    solver = StreetSolver(tree, board, hands, cells_of(board, weights, hands))
    solver.iterate(_LONGER_WITH_RIVERS * iterations_for(tree))
    solver.finish()
    return solution_of(solver, weights)


def iterations_for(tree: Tree) -> int:
    return min(max(_WORK // len(tree.nodes), _FEWEST_ITERATIONS), _MOST_ITERATIONS)


def solution_of(solver: StreetSolver, weights: Floats) -> Solution:
    tree, payments, decisions = solver.tree, solver.payments, {}
    for index in tree.decisions:
        actor, children = int(tree.nodes["actor"][index]), tree.children(index)
        values = (solver.values(index, actor, children) - payments.of_folding(index)) * payments.unit
        actions = tuple(tree.lines[child][-1] for child in children)
        decisions[tree.lines[index]] = Decision(actor, actions, solver.strategy(index), values.astype(np.float32))
    columns = np.full(weights.shape, -1, np.int16)
    for row, hands in zip(columns, solver.hands, strict=True):
        row[hands.combos] = hands.columns
    later = Later.LEARNED if isinstance(solver.later, LearnedBetting) else Later.GROUPED
    return Solution(later, tree.seats, weights, columns, decisions)


def warm_one_street() -> None:
    """Compile every kernel, or load it from the cache."""
    weights = np.array([Range.parse(text).weights for text in ("AA,KK", "QQ", "JJ")])
    betting = start_of_street(Street.TURN, [1] * 3, [9] * 3)
    board = parse_cards("Ks7h2d4c")
    solve_one_street(betting, board, weights, columns=6, iterations=1)
    solve_turn_with_rivers(betting, board, weights)
