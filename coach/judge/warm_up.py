"""Small jobs that between them run every kernel, so that no player waits for one to compile."""

from collections.abc import Callable

from engine.bots.policy import Policy
from engine.equity.all_in import equity
from engine.equity.evaluator import strength
from engine.icm.model import icm
from engine.rollout.rollout import roll_out
from engine.rules.cards import parse_cards
from engine.rules.notation import read_hand
from engine.rules.ranges import Range
from engine.solver.postflop.realtime import warm_solver
from engine.solver.preflop.advice import warm_preflop
from engine.solver.street.live import warm_one_street

# The big blind faces an all-in, which leaves nothing to play on.
_SPOT = read_hand("no-limit bb=100 stacks=900,900 blinds=100,50 last=0 | AsKd ???? | | r900").spot()


def warm_equity() -> None:
    board = parse_cards("2c7d9hJsKs")
    strength(board)
    for ranges in ([Range.of(_SPOT.cards), Range.full()], [Range.full()] * 2, [Range.full()] * 3):
        equity(ranges, board, samples=100)


STEPS: dict[str, Callable[[], object]] = {
    "the hand evaluator": warm_equity,
    "the prize model": lambda: icm([2, 1], [2, 1]),
    "the opponents": lambda: Policy.baseline(2).strategy(_SPOT.situation),
    "the preflop solver": warm_preflop,
    "the judge": lambda: roll_out(_SPOT, [_SPOT.betting.check_or_call()], Policy.baseline(2), seed=0, budget=0),
    "the postflop solver": warm_solver,
    "the multiway solver": warm_one_street,
}


def warm_up() -> None:
    for step in STEPS.values():
        step()


if __name__ == "__main__":  # The second compiler of a first run starts from the far end.
    for step in reversed(STEPS.values()):
        step()
