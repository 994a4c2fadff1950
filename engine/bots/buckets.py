"""Sorts combos into buckets: the groups of hands that the policy plays alike.

Before the flop the buckets are the 169 hand classes. After it, a bucket is a level of made strength together with a
kind of draw, and its number is N_DRAW_KINDS × level + kind.
"""

import numpy as np

from engine.equity.evaluator import COMBO_BITS, COUNT, STRAIGHT_TOP, STRENGTHS, evaluate_all
from engine.jit.kernel import Ints, allocating_kernel, kernel
from engine.rules.ranges import COMBO_TO_CLASS, COMBOS, N_HAND_CLASSES

# The boundaries between levels, in thousandths of all combos beaten. They are closest near the top, because those are
# the hands that play for stacks.
_EDGES = (*range(70, 350, 70), *range(350, 800, 45), *range(800, 960, 22), 970, 982, 991, 997)
_LEVEL = np.searchsorted(_EDGES, np.arange(1001), side="right").astype(np.uint8)

NO_DRAW, SLIGHT, GUTSHOT, STRONG = range(4)
"""The kinds of draw. SLIGHT is two overcards or a backdoor flush draw or, on the river, a blocker to the best flush."""
N_DRAW_KINDS = 4
POSTFLOP = N_DRAW_KINDS * (len(_EDGES) + 1)
"""The number of buckets after the flop."""
DEAD = POSTFLOP
"""The bucket of a combo that is impossible because it holds a board card."""
MADE = np.zeros(N_HAND_CLASSES, np.float32)
"""After the flop, the least share of all combos that each bucket's hands beat."""
MADE[:POSTFLOP] = np.repeat((0, *_EDGES), N_DRAW_KINDS) / 1000

_HIGH, _LOW = (COMBOS[:, 1] // 4).astype(np.int64), (COMBOS[:, 0] // 4).astype(np.int64)
_RANK_PAIRS = (13 * _HIGH + _LOW).astype(np.uint8)
_COMPLETING: Ints = np.sum(
    [(STRAIGHT_TOP[np.arange(1 << 13) | 1 << rank] > 0) << rank for rank in range(13)], axis=0, dtype=np.int16
)
"""For every set of ranks, the set of those that would make it a straight."""


@kernel
def bucket_count(street: int) -> int:
    return POSTFLOP if street else N_HAND_CLASSES


@allocating_kernel
def sort_into_buckets(board: int, street: int, strengths: Ints, out: Ints) -> None:
    """Fill out[1326] with each combo's bucket and, after the flop, strengths[1326] with its strength."""
    if street == 0:
        for index in range(1326):
            out[index] = COMBO_TO_CLASS[index]
        return
    evaluate_all(board, strengths)
    # Only a hundred or so strengths occur on one board: count each, then pass over just the blocks that hold any.
    counts, occurs, live = np.zeros(STRENGTHS + 16, np.int16), np.zeros(STRENGTHS // 16 + 1, np.bool_), 0
    for value in strengths:
        if value >= 0:
            counts[value] += 1
            occurs[value >> 4] = True
            live += 1
    levels, below = np.empty(len(counts), np.uint8), 0
    for block in range(len(occurs)):
        for value in range(16 * block, 16 * (block + occurs[block])):
            if counts[value]:
                beats = int((2 * below + counts[value]) * (500 / live))
                below += counts[value]
                # The nuts are on the top level, however many combos share them.
                levels[value] = _LEVEL[1000 if below == live else beats]
    draws = _rank_draws(board, street)
    for index in range(1326):
        out[index] = (
            N_DRAW_KINDS * levels[strengths[index]] + draws[_RANK_PAIRS[index]] if strengths[index] >= 0 else DEAD
        )
    for suit in range(4):
        _mark_flush_draws((board >> (16 * suit)) & 0x1FFF, suit, street, out)


@allocating_kernel
def _rank_draws(board: int, street: int) -> Ints:
    """Return draws[169]: for each pair of ranks, the kind of draw that it has from a straight draw or overcards."""
    draws = np.zeros(169, np.uint8)
    if street == 3:
        return draws
    ranks = (board | board >> 16 | board >> 32 | board >> 48) & 0x1FFF
    for high in range(13):
        for low in range(high + 1):
            held = ranks | 1 << high | 1 << low
            outs = COUNT[_COMPLETING[held] & ~_COMPLETING[ranks]]
            if outs and not STRAIGHT_TOP[held]:
                draws[13 * high + low] = STRONG if outs > 1 else GUTSHOT
            elif low < high and 1 << low > ranks:
                draws[13 * high + low] = SLIGHT
    return draws


@kernel
def _mark_flush_draws(suited: int, suit: int, street: int, out: Ints) -> None:
    """Upgrade the kind of draw of each combo that draws to, or blocks, a flush in one suit.

    `suited` is the set of the board's ranks in that suit.
    """
    on_board = COUNT[suited]
    if on_board < street:
        return
    for index in range(1326):
        mine = (COMBO_BITS[index] >> (16 * suit)) & 0x1FFF
        if not mine or out[index] == DEAD:
            continue
        count = on_board + COUNT[mine]
        if street == 3:
            kind = SLIGHT if count == 4 and mine >= 1 << 11 else NO_DRAW
        elif count == 4:
            kind = STRONG if COUNT[mine] == 2 or mine >= 1 << 9 else GUTSHOT  # A lone low card is a poor draw.
        else:
            kind = SLIGHT if count == 3 and street == 1 and (COUNT[mine] == 2 or mine >= 1 << 11) else NO_DRAW
        out[index] += max(0, kind - out[index] % N_DRAW_KINDS)
