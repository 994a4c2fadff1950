"""What `railbird solve` prints of a solve, as JSON and as text."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from cli.console import out, styled
from cli.grids import print_grid
from coach.api.words import listed, number, percent
from engine.jit.kernel import Floats
from engine.rules.cards import Cards, show, spell
from engine.rules.ranges import COMBO_TO_CLASS, COMBOS, N_HAND_CLASSES
from engine.solver.postflop.offline import OfflineSolve
from engine.solver.street.offline import MultiwaySolve

Answer = dict[str, Any]


def heads_up_answer(solved: OfflineSolve, pot: float) -> Answer:
    names = {held: _name(held) for held in np.flatnonzero(solved.held).tolist()}
    return {
        "oop_ev": solved.game_value,
        "ip_ev": pot - solved.game_value,
        "exploitability_pct": None if solved.exploitability is None else 100 * solved.exploitability / pot,
        "combo_evs": {name: float(solved.values[0, held]) for held, name in names.items()},
        "combo_action_evs": {name: solved.action_values[:, held].tolist() for held, name in names.items()},
        "root_bets": solved.bets,
        "root_frequencies": (solved.strategy @ solved.chances).tolist(),
        "combo_strategies": {name: solved.strategy[:, held].round(4).tolist() for held, name in names.items()},
    }


def multiway_answer(solved: MultiwaySolve, pot: float) -> Answer:
    decisions = {" ".join(line): each for line, each in solved.decisions.items()}
    names = [_name(combo) for combo in range(len(COMBOS))]
    return {
        "evs": solved.values,
        "exploitability_pct": None if solved.exploitability is None else 100 * solved.exploitability / pot,
        "actions": {line: each.actions for line, each in decisions.items()},
        "strategy": {
            line: {names[held]: mix for held, mix in zip(each.combos, each.strategy.T.round(4).tolist(), strict=True)}
            for line, each in decisions.items()
        },
    }


def print_solve(
    solved: OfflineSolve | MultiwaySolve, answer: Answer, board: Cards, pot: float, stack: float, accuracy: float
) -> None:
    def chips(amount: float) -> str:
        return number(amount, max(0, 3 - math.floor(math.log10(pot))))

    out.print(styled(f"{show(board)} · pot {chips(pot)} · {chips(stack)} behind", "bold underline"))
    if isinstance(solved, OfflineSolve):
        out.print(
            f"Out of position wins {chips(answer['oop_ev'])} of the pot, and in position {chips(answer['ip_ev'])}."
        )
        first, bets, classes = "Out of position", solved.bets, COMBO_TO_CLASS
        shares = solved.strategy * solved.chances
    else:
        out.print(f"In their order of play, the players win {listed([*map(chips, solved.values)])} of the pot.")
        root = solved.decisions[()]
        first, bets, classes = "The first player", solved.bets, COMBO_TO_CLASS[root.combos]
        shares = root.strategy * solved.chances
    out.print(f"{_method(solved, answer['exploitability_pct'], accuracy)} {answer['seconds']:.2f} s.", style="dim")
    names = ["Check", *(f"{'All-in' if bet >= stack else 'Bet'} {chips(bet)}" for bet in bets)]
    _print_first_decision(first, names, shares @ np.eye(N_HAND_CLASSES)[classes])


def _name(combo: int) -> str:
    return spell(COMBOS[combo, ::-1].tolist())


def _method(solved: OfflineSolve | MultiwaySolve, gain: float | None, accuracy: float) -> str:
    if gain is None and isinstance(solved, MultiwaySolve):
        return "Approximate: the betting on the later streets is estimated."
    if gain is None:
        return "Approximate: hands are grouped on the turn and river."
    stopped = " It stopped at its limit of iterations, short of the accuracy asked." if gain > accuracy else ""
    return f"Solved. A perfect opponent would gain {gain:.2f}% of the pot.{stopped}"


def _print_first_decision(player: str, names: Sequence[str], by_class: Floats) -> None:
    mix = (f"{name.lower()} {percent(often)}" for name, often in zip(names, by_class.sum(axis=1), strict=True))
    out.print(f"\n{player} acts first: {', '.join(mix)}.\n")
    print_grid(dict(zip(names, by_class, strict=True)))
    out.print()
