"""Draws the pots that the model is fitted to: a game, a line that reaches the flop, and each player's range."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.style import BASELINE
from engine.bots.types import TYPES
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Street
from engine.rules.hand import Hand, Situation
from engine.rules.ranges import COMBO_TO_CLASS, N_HAND_CLASSES
from engine.rules.setup import Setup
from engine.rules.sizes import usual_raise
from engine.solver.preflop.decision import price, solve_decision
from engine.solver.preflop.equities import COMBOS_PER_CLASS

_BLIND, _ANY_FLOP = 100, (0, 1, 2)
_MOST_NODES = 1_000


class _Line(NamedTuple):
    kind: str
    often: int
    """How often it is drawn, beside the others."""
    players: int
    actions: str
    """The players' actions in turn: fold, call (or check), or raise."""
    early: bool = False
    """Whether the first to act at a table of six or nine opens, which leads to the narrowest ranges."""


_LINES = (
    _Line("limped", 7, 2, "cc"),
    _Line("single-raised", 24, 2, "rc"),
    _Line("single-raised", 4, 2, "crc"),
    _Line("3-bet", 18, 2, "rrc"),
    _Line("3-bet", 14, 2, "rrc", early=True),
    _Line("4-bet", 8, 2, "rrrc"),
    _Line("4-bet", 3, 2, "rrrc", early=True),
    _Line("4-bet", 4, 3, "rrrfc"),
    _Line("multiway", 12, 3, "rcc"),
    _Line("multiway", 4, 3, "ccc"),
    _Line("multiway", 4, 3, "rcrcc"),
    _Line("multiway", 4, 4, "rccc"),
    _Line("multiway", 2, 4, "cccc"),
    _Line("multiway", 2, 5, "ccccc"),
)
KINDS = tuple(dict.fromkeys(line.kind for line in _LINES))
_STACKS = (12, 20, 30, 50, 70, 100, 100, 100, 100, 150, 250)


@dataclass(frozen=True, slots=True)
class Pot:
    kind: str
    depth: float
    """The stack-to-pot ratio on the flop."""
    likelihoods: Floats
    """[players, 169], in the order of play after the flop. Each player's likeliest class is 1."""


def draw_pot(chance: random.Random, ranges_at: Callable[[Situation], Floats], players: int = 0) -> Pot:
    """`ranges_at` gives every seat's likelihoods, [seats, 169], once the betting before the flop is over.

    `players` is how many see the flop, or 0 for any number.
    """
    lines = [line for line in _LINES if players in (0, line.players - line.actions.count("f"))]
    [line] = chance.choices(lines, [line.often for line in lines])
    while not (hand := _play(chance, line)):
        pass
    betting = hand.betting
    likelihoods = ranges_at(Situation(hand.moves, betting, _ANY_FLOP))[list(betting.live)]
    depth = betting.stacks[betting.seat] / betting.pot
    return Pot(line.kind, depth, likelihoods / likelihoods.max(axis=1, keepdims=True))


def bots_ranges(chance: random.Random, situation: Situation) -> Floats:
    """The ranges of a mixed table of bots. They need no solve, and vary more widely than the solver's."""
    types = [key for key, kind in TYPES.items() if not kind.solves]
    styles = (
        BASELINE if chance.random() < 0.6 else Character(chance.choice(types)).style(None)
        for _ in range(situation.setup.seats)
    )
    weights = Policy(tuple(styles)).weights(situation)
    return np.array([np.bincount(COMBO_TO_CLASS, row) / COMBOS_PER_CLASS for row in weights])


def solvers_ranges(situation: Situation) -> Floats:
    """The ranges that the preflop solver gives with the model as it stands. The shipped tables are not used."""
    likelihoods, raises = np.ones((situation.setup.seats, N_HAND_CLASSES)), 0
    for betting, action in ((move.before, move.action) for move in situation.moves if move.action != FOLD):
        decision = solve_decision(betting, raises, likelihoods, most_nodes=_MOST_NODES)
        if action not in decision.actions:
            decision = price(decision, raises, likelihoods, action, _MOST_NODES)
        likelihoods[betting.seat] *= decision.likelihood(action, likelihoods[betting.seat])
        raises += action.aggressive
    return likelihoods


def _play(chance: random.Random, line: _Line) -> Hand | None:
    """Play the line at a random table, or return None if it leaves nothing to play for after the flop."""
    seats = max(line.players, chance.choice((6, 6, 9) if line.early else (2, 6, 6, 6, 6, 6, 6, 9)))
    stacks = [chance.choice(_STACKS) * _BLIND] * seats
    setup = Setup.standard(stacks, ante=chance.choice((0, 0, 0, _BLIND // seats)))
    hand, letters, raises = Hand.start(setup, [None] * seats), iter(line.actions), 0
    inside = {hand.betting.seat} if line.early else set()
    # The big blind is in every limped pot, and in many raised ones.
    if chance.random() < {0: 1, 1: 0.65, 2: 0.2}.get(line.actions.count("r"), 0):
        inside.add(setup.last_blind)
    inside.update(chance.sample([seat for seat in range(seats) if seat not in inside], line.players - len(inside)))
    while hand.betting.street is Street.PREFLOP and hand.betting.actor is not None:
        betting = hand.betting
        letter = next(letters) if betting.seat in inside else "f"
        if letter == "f":
            action = FOLD
        elif letter == "c":
            action = betting.check_or_call()
        elif (action := usual_raise(betting, raises)).to == betting.all_in:
            return None
        hand, raises = hand.act(action), raises + action.aggressive
    return hand
