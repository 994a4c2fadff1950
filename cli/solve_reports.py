"""What `railbird solve` prints of a solve, as JSON and as text."""

import math
from functools import partial
from typing import Any

import numpy as np

from cli.console import out, styled
from coach.api.words import listed, number
from engine.jit.kernel import Flags, Floats
from engine.rules.cards import Cards, show, spell
from engine.rules.ranges import COMBOS
from engine.solver.postflop.offline import OfflineSolve
from engine.solver.street.offline import MultiwaySolve

Answer = dict[str, Any]


def heads_up_answer(solved: OfflineSolve, pot: float, *, at_root: bool) -> Answer:
    frequencies = (solved.strategy @ solved.chances).tolist()
    root = (
        {"root_bets": [float(word[1:]) for word in solved.actions[1:]], "root_frequencies": frequencies}
        if at_root
        else {}
    )
    return {
        "oop_ev": solved.game_value,
        "ip_ev": pot - solved.game_value,
        "exploitability_pct": None if solved.exploitability is None else 100 * solved.exploitability / pot,
        "player": ("oop", "ip")[solved.player],
        "actions": solved.actions,
        "frequencies": frequencies,
        **by_combo(solved.held, solved.values[solved.player], solved.action_values, solved.strategy),
        **root,
    }


def by_combo(held: Flags, values: Floats, action_values: Floats, strategy: Floats) -> Answer:
    """The figures of each combo that is held. The last axis of each array is the 1,326 combos."""
    names = {place: _name(place) for place in np.flatnonzero(held).tolist()}
    return {
        "combo_evs": {name: float(values[place]) for place, name in names.items()},
        "combo_action_evs": {name: action_values[:, place].tolist() for place, name in names.items()},
        "combo_strategies": {name: strategy[:, place].round(4).tolist() for place, name in names.items()},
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


def in_chips(amount: float, pot: float) -> str:
    """An amount, to about a thousandth of the pot."""
    return number(amount, max(0, 3 - math.floor(math.log10(pot))))


def print_solve(
    solved: OfflineSolve | MultiwaySolve, answer: Answer, board: Cards, pot: float, stack: float, accuracy: float
) -> None:
    chips = partial(in_chips, pot=pot)
    out.print(styled(f"{show(board)} · pot {chips(pot)} · {chips(stack)} behind", "bold underline"))
    if isinstance(solved, OfflineSolve):
        out.print(
            f"Out of position wins {chips(answer['oop_ev'])} of the pot, and in position {chips(answer['ip_ev'])}."
        )
    else:
        out.print(f"In their order of play, the players win {listed([*map(chips, solved.values)])} of the pot.")
    out.print(f"{_method(solved, answer['exploitability_pct'], accuracy)} {answer['seconds']:.2f} s.", style="dim")


def _name(combo: int) -> str:
    return spell(COMBOS[combo, ::-1].tolist())


def _method(solved: OfflineSolve | MultiwaySolve, gain: float | None, accuracy: float) -> str:
    if gain is None and isinstance(solved, MultiwaySolve):
        return "Approximate: the betting on the later streets is estimated."
    if gain is None:
        return "Approximate: hands are grouped on the turn and river."
    stopped = " It stopped at its limit of iterations, short of the accuracy asked." if gain > accuracy else ""
    return f"Solved. A perfect opponent would gain {gain:.2f}% of the pot.{stopped}"
