"""All-in equity for any mix of hands and weighted ranges, with card removal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod, sqrt

import numpy as np

from engine.checkpoint import checkpoint
from engine.equity.evaluator import BITS, COMBO_BITS, evaluate, evaluate_all, mask
from engine.errors import Illegal
from engine.jit.kernel import Flags, Floats, Ints, allocating_kernel, kernel
from engine.rules.cards import Cards, require_distinct, show, spell
from engine.rules.ranges import COMBOS, Range
from engine.rules.setup import MAX_SEATS

SAMPLES = 2_000_000
_MOST_DEALS = 3_000_000
_EXACT_PER_SAMPLE = 60  # Enumerate while that takes at most this many hand comparisons for each sample it saves.
_FEW = 150  # Up to this many combos, evaluating each is quicker than evaluating all.

# The columns of tally[player, column]. Each is a weighted sum over the deals.
_SHARE, _WIN, _TIE, _SQUARE = range(4)


@dataclass(frozen=True, slots=True)
class Equity:
    """Each tuple has one entry a player."""

    shares: tuple[float, ...]
    """Each player's expected share of the pot, with ties split."""
    wins: tuple[float, ...]
    ties: tuple[float, ...]
    samples: int
    """How many random deals were counted, or 0 if the result is exact."""
    error: float
    """The largest standard error of a share."""

    @property
    def exact(self) -> bool:
        return not self.samples


def equity(ranges: Sequence[Range], board: Cards = (), *, samples: int = SAMPLES, seed: int = 0) -> Equity:
    """Work out each range's all-in equity.

    The result is exact for two players once there is a flop, and wherever else enumerating is about as quick as
    sampling.
    """
    weights = _live_weights(ranges, board)
    runouts = comb(52 - len(board), 5 - len(board))
    pairings = prod(np.count_nonzero(weights, axis=1).tolist())
    tally, drawn = np.zeros((len(ranges), 4)), 0
    if len(ranges) == 2 and board and pairings > 20_000:
        _sweep(weights, _runouts(board), tally)
    elif pairings <= _MOST_DEALS and pairings * len(ranges) * runouts <= _EXACT_PER_SAMPLE * samples:
        deals, chances = _deals(weights)
        _enumerate(deals, chances, np.unique(deals), _runouts(board), tally)
    else:
        running, anything = weights.cumsum(axis=1), np.array([np.ptp(each.weights) == 0 for each in ranges])
        drawn = _sample(running, _guides(running), anything, mask(board), 5 - len(board), samples, seed, tally)
    if (total := tally[:, _SHARE].sum()) <= 0:
        raise Illegal("These ranges need the same cards, so Railbird found no way to deal them all at once.")
    shares, wins, ties, squares = (tally / total).T
    error = sqrt(max(0, (squares - shares**2).max()) / drawn) if drawn else 0.0
    return Equity(tuple(shares.tolist()), tuple(wins.tolist()), tuple(ties.tolist()), drawn, error)


def _live_weights(ranges: Sequence[Range], board: Cards) -> Floats:
    """Return weights[players, 1326], without the combos that the board or another player's known cards rule out."""
    if not 2 <= len(ranges) <= MAX_SEATS:
        raise Illegal(f"Equity is shared between 2 to {MAX_SEATS} hands or ranges, not {len(ranges)}.")
    if len(board) not in (0, 3, 4, 5):
        raise Illegal(f"A board has 3, 4 or 5 cards, and {spell(board)} has {len(board)}.")
    held = [COMBOS[each.weights > 0] for each in ranges]
    known = [tuple(combos[0].tolist()) if len(combos) == 1 else () for combos in held]
    require_distinct([*board, *(card for cards in known for card in cards)])
    live = []
    for player, each in enumerate(ranges):
        dead = [*board, *(card for other, cards in enumerate(known) if other != player for card in cards)]
        weights = each.weights * (COMBO_BITS & mask(dead) == 0)
        if not weights.any():
            taken = show(card for card in dead if card in held[player])
            raise Illegal(f"Card removal empties range {player + 1}: every hand in it needs one of {taken}.")
        live.append(weights / weights.max())
    return np.array(live)


@lru_cache(maxsize=2)
def _runouts(board: Cards) -> Ints:
    """The mask of every five-card board that begins with this one."""
    deck = np.array([BITS[card] for card in range(52) if card not in board])
    deck.sort()
    added = np.zeros(1, np.int64)
    for _ in range(5 - len(board)):
        added = np.concatenate([added[: np.searchsorted(added, bit)] | bit for bit in deck])
    return added | mask(board)


def _deals(weights: Floats) -> tuple[Ints, Floats]:
    """Every way to give each player a combo with no card twice: [deals, players], and the weight of each."""
    deals, used, chances = np.zeros((1, 0), np.int16), np.zeros(1, np.int64), np.ones(1)
    for row in weights:
        held = np.flatnonzero(row).astype(np.int16)
        earlier, own = np.nonzero(used[:, None] & COMBO_BITS[held] == 0)
        deals = np.column_stack((deals[earlier], held[own]))
        used, chances = used[earlier] | COMBO_BITS[held[own]], chances[earlier] * row[held[own]]
    return np.ascontiguousarray(deals), chances


def _guides(running: Floats) -> Ints:
    """Return a [players, 4096] index that speeds up drawing a combo from the cumulative weights `running`.

    It says where to start searching for a random number in each 4096th of their sum.
    """
    return np.array([np.searchsorted(row, np.arange(4096) / 4096 * row[-1], side="right") for row in running])


@kernel
def _count(strengths: Ints, weight: float, tally: Floats) -> None:
    """Add one showdown between strengths[players] to the tally."""
    best, winners = -1, 0
    for value in strengths:
        winners = 1 if value > best else winners + (value == best)
        best = max(best, value)
    share = 1 / winners
    for player in range(len(strengths)):
        won = weight * (strengths[player] == best)
        tally[player, _SHARE] += won * share
        tally[player, _WIN if winners == 1 else _TIE] += won
        tally[player, _SQUARE] += won * share * share


@allocating_kernel
def _enumerate(deals: Ints, chances: Floats, held: Ints, boards: Ints, tally: Floats) -> None:
    """Tally every one of deals[n, players] on every board. `held` lists the combos that occur in those deals."""
    values, strengths = np.empty(1326, np.int16), np.empty(deals.shape[1], np.int16)
    for board in boards:
        if len(held) > _FEW:
            evaluate_all(board, values)
        else:
            for index in held:
                values[index] = -1 if COMBO_BITS[index] & board else evaluate(COMBO_BITS[index] | board)
        if deals.shape[1] == 2:
            won = lost = total = 0.0
            for deal in range(len(deals)):
                first, second = values[deals[deal, 0]], values[deals[deal, 1]]
                chance = chances[deal] * (min(first, second) >= 0)
                won, lost, total = won + chance * (first > second), lost + chance * (first < second), total + chance
            _count_duel(won, lost, total, tally)
            continue
        for deal in range(len(deals)):
            weakest = 0
            for player in range(len(strengths)):
                strengths[player] = values[deals[deal, player]]
                weakest = min(weakest, strengths[player])
            if weakest >= 0:
                _count(strengths, chances[deal], tally)


@kernel
def _count_duel(won: float, lost: float, total: float, tally: Floats) -> None:
    tied = max(0.0, total - won - lost)
    for player, wins in enumerate((won, lost)):
        tally[player, _SHARE] += wins + tied / 2
        tally[player, _WIN] += wins
        tally[player, _TIE] += tied


def _sweep(weights: Floats, boards: Ints, tally: Floats) -> None:
    """Tally two wide ranges exactly, by sorting the combos on each board and passing over them once."""
    values = np.empty(1326, np.int16)
    for board in boards.tolist():
        checkpoint()
        evaluate_all(board, values)
        order, live = np.argsort(values, kind="stable"), weights * (values >= 0)
        won, lost = _beaten(values, order, live[0], live[1]), _beaten(values, order, live[1], live[0])
        by_card = np.bincount(COMBOS.ravel(), live[1].repeat(2))
        # Hands that hold one of our cards are subtracted once per card, so our own combo comes back in once.
        total = live[0] @ (live[1].sum() - by_card[COMBOS[:, 0]] - by_card[COMBOS[:, 1]] + live[1])
        _count_duel(won, lost, total, tally)


@allocating_kernel
def _beaten(values: Ints, order: Ints, ours: Floats, theirs: Floats) -> float:
    """The weight of the pairings in which ours[1326] beats theirs[1326]. `order` sorts the values."""
    by_card, below, won, passed = np.zeros(52), 0.0, 0.0, 0
    for index in order:
        while values[order[passed]] < values[index]:
            weaker = order[passed]
            below += theirs[weaker]
            by_card[COMBOS[weaker, 0]] += theirs[weaker]
            by_card[COMBOS[weaker, 1]] += theirs[weaker]
            passed += 1
        won += ours[index] * (below - by_card[COMBOS[index, 0]] - by_card[COMBOS[index, 1]])
    return won


@allocating_kernel
def _sample(
    running: Floats, guides: Ints, anything: Flags, board: int, missing: int, samples: int, seed: int, tally: Floats
) -> int:
    """Tally random deals, and return how many. A deal with a card twice is thrown away whole, which avoids bias.

    anything[player] is true for a full range. It favours no cards, so it can be dealt last from those that are left.
    """
    np.random.seed(seed)
    players, drawn = len(running), 0
    holes, strengths = np.empty(players, np.int64), np.empty(players, np.int16)
    for _ in range(20 * samples):
        used, clash = board, False
        for player in range(players):
            if anything[player] or clash:
                continue
            draw = np.random.random()
            index = guides[player, int(draw * 4096)]
            while running[player, index] <= draw * running[player, -1] and index < 1325:
                index += 1
            holes[player] = COMBO_BITS[index]
            clash = used & holes[player] != 0
            used |= holes[player]
        if clash:
            continue
        runout = board | draw_cards(used, missing)
        for player in range(players):
            if anything[player]:
                holes[player] = draw_cards(used | runout, 2)
                used |= holes[player]
            strengths[player] = evaluate(holes[player] | runout)
        _count(strengths, 1.0, tally)
        drawn += 1
        if drawn == samples:
            break
    return drawn


@allocating_kernel
def draw_cards(used: int, count: int) -> int:
    """Return the mask of `count` random cards that are not in the mask `used`."""
    drawn = 0
    while count:
        bit = BITS[int(np.random.random() * 52)]
        if not bit & (used | drawn):
            drawn |= bit
            count -= 1
    return drawn
