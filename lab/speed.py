"""The benchmark: equity and the solver beside their peers, whole verdicts by kind of spot, and peak memory."""

import importlib
import random
import resource
import sys
import time
import timeit
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import treys
from pydantic import BaseModel, TypeAdapter, ValidationError

from coach.api.wire import Refusal
from coach.features.dealing.standard import POLICY, SETUP
from coach.judge.cache import IN_MEMORY
from coach.judge.evaluators.known_types import RolledOut
from coach.judge.judge import judge
from engine.equity.all_in import equity
from engine.rules.betting import Street
from engine.rules.cards import parse_cards, shuffled, spell
from engine.rules.hand import Hand
from engine.rules.ranges import Range
from engine.rules.symmetry import canonical
from engine.solver.postflop.offline import solve_offline
from engine.solver.preflop.advice import forget_preflop
from lab.harness import OnProgress, Row

_HELD, _FLOP, _SAMPLES = "9s8s", "Ks7h4s", 10_000


class _PeerTime(BaseModel):
    cpu_s: float


class _PeerSolve(BaseModel):
    board: str
    oop_range: str
    ip_range: str
    pot: float
    stack: float
    bets: list[float]
    raises: list[float | str]
    peer_to_half_pct: _PeerTime


def speed(hands: int | None, seed: int, report: OnProgress, peer: Path | None = None) -> list[Row]:
    """`hands` is how many verdicts of each kind are timed, at the least."""
    solves = _read_peer(peer) if peer else []
    rows = [*_equity_rows(), *_verdict_rows(hands or 30, seed, report)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return [*rows, {"what": "peak memory of those verdicts", "mb": round(peak)}, *_solver_rows(solves)]


def _equity_rows() -> Iterator[Row]:
    """One hand against a full range on the flop: ours exactly, and each peer from 10,000 samples."""
    ranges, board = [Range.parse(_HELD), Range.full()], parse_cards(_FLOP)
    ours = _fastest(partial(equity, ranges, board))
    for name, work in (("treys", _by_treys()), ("eval7", _by_eval7())):
        row: Row = {"what": "flop equity, exact", "median_s": round(ours, 5), "peer": f"{name}, 10,000 samples"}
        yield row | ({"times_peer": round(_fastest(work) / ours, 2)} if work else {"peer": f"{name} is not installed"})


def _by_treys() -> Callable[[], object]:
    evaluator, chance = treys.Evaluator(), random.Random(0)
    held, board = ([treys.Card.new(spell([card])) for card in parse_cards(text)] for text in (_HELD, _FLOP))
    deck = [card for card in treys.Deck.GetFullDeck() if card not in held + board]

    def share() -> float:
        won = 0.0
        for _ in range(_SAMPLES):
            drawn = chance.sample(deck, 4)
            ours, theirs = (evaluator.evaluate(hole, board + drawn[2:]) for hole in (held, drawn[:2]))
            won += (ours < theirs) + (ours == theirs) / 2
        return won / _SAMPLES

    return share


def _by_eval7() -> Callable[[], object] | None:
    try:
        eval7 = importlib.import_module("eval7")
    except ImportError:
        return None
    held, board = ([eval7.Card(spell([card])) for card in parse_cards(text)] for text in (_HELD, _FLOP))
    anything = eval7.HandRange("22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32")
    return partial(eval7.py_hand_vs_range_monte_carlo, held, anything, board, _SAMPLES)


def _fastest(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=7))


def _verdict_rows(wanted: int, seed: int, report: OnProgress) -> Iterator[Row]:
    """One seat's decisions in the bots' hands, in order. No solve is kept but those of the hand's earlier streets."""
    seconds: dict[str, list[float]] = defaultdict(list)
    kinds, chance = ["preflop", "flop", "turn", "river", "multiway"], random.Random(seed)
    for number in count():
        if not (short := {kind for kind in kinds if len(seconds[kind]) < wanted}):
            break
        hand = Hand.deal(SETUP, shuffled(chance.getrandbits(64)))
        while not hand.over:
            hand = hand.act(POLICY.choose(hand.spot(), chance))
        decisions = list(hand.decisions(number % SETUP.seats))
        named = [
            "multiway" if s.betting.street and len(s.betting.live) > 2 else s.betting.street.word for s, _ in decisions
        ]
        if not short & set(named):
            continue
        timed = set()
        IN_MEMORY.clear()
        forget_preflop()
        for kind, (spot, action) in zip(named, decisions, strict=True):
            start = time.perf_counter()
            verdict = judge(spot, action)
            balanced = time.perf_counter()
            # A second decision on a heads-up street reuses the first one's solve.
            if kind in timed and spot.betting.street and kind != "multiway":
                continue
            timed.add(kind)
            seconds[kind].append(balanced - start)
            if len(seconds[kind]) <= wanted:
                RolledOut(canonical(spot), POLICY, verdict.evaluation).evaluation(action)
                seconds[f"{kind} against a known type"].append(time.perf_counter() - start)
        report(sum(min(wanted, len(seconds[kind])) for kind in kinds), wanted * len(kinds))
    for kind in (name + evaluations for name in kinds for evaluations in ("", " against a known type")):
        median, worst = np.percentile(seconds[kind], (50, 99)).round(4).tolist()
        yield {"what": f"verdict, {kind}", "cases": len(seconds[kind]), "median_s": median, "p99_s": worst}


def _read_peer(file: Path) -> list[_PeerSolve]:
    try:
        return TypeAdapter(list[_PeerSolve]).validate_json(file.read_bytes())
    except (OSError, ValidationError) as error:
        raise Refusal(
            f"{file} can't be read as a list of solves with a peer's times. See docs/measurements.md."
        ) from error


def _solver_rows(solves: list[_PeerSolve]) -> Iterator[Row]:
    """On one thread, to 0.5% of the pot. The peer's times were recorded on another machine."""
    if not solves:
        yield {"what": "solve", "peer": "no recorded times were given with --peer"}
    for street in (Street.RIVER, Street.TURN, Street.FLOP):
        if spots := [each for each in solves if len(parse_cards(each.board)) == street.cards]:
            ours = [_solve_seconds(each) for each in spots]
            ratio = geometric_mean(each.peer_to_half_pct.cpu_s / taken for each, taken in zip(spots, ours, strict=True))
            timing = {"cases": len(spots), "median_s": round(float(np.median(ours)), 4), "times_peer": round(ratio, 1)}
            yield {"what": f"solve, {street.word}", "peer": "recorded", **timing}


def _solve_seconds(spot: _PeerSolve) -> float:
    weights = np.array([Range.parse(text).weights for text in (spot.oop_range, spot.ip_range)])
    raises = tuple(np.inf if isinstance(each, str) else each for each in spot.raises)
    start = time.perf_counter()
    solve_offline(
        parse_cards(spot.board), weights, pot=spot.pot, stack=spot.stack, bets=tuple(spot.bets), raises=raises
    )
    return time.perf_counter() - start
