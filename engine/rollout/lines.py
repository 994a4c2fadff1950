"""Remembers each line of betting from one runout to the next, so that its branches can be sampled evenly."""

import numpy as np

from engine.bots.action_rows import ACTIONS
from engine.jit.kernel import Record, allocating_kernel, kernel

MOST_LINES = 30_000
LINE = np.dtype(
    [
        ("after", np.int32, ACTIONS),  # The number of the line after each action, or 0 until that is first followed.
        ("owed", np.float32, ACTIONS),  # For each action, how much of a visit it is owed, from 0 to 1.
        ("round", np.int32),  # The round in which `owed` was drawn.
        ("strategy", np.int32),  # One more than the place where its actor's strategy is kept, or 0 if that is not.
    ],
    align=True,
)
"""Line 0 stands for every line that there is no room for. The next ones start with each of the actions being valued."""


@allocating_kernel
def visit(lines: Record, number: int, current_round: int) -> None:
    """Arrive at a line. It starts each round at random, which makes rounds independent and the sampling unbiased."""
    line = lines[number]
    if line.round != current_round or not number:
        line.round = current_round
        for action in range(ACTIONS):
            line.owed[action] = np.random.random()


@kernel
def is_due(line: Record, action: int, chance: float) -> bool:
    """Whether to follow an action that is followed with this chance, which is below 1.

    This is systematic sampling: a branch with a chance of a quarter is followed on every fourth visit. Runouts come in
    the order of the hero's hand, so the branch meets each kind of them.
    """
    owed = line.owed[action] + chance
    line.owed[action] = owed - (owed >= 1)
    return bool(owed >= 1)


@kernel
def line_after(lines: Record, number: int, action: int, used: int) -> int:
    """Return the number of the line after an action. If that is new it is `used`, the count of the lines so far."""
    if number and not lines[number].after[action] and used < len(lines):
        lines[number].after[action] = used
    return int(lines[number].after[action])
