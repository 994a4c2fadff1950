"""Prints the decision at the end of a solve's line: its grid, its classes of hand and its rule."""

from dataclasses import dataclass

import numpy as np

from cli.console import out, print_lines, styled
from cli.grids import print_grid
from cli.solve_reports import in_chips
from coach.api.wire import Refusal
from coach.api.words import percent, sentence
from coach.explain.range_mix import RangeMix
from engine.jit.kernel import Floats
from engine.rules.cards import Cards, show
from engine.rules.ranges import COMBOS
from engine.solver.postflop.offline import OfflineSolve
from engine.solver.postflop.offline_line import place_among, words_of
from engine.solver.street.offline import MultiwaySolve

_ORDINALS = ("first", "second", "third", "fourth")
_VERBS = {"f": "Fold", "x": "Check", "c": "Call", "b": "Bet", "r": "Raise to"}
_RARE = 0.01


@dataclass(frozen=True, slots=True)
class ShownDecision:
    lead: str
    """Who acts, and after what."""
    mix: RangeMix
    values: Floats | None = None
    pot: float = 1
    rare: bool = False


def decision_of(
    solved: OfflineSolve | MultiwaySolve, line: str, board: Cards, pot: float, stack: float, weights: Floats
) -> ShownDecision:
    """weights[players, 1326] are the ranges at the root."""
    words = words_of(line)
    if isinstance(solved, OfflineSolve):
        names = tuple(_name(word, solved.stack, pot) for word in solved.actions)
        lead = _lead(("out of position", "in position")[solved.player], words)
        lead += f" on {show(solved.board)}" if solved.board != board else ""
        mix = RangeMix(solved.board, names, solved.chances, solved.strategy)
        return ShownDecision(lead, mix, solved.action_values, solved.pot, solved.reached < _RARE)
    way: tuple[str, ...] = ()
    reach = weights.astype(float)
    for word in words:
        decision = solved.decisions[way]
        row = place_among(word, decision.actions, stack)
        reach[decision.player, decision.combos] *= decision.strategy[row]
        if (way := (*way, decision.actions[row])) not in solved.decisions:
            raise Refusal("With three or four ranges, a line has to stop at a decision on its first street.")
    decision = solved.decisions[way]
    own, strategy = np.zeros(len(COMBOS)), np.zeros((len(decision.actions), len(COMBOS)))
    own[decision.combos] = reach[decision.player, decision.combos] if way else solved.chances
    strategy[:, decision.combos] = decision.strategy
    if not own.any():
        raise Refusal("The solution never plays that line.")
    names = tuple(_name(word, stack, pot) for word in decision.actions)
    return ShownDecision(
        _lead(f"the {_ORDINALS[decision.player]} player", words), RangeMix(board, names, own, strategy)
    )


def print_decision(decision: ShownDecision) -> None:
    mix = decision.mix
    shares = (f"{name.lower()} {percent(often)}" for name, often in zip(mix.names, mix.frequencies, strict=True))
    out.print(styled(f"\n{decision.lead}: {', '.join(shares)}."), soft_wrap=True)
    if decision.rare:
        out.print("The solution hardly ever plays this line, so what follows is rough.", style="yellow")
    out.print()
    print_grid(mix.chart())
    out.print()
    print_lines(mix.class_lines())
    out.print(styled("\nA simple rule", "bold"))
    print_lines(mix.rule_lines(decision.values, decision.pot))
    out.print()


def _lead(player: str, words: list[str]) -> str:
    return f"After {' '.join(words)}, {player} acts" if words else f"{sentence(player)} acts first"


def _name(word: str, stack: float, pot: float) -> str:
    if not word[1:]:
        return _VERBS[word]
    amount = float(word[1:])
    return f"{'All-in' if amount >= stack * (1 - 1e-9) else _VERBS[word[0]]} {in_chips(amount, pot)}"
