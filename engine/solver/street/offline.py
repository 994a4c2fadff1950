"""The solve behind `railbird solve` for three or four ranges: from the start of a street, with the sizes given."""

from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np

from engine.jit.kernel import Floats, Ints
from engine.rules.betting import Action, Betting, Kind, Street
from engine.rules.cards import Cards, parse_cards
from engine.rules.ranges import Range
from engine.rules.sizes import passive_actions
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.offline import fixed_sizing, require_sense
from engine.solver.street.exact_river import ExactRiver, Result, chances_of_deals
from engine.solver.street.hands import prepare_hands
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import Tree, build_tree, start_of_street

_FEWEST_UNITS = 20
"""Bets are rounded to whole chips or, in a pot of fewer chips than this, to tenths, hundredths and so on."""
_COLUMNS, _ITERATIONS, _MOST_ITERATIONS = 192, 200, 1_000
"""On a flop or a turn: the most groups in a range, the iterations for an accuracy of 0.5%, and the most of those."""
_LETTERS = {Kind.FOLD: "f", Kind.CHECK: "x", Kind.CALL: "c", Kind.BET: "b", Kind.RAISE: "r"}


@dataclass(frozen=True, slots=True)
class Decision:
    player: int
    actions: tuple[str, ...]
    """In words such as `x`, `b66`, `c`, `r600` and `f`."""
    combos: Ints
    """Those in the player's range."""
    strategy: Floats
    """[actions, combos]"""


@dataclass(frozen=True, slots=True)
class MultiwaySolve:
    decisions: dict[tuple[str, ...], Decision]
    """By the line of actions that leads to each."""
    chances: Floats
    """How likely each of the first player's combos is, with card removal."""
    values: tuple[float, ...]
    """What each player takes from the pot, less what they go on to put in."""
    exploitability: float | None
    """In chips: the most that any one player would gain by a best response. It is known only on the river."""

    @property
    def bets(self) -> tuple[float, ...]:
        """The first player's bet sizes."""
        return tuple(float(word.removeprefix("b")) for word in self.decisions[()].actions[1:])


def solve_multiway(
    board: Cards,
    weights: Floats,
    *,
    pot: float,
    stack: float,
    bets: tuple[float, ...],
    raises: tuple[float, ...],
    accuracy: float = 0.5,
) -> MultiwaySolve:
    """weights is [players, 1326], in the order of play. The other arguments are those of a heads-up solve."""
    require_sense(board, pot, stack, bets, raises, accuracy)
    chances_of_deals(board, weights)
    sizes, places = fixed_sizing(bets, raises), max(0, -floor(log10(pot / _FEWEST_UNITS)))
    # The rules count whole chips, so they are given very small ones, which three or four players can share evenly.
    scale, players = 12 * 10.0 ** (7 - floor(log10(pot))), len(weights)
    all_in = max(round(stack * scale), 1)
    start = start_of_street(Street(len(board) - 2), [round(pot * scale / players)] * players, [all_in] * players)

    def moves(state: Betting, _: ActionLine) -> list[tuple[Action, Betting]]:
        state, faced = replace(state, increment=1), state.current_bet / scale  # A raise may be of any size.
        wanted = sizes(pot + (state.pot + state.to_call - start.pot) / scale, stack, faced, 0) if faced < stack else []
        amounts = {round(min(round(max(size, faced + 10**-places), places), stack) * scale) for size in wanted}
        raised = (state.bet_or_raise(to) for to in sorted(amounts) if to > state.current_bet)
        return [(action, state.after(action)) for action in (*passive_actions(state), *raised)]

    def word(action: Action) -> str:
        amount = stack if action.to == all_in else round(action.to / scale, places)
        return _LETTERS[action.kind] + (f"{amount:.15g}" if action.aggressive else "")

    tree = build_tree(start, moves)
    if len(board) == 5:
        result = ExactRiver(tree, board, weights).solve(accuracy / 100)
    else:
        result = _by_the_model(
            tree, board, weights, min(round(_ITERATIONS * (0.5 / accuracy) ** 0.5), _MOST_ITERATIONS)
        )
    decisions = {}
    for index, strategy in result.strategies.items():
        player, words = int(tree.nodes["actor"][index]), (word(tree.lines[child][-1]) for child in tree.children(index))
        decisions[tuple(map(word, tree.lines[index]))] = Decision(player, tuple(words), result.combos[player], strategy)
    gain = None if result.gain is None else pot * result.gain
    return MultiwaySolve(decisions, result.chances, tuple(pot * each for each in result.values), gain)


def warm_multiway() -> None:
    """Compile every kernel, or load it from the cache."""
    weights = np.array([Range.parse(text).weights for text in ("AA", "QQ", "JJ")])
    for board in ("Ks7h2d4c", "Ks7h2d4c9s"):
        solve_multiway(parse_cards(board), weights, pot=1, stack=2, bets=(1,), raises=(), accuracy=50)


def _by_the_model(tree: Tree, board: Cards, weights: Floats, iterations: int) -> Result:
    solver = StreetSolver(tree, board, prepare_hands(board, weights, _COLUMNS))
    solver.iterate(max(iterations, 20))
    solver.finish()
    hands, actors = solver.hands, tree.nodes["actor"]
    deals = [solver.deals(0, player) * each.weights[0] for player, each in enumerate(hands)]
    values = tuple(float(np.average(solver.values(0, p, range(1))[0], weights=deals[p])) for p in solver.players)
    strategies = {index: solver.strategy(index)[:, hands[actors[index]].columns] for index in tree.decisions}
    chances = deals[0][hands[0].columns] * hands[0].shares
    return Result([each.combos for each in hands], strategies, chances / chances.sum(), values, None)
