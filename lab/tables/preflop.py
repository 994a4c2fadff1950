"""Generates the tables of common preflop decisions. Run it after any change to the preflop solver or its model.

Each table is saved as it is made, so a run that is stopped goes on where it was.
"""

import hashlib
import io
import zipfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.jit.kernel import Floats
from engine.rules import sizes
from engine.rules.betting import FOLD, Action, Betting
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.setup import MAX_SEATS, Rake, Setup
from engine.solver.preflop import realisation, tables
from engine.solver.preflop.answers import RAISED
from engine.solver.preflop.book import book_actions
from engine.solver.preflop.cfr import equilibrium
from engine.solver.preflop.decision import Decision, price
from engine.solver.preflop.tree import TreeLimits, Turn, build_tree
from lab.harness import OnProgress, Row, on_both_cores
from lab.resuming import SAVED, kept
from lab.tables.files import write_file

_BLIND = 100
_ITERATIONS, _MORE_IF_SMALL, _MOST_ITERATIONS = 400, 60_000, 800
_FULL_RING_ITERATIONS = 1_600
"""With over six seats, the values settle long after the strategy: at 400, an open is overvalued by up to 0.13 bb."""
_SIX_HANDED = 5  # The most seats behind an opener at a table of six. Earlier openers get smaller trees.
_LARGE_OPEN, _LARGER_OPEN, _OTHER_THREE_BETS = 6, 1.4, (0.7, 1.45)
"""A live game's open, and the other sizes that are solved, as multiples of the usual open and the usual 3-bet."""
_KEPT = {"", "r", "rr", "rc", "rcc", "c", "cc", "ccc", "cr"}
"""The lines, without their folds, after which every seat's decision is kept."""
_KEPT_IF_IN = {"rrr", "rcr", "rrc", "crc", "crr", "ccr"}
"""Those after which only a seat that is already in the pot has its decision kept."""

Decisions = dict[str, list[Decision]]
"""By line."""


def solve_opener(game: str, depth: int, behind: int) -> Decisions:
    """Solve the betting from one first player in, for each size of open and of 3-bet."""
    betting, found = _first_in(game, depth, behind), defaultdict[str, list[Decision]](list)
    anything, usual = np.ones((betting.setup.seats, N_HAND_CLASSES)), sizes.usual_raise(betting, 0)
    entrants, callers = 3, (MAX_SEATS, 1)
    for opened in _opens(betting, game):
        fewer = opened != usual and behind > _SIX_HANDED
        limits = TreeLimits(entrants - fewer, 5, rich=True, callers=callers)
        solved = _solve("", betting, book_actions(betting, 0, opened), anything, limits)
        for line, decision in _after(solved, "", None if opened == usual else opened).items():
            found[line].append(decision)
            is_common = game in ("plain", "rake") and depth >= 50 and opened.to < _LARGE_OPEN * betting.current_bet
            if _shape(line) == "r" and is_common and behind <= _SIX_HANDED:
                _add_other_three_bets(found, line, decision, _narrowed(solved[""], opened, anything))
    if (limp := betting.check_or_call()) not in found[""][0].actions:
        _add_limp(found, limp, anything, TreeLimits(entrants, 4, callers=(3, 1)))
    return found


def _first_in(game: str, depth: int, behind: int) -> Betting:
    straddles = [2 * _BLIND] if "straddle" in game else []
    seats = 2 if behind == tables.HEADS_UP else max(behind + 1, 3 + len(straddles))
    setup = Setup.standard([depth * _BLIND] * seats, straddles=straddles)
    if game == "antes":
        antes = (round(tables.ANTES * _BLIND), *setup.antes[1:])
        setup = replace(setup, antes=antes, stacks=tuple(map(sum, zip(setup.stacks, antes, strict=True))))
    if "rake" in game:
        setup = replace(setup, rake=Rake(round(tables.RAKE * 10_000), round(tables.RAKE_CAP * _BLIND)))
    betting = Betting.start(setup)
    while behind and len(betting.live) > behind + 1:
        betting = betting.after(FOLD)
    return betting


def _opens(betting: Betting, game: str) -> list[Action]:
    """The sizes of open that are solved. The usual one comes first."""
    usual, bet = sizes.usual_raise(betting, 0).to, betting.current_bet
    large = [_LARGE_OPEN * bet] if game != "antes" and betting.all_in >= 50 * bet else []
    small = [] if "straddle" in game else [2 * bet]
    wanted = dict.fromkeys((usual, *small, round(_LARGER_OPEN * usual, -1), *large))
    return [betting.bet_or_raise(int(to)) for to in wanted]


def _add_other_three_bets(found: Decisions, line: str, usual: Decision, likelihoods: Floats) -> None:
    betting = usual.betting
    for factor in _OTHER_THREE_BETS:
        raised = betting.bet_or_raise(int(round(factor * sizes.usual_raise(betting, 1).to, -1)))
        if not betting.fault(raised) and raised.to <= sizes.COMMITTED_PREFLOP * betting.all_in:
            limits = TreeLimits(1, 4, rich=True, callers=(2, 1))
            solved = _solve(line, betting, book_actions(betting, 1, raised), likelihoods, limits)
            for later, decision in _after(solved, line, raised).items():
                found[later].append(decision)


def _add_limp(found: Decisions, limp: Action, likelihoods: Floats, limits: TreeLimits) -> None:
    """Price an open-limp that the strategy leaves out, and solve what follows for the hands that people limp."""
    usual = found[""][0]
    priced = price(usual, 0, likelihoods, limp)
    loss = usual.values.max(axis=0) - priced.values[1]
    # Beside any size of open, a limp falls as far short of the best action as beside the usual size.
    found[""] = [each.with_left_out(limp, each.values.max(axis=0) - loss, priced.answers[1]) for each in found[""]]
    for line, decision in _solve("", usual.betting, (limp,), _narrowed(priced, limp, likelihoods), limits).items():
        if line:
            found[line].append(decision)


def _solve(
    line: str, betting: Betting, actions: tuple[Action, ...], likelihoods: Floats, limits: TreeLimits
) -> dict[str, Decision]:
    """Solve the tree below a line, and return the decisions in it that are kept, by their lines."""
    tree = build_tree(betting, line.count("r"), actions, limits, 1_000_000)
    lines = {node: _extended(line, betting, turn.line) for node, turn in tree.turns.items()}
    kept = {node: tree.children(node) for node, turn in tree.turns.items() if not node or _is_kept(lines[node], turn)}
    iterations = min(_ITERATIONS + _MORE_IF_SMALL // len(tree.nodes), _MOST_ITERATIONS)
    if betting.setup.seats > _SIX_HANDED + 1:
        iterations = _FULL_RING_ITERATIONS
    solved = equilibrium(tree, likelihoods, iterations, [child for children in kept.values() for child in children])
    found, start = {}, 0
    for node, children in kept.items():
        turn, rows = tree.turns[node], slice(start, start := start + len(children))
        # The solver counts from the root, and a decision counts from its own moment.
        spent = turn.betting.committed[turn.betting.seat] - betting.committed[turn.betting.seat]
        answers = solved.answers[rows].copy()
        answers[:, RAISED] = answers[:, RAISED] * _BLIND + spent
        values = solved.values[rows] * _BLIND + spent
        found[lines[node]] = Decision(turn.betting, turn.actions, solved.strategy[rows], values, answers)
    return found


def _is_kept(line: str, turn: Turn) -> bool:
    """Whether the decision is common, and the tree gave it all its choices and room for a player to come in behind."""
    betting, raises = turn.betting, line.count("r")
    waiting = [seat for seat in betting.live if betting.answered[seat] is None]
    is_in, book = betting.seat not in waiting, book_actions(betting, raises)
    is_common = _shape(line) in _KEPT or (is_in and _shape(line) in _KEPT_IF_IN)
    is_whole = turn.actions == book or (turn.actions == book[:-1] and turn.actions[-1].aggressive)
    return is_common and is_whole and (raises > 1 or turn.room >= min(2, len(waiting)))


def _after(solved: dict[str, Decision], line: str, raised: Action | None) -> dict[str, Decision]:
    """The decision at the line and those after that raise there, or all of them if no raise is given."""
    if raised is None:
        return solved
    start = _extended(line, solved[line].betting, (raised,))
    return {later: decision for later, decision in solved.items() if later == line or later.startswith(start)}


def _extended(line: str, betting: Betting, actions: tuple[Action, ...]) -> str:
    for action in actions:
        kind = tables.kind_of(betting, action)
        line += f" {tables.raise_word(round(action.to / betting.current_bet, 2)) if kind == 'r' else kind}"
        betting = betting.after(action)
    return line.lstrip()


def _shape(line: str) -> str:
    return "".join(word[0] for word in line.split() if word != "f")


def _narrowed(decision: Decision, action: Action, likelihoods: Floats) -> Floats:
    narrowed, seat = likelihoods.copy(), decision.betting.seat
    narrowed[seat] *= decision.likelihood(action, likelihoods[seat])
    return narrowed


def saved_table(point: tuple[str, int, int]) -> bytes:
    """One table, from this run or from an earlier run of the same solver."""
    sources = (*sorted(tables.FILE.parent.glob("*.py")), realisation.FILE, Path(sizes.__file__), Path(__file__))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
    file = SAVED / "preflop-tables" / digest / "-".join(map(str, point))
    return kept(file, lambda: tables.pack(solve_opener(*point)))


def generate(report: OnProgress) -> list[Row]:
    points = [
        (game, depth, behind)
        for game, depths in tables.DEPTHS.items()
        for depth in depths
        for behind in range(1 if "straddle" in game else tables.HEADS_UP, tables.MOST_BEHIND + 1)
    ]
    with zipfile.ZipFile(content := io.BytesIO(), "w") as file:
        for point, table in zip(points, on_both_cores(saved_table, points, report), strict=True):
            file.writestr(zipfile.ZipInfo(tables.table_name(*point)), table)
    return [write_file(tables.FILE, content.getvalue())]
