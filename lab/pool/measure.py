"""`railbird lab pool`. Each file is judged by a fit to the half of the files that leaves it out."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from coach.hud.stats import HudStats, seen_in, seen_in_play
from coach.judge.verdict import Grade
from engine.bots.pools import HOME, ONLINE
from engine.bots.selfplay import Deals, play_hands
from engine.bots.style import Style
from lab.harness import OnProgress, Row, on_both_cores
from lab.pool.actions import POOL, SOLVER, action_scores, own_opponents, spread_of_regulars
from lab.pool.calls import Outcome, outcome_of, real_calls
from lab.tables.pools.hands import RealHand, real_hands
from lab.tables.pools.real import fit_halves, owner_of, without

_STATS = ("vpip", "pfr", "three_bet", "cbet", "fold_to_cbet", "showdown")
_BANDS, _DEALS = 5, 4


def measure(hands: int | None, seed: int, folder: Path | None, report: OnProgress) -> list[Row]:
    """`hands` is the most of each pool's hands, and of its calls, that the solver is asked about."""
    real, chance, most = {key: real_hands(folder, key) for key in (ONLINE, HOME)}, random.Random(seed), hands or 200
    fit_halves(real)
    rows: list[Row] = []
    outcomes: list[Outcome] = []
    for key, played in real.items():
        scored = on_both_cores(partial(action_scores, key), chance.sample(played, min(most, len(played))), report)
        calls = real_calls(key, played)
        found = on_both_cores(outcome_of, chance.sample(calls, min(most, len(calls))), report)
        outcomes += found
        rows += [
            {"pool": key, "measure": "actions", **_likelihoods([score for each in scored for score in each])},
            {"pool": key, "measure": "shown hands", **_likelihoods([each.shown for each in found])},
            {"pool": key, "measure": "squared error of equity", **_squared_errors(found)},
            *({"pool": key, **row} for row in _rates(key, played, seed)),
        ]
    rows.append({"pool": HOME, "measure": "own opponents", **own_opponents(HOME, real[HOME])})
    rows.append({"pool": HOME, "measure": "regulars", **spread_of_regulars(HOME, real[HOME])})
    return [*rows, *_winnings(outcomes), *_calibration(outcomes)]


def _likelihoods(scores: Sequence[Mapping[str, float]]) -> Row:
    means = {name: round(float(np.mean([each[name] for each in scores])), 3) for name in scores[0]}
    best = max(means.keys() - {POOL, SOLVER}, key=means.__getitem__)
    return {
        "cases": len(scores),
        "fitted": means[POOL],
        "solver": means[SOLVER],
        "best_type": f"{means[best]} ({best})",
    }


def _squared_errors(outcomes: Sequence[Outcome]) -> Row:
    fitted, solver = (np.mean([(each.stated[name] - each.equity) ** 2 for each in outcomes]) for name in (POOL, SOLVER))
    return {"cases": len(outcomes), "fitted": round(float(fitted), 3), "solver": round(float(solver), 3)}


def _rates(pool: str, hands: Sequence[RealHand], seed: int) -> Iterator[Row]:
    """The real players' stats, and those of the pool's bots when they are dealt in at the same tables.

    The files' owner is in every hand, so their seat gets their own fit.
    """
    real, bots, chance = HudStats(), HudStats(), np.random.default_rng(seed)
    for hand, _, owner, file in hands:
        seats = hand.setup.seats
        styles = [Style(pool=without(owner_of(pool) if seat == owner else pool, file)) for seat in range(seats)]
        played = play_hands(
            hand.setup, Deals.draw(_DEALS, seats, chance), styles, np.tile(np.arange(seats), (_DEALS, 1))
        )
        simulated = [(bots, *each) for each in seen_in_play(played, seats)]
        for stats, moves, showdown in ((real, seen_in(hand), len(hand.betting.live) > 1), *simulated):
            for seat in set(range(seats)) - {owner}:
                stats.add(moves, seat, showdown=showdown)
    for stat in _STATS:
        fitted, people = (round(100 * (each.rate(stat) or 0), 1) for each in (bots, real))
        yield {"measure": f"{stat}, %", "cases": real.of(stat)[1], "fitted": fitted, "real": people}


def _winnings(outcomes: Sequence[Outcome]) -> Iterator[Row]:
    for model in (POOL, SOLVER):
        for name, bad in (("mistakes and blunders", True), ("other calls", False)):
            won = [each.won_bb for each in outcomes if (each.grades[model] in (Grade.MISTAKE, Grade.BLUNDER)) is bad]
            if won:
                yield {"measure": f"bb won by the {model}'s {name}", "cases": len(won), **_with_margin(won, 1)}


def _calibration(outcomes: Sequence[Outcome]) -> Iterator[Row]:
    """The calls in fifths by stated equity. `--plot` draws these rows."""
    for model in (POOL, SOLVER):
        stated, really = np.array(sorted((each.stated[model], each.equity) for each in outcomes)).T
        for band in np.array_split(np.arange(len(stated)), min(_BANDS, len(stated))):
            said = round(float(stated[band].mean()), 3)
            yield {
                "measure": f"equity by the {model}",
                "cases": len(band),
                "stated": said,
                **_with_margin(really[band].tolist(), 3),
            }


def _with_margin(values: Sequence[float], digits: int) -> Row:
    margin = 1.96 * float(np.std(values)) / max(len(values) - 1, 1) ** 0.5
    return {"real": round(float(np.mean(values)), digits), "margin": round(margin, digits)}
