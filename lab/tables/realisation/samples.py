"""Measures one pot on several flops. Each result is saved, so that a run that is stopped can go on where it was."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.jit.kernel import Floats
from engine.rules.hand import Situation
from engine.rules.ranges import COMBO_TO_CLASS
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from lab.resuming import SAVED, kept
from lab.tables.realisation.flops import FlopResult, showdown_shares, solve_flop, spread_of_flops
from lab.tables.realisation.pots import Pot, draw_pot

_BOARDS = 2_000


@dataclass(frozen=True, slots=True)
class Sample:
    pot: Pot
    results: list[FlopResult]
    equities: dict[int, Floats]
    """In a multiway pot, the all-in equity of each class, [169], for each player who has results."""


def sample(name: str, flops: int, ranges_at: Callable[[random.Random, Situation], Floats]) -> Sample:
    """Draw a pot and solve it. The name is the seed."""
    return kept(SAVED / "realisation" / f"{name}.pickle", lambda: _solved(name, flops, ranges_at))


def _solved(name: str, flops: int, ranges_at: Callable[[random.Random, Situation], Floats]) -> Sample:
    seed = random.Random(name)
    pot = draw_pot(seed, lambda situation: ranges_at(seed, situation))
    chance = np.random.default_rng(seed.getrandbits(64))
    results = [result for flop in spread_of_flops(flops, chance) for result in solve_flop(pot, flop, chance)]
    players = {result.player for result in results} if len(pot.likelihoods) > 2 else set()
    return Sample(pot, results, {player: _all_in_equity(pot, player, chance) for player in sorted(players)})


def _all_in_equity(pot: Pot, player: int, chance: np.random.Generator) -> Floats:
    shares = showdown_shares(np.delete(pot.likelihoods, player, axis=0)[:, COMBO_TO_CLASS], (), _BOARDS, chance)
    return np.asarray(np.bincount(COMBO_TO_CLASS, shares) / COMBOS_PER_CLASS)
