"""Boils a range's strategy down to a rule of up to three lines that a person could play.

The hands are put on ladders, each from its strongest down: after the flop the made hands, the draws and the rest, and
before it each row of the chart. A rule cuts each ladder into a few runs, and gives each run one play. It has a single
size, so that the size gives nothing away. It may bluff with a part of some runs: few ranges bluff with a whole class.

The hands that an equilibrium mixes lose nothing by either action, so the values alone would often pick "check
everything", which any opponent would soon punish. A rule therefore also pays for straying from the strategy's mix.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

import numpy as np

from coach.api.words import listed
from engine.equity.made_classes import MadeClass, made_classes
from engine.jit.kernel import Floats, Ints
from engine.rules.cards import Cards
from engine.rules.ranges import COMBO_TO_CLASS, N_HAND_CLASSES, cell, class_name, write_classes

_MOST_CUTS = 2  # In one ladder.
_USED = 0.002  # An action that less of the range takes has untested values, and is in no rule.
_A_USUAL_SIZE = 0.5  # A rule's size is used at least this often, beside the commonest.
_PRESENT = 0.0005  # A class that is less of the range is not named.
_PARTS = {0.25: "¼ of", 0.5: "half", 0.75: "¾ of"}

NAMES = {
    MadeClass.FULL_HOUSE: "full house or better",
    MadeClass.FLUSH: "flushes",
    MadeClass.STRAIGHT: "straights",
    MadeClass.SET: "sets",
    MadeClass.TRIPS: "trips",
    MadeClass.TWO_PAIR: "two pair",
    MadeClass.OVERPAIR: "overpairs",
    MadeClass.TOP_PAIR: "good top pair",
    MadeClass.WEAK_TOP_PAIR: "weak top pair",
    MadeClass.MIDDLE_PAIR: "middle pairs",
    MadeClass.WEAK_PAIR: "weak pairs",
    MadeClass.PAIR_AND_DRAW: "pairs with a draw",
    MadeClass.FLUSH_DRAW: "flush draws",
    MadeClass.STRAIGHT_DRAW: "open-enders",
    MadeClass.GUTSHOT: "gutshots",
    MadeClass.ACE_HIGH: "ace-high",
    MadeClass.OVERCARDS: "overcards",
    MadeClass.BACKDOOR: "backdoors",
    MadeClass.AIR: "air",
}
_MADE = tuple(range(MadeClass.PAIR_AND_DRAW))
_DRAWS = tuple(range(MadeClass.PAIR_AND_DRAW, MadeClass.ACE_HIGH))
_UNPAIRED = tuple(range(MadeClass.ACE_HIGH, len(MadeClass)))
_CHART_ROWS = (
    tuple(cell(rank, rank, False) for rank in range(12, -1, -1)),
    *(
        tuple(cell(high, low, suited) for low in range(high - 1, -1, -1))
        for suited in (True, False)
        for high in range(12, 0, -1)
    ),
)


class _Prices(NamedTuple):
    """What a rule pays. The unit is the price of playing the whole range otherwise than the strategy does."""

    a_pot_lost: float
    imbalance: float
    """For each part of the range too many on one action."""
    a_cut: float
    a_part: float
    """For each class that is split between two actions."""


_POSTFLOP, _PREFLOP = _Prices(20, 1, 0.016, 0.005), _Prices(20, 0, 0.0015, 0)


class _Play(NamedTuple):
    """What a run of hands does: the action in that row, but for the part of it that bets or raises."""

    row: int
    part: float = 0


@dataclass(frozen=True, slots=True)
class Rule:
    lines: dict[int, str]
    """For each action that is used, by its row, the hands that take it. A hand goes by the first line that has it."""
    strategy: Floats
    """[actions, 1326]"""
    loss: float | None
    """What the average hand of the range gives up beside the strategy, in the values' unit, if nobody adjusts."""


def simple_rule(
    board: Cards, weights: Floats, strategy: Floats, values: Floats | None, *, pot: float, passive: int
) -> Rule:
    """The rule for a range, weights[1326], from its strategy and its values, both [actions, 1326].

    The first `passive` actions are the fold, check or call, and the rest are sizes.
    """
    classes = np.maximum(made_classes(board), 0) if board else COMBO_TO_CLASS
    count, weights = len(MadeClass) if board else N_HAND_CLASSES, weights / weights.sum()
    losses = np.zeros_like(strategy) if values is None else (strategy * values).sum(axis=0) - values
    shares, lost = (
        np.array([np.bincount(classes, row * weights, count) for row in table], float)
        for table in (strategy, np.maximum(losses, 0) / pot)
    )
    every_ladder, often = (_MADE, _DRAWS, _UNPAIRED) if board else _CHART_ROWS, shares.sum(axis=1)
    ladders = [held for each in every_ladder if (held := [rung for rung in each if shares[:, rung].sum() >= _PRESENT])]
    sizes = [row for row in range(passive, len(often)) if often[row] >= _A_USUAL_SIZE * often[passive:].max()]
    tried = product(sizes or [0], _PARTS if board and sizes else [0])
    found = ((*_best(ladders, shares, lost, passive, size, part, preflop=not board), size) for size, part in tried)
    _, chosen, size = min(found, key=lambda each: each[0])
    ruled = _mixes(_with_absent(chosen, every_ladder), size, len(strategy))[classes].T
    loss = max(float((ruled * losses).sum(axis=0) @ weights), 0.0)
    lines = _worded(chosen, ladders, size) if board else _worded_preflop(chosen)
    return Rule(lines, ruled, None if values is None else loss)


def _best(
    ladders: list[list[int]], shares: Floats, lost: Floats, passive: int, size: int, part: float, *, preflop: bool
) -> tuple[float, dict[int, _Play]]:
    """The price of the best rule found with that size and part, and each class's play. Ladders are improved in turn.

    shares[actions, classes] is the part of the range that takes each action, and `lost` the pots that it would lose.
    """
    prices, mass, shares = _PREFLOP if preflop else _POSTFLOP, shares.sum(axis=0), shares.copy()
    if size:
        shares[passive:] = shares[passive:].sum(axis=0) * (np.arange(passive, len(shares)) == size)[:, None]
    wanted = shares.sum(axis=1)
    pure = [_Play(row) for row in np.flatnonzero(wanted >= _USED).tolist()]
    split = [_Play(play.row, part) for play in pure if play.row < passive and _Play(size) in pure]
    plays = pure + split if part else pure
    taking = _mixes(plays, size, len(shares))[:, :, None] * mass  # [plays, actions, classes]
    costs = np.maximum(taking - shares, 0).sum(axis=1) + prices.a_pot_lost * _mixes(plays, size, len(shares)) @ lost
    costs[len(pure) :] += prices.a_part
    ways, priced, totals = [], [], []
    for ladder in ladders:
        way, cuts = _ways_to_cut(len(ladder), len(pure) if ladder[0] in _MADE else len(plays))
        ways.append(way)
        priced.append(costs[way, ladder].sum(axis=1) + prices.a_cut * cuts)
        totals.append(taking[way, :, ladder].sum(axis=1))
    picks = [int(each.argmin()) for each in priced]
    excess = np.sum([total[pick] for total, pick in zip(totals, picks, strict=True)], axis=0) - wanted
    for _, number in product(range(3), range(len(ladders))):
        trials = excess - totals[number][picks[number]] + totals[number]
        picks[number] = int((priced[number] + prices.imbalance * np.maximum(trials, 0).sum(axis=1)).argmin())
        excess = trials[picks[number]]
    price = sum(each[pick] for each, pick in zip(priced, picks, strict=True))
    chosen = {
        rung: plays[play]
        for ladder, way, pick in zip(ladders, ways, picks, strict=True)
        for rung, play in zip(ladder, way[pick].tolist(), strict=True)
    }
    return float(price + prices.imbalance * np.maximum(excess, 0).sum()), chosen


def _mixes(plays: Sequence[_Play], size: int, actions: int) -> Floats:
    """[plays, actions]: each play's chance of each action."""
    rows = np.eye(actions)
    return np.array([(1 - play.part) * rows[play.row] + play.part * rows[size] for play in plays])


@cache
def _ways_to_cut(length: int, plays: int) -> tuple[Ints, Ints]:
    """Every way to give a ladder's rungs their plays, [ways, length], and how many cuts each has."""
    ways = [
        (
            [
                play
                for play, (start, end) in zip(runs, pairwise((0, *cuts, length)), strict=True)
                for _ in range(start, end)
            ],
            count,
        )
        for count in range(_MOST_CUTS + 1)
        for cuts in combinations(range(1, length), count)
        for runs in product(range(plays), repeat=count + 1)
        if all(first != second for first, second in pairwise(runs))
    ]
    return np.array([way for way, _ in ways]), np.array([count for _, count in ways])


def _with_absent(chosen: dict[int, _Play], ladders: Sequence[Sequence[int]]) -> list[_Play]:
    """Each class's play. One that is hardly in the range goes with the next weaker class that is."""
    plays, play = {}, chosen[max(chosen)]
    for ladder in reversed(ladders):
        play = next((chosen[rung] for rung in reversed(ladder) if rung in chosen), play)
        for rung in reversed(ladder):
            plays[rung] = play = chosen.get(rung, play)
    return [plays[rung] for rung in sorted(plays)]


def _worded_preflop(chosen: dict[int, _Play]) -> dict[int, str]:
    """Each line repeats the hands of those above it, which makes its runs fewer."""
    *named, rest = sorted({play.row for play in chosen.values()}, reverse=True)
    lines = {row: _in_shorthand([rung for rung, play in chosen.items() if play.row >= row]) for row in named}
    lines |= {row: f"otherwise {lines[row]}" for row in named[1:]}
    return lines | {rest: "the rest" if named else "everything"}


def _in_shorthand(places: list[int]) -> str:
    """As `write_classes`, with three or more whole rows of the chart joined, as in `Axs-Jxs`."""
    words = [write_classes(set(places) & set(_CHART_ROWS[0]))]
    for letter, name, rows in (("s", "suited", _CHART_ROWS[1:13]), ("o", "offsuit", _CHART_ROWS[13:])):
        for whole, group in groupby(rows, set(places).issuperset):
            run = list(group)
            if not whole or len(run) < 3:
                words.append(write_classes(place for row in run for place in row if place in places))
            elif len(run) == len(rows):
                words.append(f"any {name}")
            else:
                words.append("-".join(f"{class_name(row[0])[0]}x{letter}" for row in (run[0], run[-1])))
    return ", ".join(filter(None, words))


def _worded(chosen: dict[int, _Play], ladders: list[list[int]], size: int) -> dict[int, str]:
    """The hands for each action, most aggressive first. The longest list that needn't lead goes last, as "the rest"."""
    part = max(play.part for play in chosen.values())
    rows = sorted({play.row for play in chosen.values()} | ({size} if part else set()), reverse=True)
    phrases = {row: _phrases([rung for rung, play in chosen.items() if play.row == row], ladders) for row in rows}
    if part:
        bluffs = _phrases([rung for rung, play in chosen.items() if play.part], ladders)
        phrases[size].append(f"{_PARTS[part]} your {listed(bluffs)}")
    split = {play.row for play in chosen.values() if play.part}
    texts = {row: ("otherwise " if row in split else "") + listed(each) for row, each in phrases.items()}
    rest = max(reversed(rows[1:] if part or rows[2:] else rows), key=lambda row: len(texts[row]))
    return {row: texts[row] for row in rows if row != rest} | {rest: "the rest" if rows[1:] else "everything"}


def _phrases(rungs: list[int], ladders: list[list[int]]) -> list[str]:
    runs = [(list(run), ladder) for ladder in ladders for inside, run in groupby(ladder, rungs.__contains__) if inside]
    return [phrase for run, ladder in runs for phrase in _run_in_words(run, ladder)]


def _run_in_words(run: list[int], ladder: list[int]) -> list[str]:
    names = [NAMES[MadeClass(rung)] for rung in run]
    if len(run) > 1 and run == ladder and run[0] not in _MADE:
        return ["draws" if run[0] in _DRAWS else "high-card hands"]
    if len(run) == 1 or run[0] not in _MADE:
        return names
    if run == ladder and run[-1] >= MadeClass.MIDDLE_PAIR:
        return ["any pair or better"]
    if MadeClass.TOP_PAIR in run and MadeClass.WEAK_TOP_PAIR in run:
        names = ["top pair" if "top pair" in name else name for name in names if name != NAMES[MadeClass.TOP_PAIR]]
    if run[0] == ladder[0]:
        return [f"{names[-1]} or better"]
    return names if len(names) <= 2 else [f"{names[0]} down to {names[-1]}"]
