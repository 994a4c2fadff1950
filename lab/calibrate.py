"""Runs scripted players through the real judge, to fit the rating scale and to check that each one's flaw is named.

`railbird lab scale` stores the scale that this finds.
"""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from math import ceil
from pathlib import Path

import numpy as np

from coach.api.wire import Refusal
from coach.judge.verdict import VERSION
from coach.record.hands import RECENT
from coach.record.leaks.catalogue import LEAKS, leaks_at
from coach.record.ratings.decisions import rated_loss
from coach.record.ratings.rating import BANDS, penalty_for
from coach.record.ratings.scale import Scale, shipped_scale
from engine.jit.kernel import Floats
from engine.rollout.rollout import standard_error
from engine.rules.games import Game
from lab.flaws import FLAWS
from lab.harness import OnProgress, Row, game_named, on_both_cores
from lab.resuming import SAVED, kept
from lab.sampling import BEFORE_THE_FLOP, FLAWLESS, HandPart, batch

_BATCHES = 96  # Each has one flop. With a third as many, one or two flops can decide which leaks are found.
_RUNS = 20
_FLAWLESS_AT, _WORST_AT = 66, 10
_HALF_AS_COSTLY_AT = BANDS["Low pro"] - 0.5
"""The most that a player rates whose mistakes cost half of the flawless player's. Low pro is for near-solver play."""
_CHEAP = 0.5  # Big blinds per 100 hands.


@dataclass(frozen=True, slots=True)
class ScoredPart:
    """What the rating and the leak finder use of a `HandPart`: its cost, and each decision's leaks."""

    player: str
    weight: float
    cost_bb: float
    leaks: list[tuple[list[str], str | None]]
    misread: bool = False

    @classmethod
    def of(cls, part: HandPart) -> "ScoredPart":
        cost, leaks = sum(rated_loss(*each) for each in part.judged), [leaks_at(*each) for each in part.judged]
        return cls(part.player, part.weight, cost, leaks, part.misread)


@dataclass(frozen=True, slots=True)
class _Run:
    confirmed: frozenset[str]
    """The leaks that are confirmed at the end of one simulated record of hands."""
    first: Mapping[str, int]
    """The hand on which each leak was first confirmed."""


@dataclass(frozen=True, slots=True)
class _Measured:
    costs: Floats
    """[batches]: the EV loss in big blinds per 100 hands."""
    runs: Sequence[_Run]

    @property
    def cost(self) -> float:
        return float(self.costs.mean())

    @property
    def penalty(self) -> float:
        return float(np.mean([penalty_for(sum(not LEAKS[key].exploit for key in run.confirmed)) for run in self.runs]))


def calibrate(hands: int | None, seed: int, report: OnProgress, game: str = "cash") -> list[Row]:
    """Return a row for each player, the flawless one first. `hands` is how many are searched for preflop flaws."""
    chosen = game_named(game)
    count = max(2, ceil(hands / BEFORE_THE_FLOP.searched)) if hands else _BATCHES
    folder = SAVED / f"calibrate-{VERSION}-{chosen}-{seed}"
    batches = on_both_cores(partial(_scored_batch, folder, chosen, seed), range(count), report)
    shutil.rmtree(folder)
    return rows(chosen, batches, seed)


def rows(game: Game, batches: Sequence[Sequence[ScoredPart]], seed: int) -> list[Row]:
    """`rating` is on the scale that these batches give, and `shipped_rating` on the one that the coach uses."""
    flaws, chance = FLAWS[game], np.random.default_rng(seed)
    players = {name: _measure(name, batches, chance) for name in (FLAWLESS, *flaws)}
    scale, table = _fit(players), []
    for name, each in players.items():
        margin, own = 1.96 * float(standard_error(each.costs)), flaws[name].leak if name in flaws else None
        row: Row = {
            "player": name,
            "cost_per_100": round(each.cost, 1),
            "cost_per_100_margin": round(margin, 1),
            "penalty": round(each.penalty, 1),
            "rating": round(scale.rating(each.cost, each.penalty), 1),
            "rating_margin": round(scale.slope * margin, 1),
            "shipped_rating": round(shipped_scale(game).rating(each.cost, each.penalty), 1),
            "confirmed": [key for key in LEAKS if 2 * sum(key in run.confirmed for run in each.runs) >= _RUNS],
            f"right_of_{_RUNS}": sum(own in run.confirmed if own else not run.confirmed for run in each.runs),
        }
        if own:
            hands = float(np.median([run.first.get(own, np.inf) for run in each.runs]))
            # The two players share their deals, so their difference is more precise than either cost.
            added = each.costs - players[FLAWLESS].costs
            row["added_cost"] = round(float(added.mean()), 1)
            row["added_cost_margin"] = round(1.96 * float(standard_error(added)), 1)
            row["hands_to_confirm"] = round(hands) if hands < np.inf else None
            if hands == np.inf and added.mean() < _CHEAP:
                row["note"] = "too cheap to name"
        table.append(row)
    without_misreads = sum(
        m.weight * m.cost_bb for each in batches for m in each if m.player == FLAWLESS and not m.misread
    )
    table[0] |= {f"never_told_of_{_RUNS}": sum(not run.first for run in players[FLAWLESS].runs)}
    table[0] |= {"cost_without_slips": round(100 * without_misreads / len(batches), 1)}
    table[0] |= {key: round(value, 3) for key, value in asdict(scale).items()}
    return table


def _scored_batch(folder: Path, game: Game, seed: int, number: int) -> list[ScoredPart]:
    def scored() -> list[ScoredPart]:
        return [ScoredPart.of(part) for part in batch(game, f"calibrate {seed} {number}")]

    return kept(folder / f"{number}.pickle", scored)


def _measure(player: str, batches: Sequence[Sequence[ScoredPart]], chance: np.random.Generator) -> _Measured:
    own = [[part for part in each if part.player == player] for each in batches]
    costs = np.array([100 * sum(part.weight * part.cost_bb for part in each) for each in own])
    pooled = [replace(part, weight=part.weight / len(own)) for each in own for part in each]
    return _Measured(costs, [_resampled(pooled, chance) for _ in range(_RUNS)])


def _resampled(pooled: Sequence[ScoredPart], chance: np.random.Generator) -> _Run:
    """Simulate RECENT hands, in which each part comes up as often as its weight says, and find their leaks."""
    drawn = np.repeat(np.arange(len(pooled)), chance.poisson([RECENT * part.weight for part in pooled]))
    evidence, first = {key: leak.evidence() for key, leak in LEAKS.items()}, dict[str, int]()
    for hand, index in sorted(zip(chance.uniform(0, RECENT, len(drawn)).tolist(), drawn.tolist(), strict=True)):
        for chances, shown in pooled[index].leaks:
            for key in chances:
                evidence[key].add(key == shown)
            if shown and evidence[shown].confirmed:
                first.setdefault(shown, ceil(hand))
    return _Run(frozenset(key for key, each in evidence.items() if each.confirmed), first)


def _fit(players: Mapping[str, _Measured]) -> Scale:
    """Return the line that rates the flawless player _FLAWLESS_AT and the worst flawed player _WORST_AT.

    If that line would rate a player above _HALF_AS_COSTLY_AT, a gentler one is taken, and the worst flaw rates more.
    """
    flawless = players[FLAWLESS]
    drop = _FLAWLESS_AT - _WORST_AT + flawless.penalty
    slopes = [(drop - each.penalty) / gap for each in players.values() if (gap := each.cost - flawless.cost) > 0]
    if not slopes:
        raise Refusal("No flaw cost anything in so few hands, so they give no scale. Ask for more.")
    slope = min(*slopes, (_HALF_AS_COSTLY_AT - _FLAWLESS_AT - flawless.penalty) / (flawless.cost / 2))
    return Scale(_FLAWLESS_AT + flawless.penalty + slope * flawless.cost, slope)
