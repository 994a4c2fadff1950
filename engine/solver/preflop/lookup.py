"""Finds a decision in the shipped tables, by interpolating between the solutions that are nearest to the real game."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action, Betting
from engine.rules.hand import Move
from engine.rules.setup import Limit, Setup
from engine.rules.sizes import SHORT_STACK_BB, effective_stack, is_ordinary
from engine.solver.preflop import tables
from engine.solver.preflop.book import MIXING, book_actions, is_short
from engine.solver.preflop.decision import Decision
from engine.solver.preflop.tables import KINDS, RERAISED, SAVED, STRATEGY, Entry, kind_of

# How far the real game may be from the tables. Beyond this a decision is solved.
_DEEP_BB, _EVEN = 30, 1.33  # Stacks that are not all this deep must be within this ratio of each other.
_DEEPER, _SHALLOWER = 2.5, 0.8  # Than a game's deepest and shallowest table.
_OTHER_SIZE = 1.3  # The ratio of a raise to the nearest size that was solved.
_MOST_ANTES_OR_RAKE, _RAKED_POT_BB = 1.4, 12  # As a multiple of the tables', with the rake compared in this pot.
_SMALL_BLINDS = (0.33, 0.67)

_CLEAR_LOSS = 0.015  # As a share of the pot, the loss beyond MIXING that rules an action out.


class _Corner(NamedTuple):
    """One of the solutions that are blended."""

    weight: float
    table: str
    entry: Entry


def look_up(moves: tuple[Move, ...], betting: Betting, instead: Action | None = None) -> Decision | None:
    """Return the decision from the tables, or None if they don't cover it. `instead` replaces the usual raise."""
    setup = betting.setup
    moves = moves[next((place for place, move in enumerate(moves) if move.action != FOLD), len(moves)) :]
    opener = moves[0].seat if moves else betting.seat
    behind = tables.HEADS_UP if setup.seats == 2 else (setup.last_blind - opener) % setup.seats
    games, depth = _games(setup), _depth(moves, betting)
    if not games or not depth or behind > tables.MOST_BEHIND or not _has_ordinary_sizes(moves):
        return None
    actions = book_actions(betting, sum(move.action.aggressive for move in moves), instead)
    corners: list[_Corner] = []
    for game, weight in games.items():
        found = [
            corner._replace(weight=corner.weight * near)
            for stack, near in _depths(game, depth, short=_starts_short(setup, depth))
            for corner in _follow(tables.table_name(game, stack, behind), moves, betting, actions)
        ]
        if (total := sum(corner.weight for corner in found)) < 0.5:
            return None
        corners += (corner._replace(weight=corner.weight * weight / total) for corner in found)
    return _blend(corners, betting, actions)


def _games(setup: Setup) -> dict[str, float]:
    """Return the weight of each of the tables' games, or nothing if this game is too far from them."""
    if setup.uses_icm or setup.limit is not Limit.NO_LIMIT:
        return {}
    # A player who is all-in from posting has no turn, so every later move would be read as another seat's.
    if not all(Betting.start(setup).stacks):
        return {}
    small, *others = (each / setup.big_blind for each in (setup.blinds[::-1] if setup.seats == 2 else setup.blinds))
    posts = [post for post in others if post]
    in_order = posts == others[: len(posts)] and setup.last_blind == (0 if setup.seats == 2 else len(posts))
    antes = sum(setup.antes) / setup.big_blind / tables.ANTES
    rake = setup.rake_on(_RAKED_POT_BB * setup.big_blind) / (tables.RAKE * _RAKED_POT_BB * setup.big_blind)
    if not in_order or not _SMALL_BLINDS[0] <= small <= _SMALL_BLINDS[1] or max(antes, rake) > _MOST_ANTES_OR_RAKE:
        return {}
    if posts == [1]:
        games = {"plain": 1 - antes - rake, "antes": antes, "rake": rake}
    elif posts == [1, 2] and not antes and setup.seats > 3:
        games = {"straddle": 1 - rake, "straddle and rake": rake}
    else:
        return {}
    return {game: weight for game, weight in games.items() if abs(weight) > 1e-6}


def _depth(moves: tuple[Move, ...], betting: Betting) -> float | None:
    """Return the stack, in big blinds, that the hand is played for. It is None if the stacks are too uneven."""
    blind, others = betting.setup.big_blind, [seat for seat in betting.live if seat != betting.seat]
    stacks = {seat: betting.stacks[seat] + betting.bets[seat] for seat in others}
    entered = [stacks[seat] for seat in others if betting.answered[seat] is not None]
    depth = min(betting.all_in, max(entered, default=median(stacks.values())))
    shortest = min([depth, *entered])
    if shortest < _DEEP_BB * blind and max([effective_stack(betting), *entered]) > _EVEN * shortest:
        return None
    return depth / blind


def _starts_short(setup: Setup, depth: float) -> bool:
    return depth * setup.big_blind < SHORT_STACK_BB * max(setup.blinds)


def _depths(game: str, depth: float, *, short: bool) -> list[tuple[int, float]]:
    """The game's nearest depths, and their weights. Short stacks have other plays, so they don't blend with deep."""
    straddle = 2 if "straddle" in game else 1
    grid = [each for each in tables.DEPTHS[game] if (each < SHORT_STACK_BB * straddle) == short]
    if not grid or not _SHALLOWER * grid[0] <= depth <= (_DEEPER * grid[-1]):
        return []
    return [(grid[place], weight) for place, weight in _between(np.log(depth), np.log(grid).tolist())]


def _between(amount: float, grid: Sequence[float]) -> list[tuple[int, float]]:
    """The places of the one or two points of an ascending grid that are nearest to the amount, and their weights."""
    place, part = divmod(float(np.interp(amount, grid, range(len(grid)))), 1)
    return [(int(place) + step, weight) for step, weight in enumerate((1 - part, part)) if weight > 1e-6]


def _has_ordinary_sizes(moves: tuple[Move, ...]) -> bool:
    raises = [move for move in moves if move.action.aggressive]
    return all(is_ordinary(move.before, count, move.action) for count, move in enumerate(raises))


def _follow(table: str, moves: tuple[Move, ...], betting: Betting, actions: tuple[Action, ...]) -> list[_Corner]:
    """Follow the moves through one table. At each raise the line divides between the two nearest sizes."""
    entries, lines = tables.table(table)[0], [("", 1.0)]
    for move in moves:
        if (kind := kind_of(move.before, move.action)) != "r":
            lines = [(f"{line} {kind}".lstrip(), weight) for line, weight in lines]
            continue
        lines = [
            (f"{line} {tables.raise_word(entry.size)}".lstrip(), weight * near)
            for line, weight in lines
            for entry, near in _sizes(entries.get(line, []), move.before, move.action)
        ]
    raised = next((action for action in actions if kind_of(betting, action) == "r"), None)
    return [
        _Corner(weight * near, table, entry)
        for line, weight in lines
        for entry, near in _sizes(entries.get(line, []), betting, raised)
    ]


def _sizes(entries: list[Entry], betting: Betting, raised: Action | None) -> list[tuple[Entry, float]]:
    """The entries of a line whose raises are nearest to this one, and their weights."""
    if raised is None:
        return [(entry, 1.0) for entry in entries if not entry.size]
    size, entries = raised.to / betting.current_bet, sorted(entry for entry in entries if entry.size)
    if not entries or not entries[0].size / _OTHER_SIZE <= size <= entries[-1].size * _OTHER_SIZE:
        return []
    return [(entries[place], weight) for place, weight in _between(size, [entry.size for entry in entries])]


def _blend(corners: list[_Corner], betting: Betting, book: tuple[Action, ...]) -> Decision | None:
    blind, weights = betting.setup.big_blind, np.array([corner.weight for corner in corners])
    parts = np.array([tables.parts_of(corner.table, corner.entry) for corner in corners])
    has = np.array([[kind in corner.entry.kinds for kind in KINDS] for corner in corners])
    actions = {KINDS.index(kind_of(betting, action)): action for action in (*book, betting.check_or_call())}
    if 3 in actions and not has[:, 3].any():
        if is_short(betting) or 2 not in actions:
            return None
        del actions[3]
    # An all-in that only some of the solutions have takes its figures from those alone.
    shares = np.where(has.all(axis=0), weights[:, None], abs(weights[:, None]) * has)
    _, values, folded, reraised, _ = np.einsum("sk,spkc->pkc", shares / (shares.sum(axis=0) + 1e-12), parts)
    saved = np.average(parts[:, SAVED], 0, abs(weights)[:, None, None] * parts[:, RERAISED] + 1e-12)
    strategy = np.einsum("s,skc->kc", weights, parts[:, STRATEGY])
    strategy[0] = 1 - strategy.sum(axis=0)
    if 3 not in actions:
        strategy[2] += strategy[3]
    # A hand wins the same share of the real pot as of the tables' pot, and pays the real price to stay in.
    pot, to_call = weights @ [(corner.entry.pot, corner.entry.to_call) for corner in corners] * blind
    values = (values * blind + to_call) * (betting.pot + betting.to_call) / (pot + to_call) - betting.to_call
    values[0] = 0
    rows = sorted(actions)
    chosen = [row for row in rows if actions[row] in book]
    final = np.zeros_like(strategy)
    final[chosen] = _improved(strategy[chosen], values[chosen], betting.pot)
    stakes = np.array([max(actions[row].to - betting.bets[betting.seat], 0) for row in rows])
    answers = np.stack([folded[rows].clip(0, 1), reraised[rows].clip(0, 1), saved[rows] * blind - stakes[:, None]], 1)
    left_out = tuple(action for action in actions.values() if action not in book)
    return Decision(betting, tuple(actions[row] for row in rows), final[rows], values[rows], answers, left_out)


def _improved(strategy: Floats, values: Floats, pot: float) -> Floats:
    """Move each hand from the actions that lose in the real game to its best one. Both arrays are [actions, 169].

    Where two solutions disagree about a hand, its blended values say which is right better than a blended strategy
    does. At a solved game no action in the mix loses that much, so nothing moves.
    """
    loss = (values.max(axis=0) - values) / pot
    strategy = strategy.clip(0) / strategy.clip(0).sum(axis=0)
    kept = strategy * (1 - (loss - MIXING) / _CLEAR_LOSS).clip(0, 1)
    kept[values.argmax(axis=0), np.arange(values.shape[1])] += 1 - kept.sum(axis=0)
    return np.asarray(kept)
