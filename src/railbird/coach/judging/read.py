"""The read lens: every action valued against how these opponents play, with the hero playing on soundly."""

from dataclasses import dataclass

import numpy as np

from railbird.coach.judging.options import priced_actions, sound_shares
from railbird.coach.judging.showdowns import Showdowns, seed_of
from railbird.coach.judging.verdict import Lens, Method, Value, runner_up
from railbird.engine.betting import CHECK, FOLD, Action
from railbird.engine.hand import Move, Situation, Spot
from railbird.engine.kernel import Floats
from railbird.engine.opponents.policy import Policy
from railbird.engine.playout import BUDGET, play_out, standard_error


@dataclass(frozen=True, slots=True)
class Rollouts:
    """Each action played on with every seat on its policy."""

    showdowns: Showdowns
    values: tuple[Value, ...]
    rounds: dict[Action, Floats]
    """For those that were played on, the result of each round in big blinds."""

    @property
    def method(self) -> Method:
        return Method.SIMULATED if any(value.noise_bb for value in self.values) else Method.WALKED

    def noise(self, first: Value, second: Value) -> float:
        """Two standard errors of the gap. Actions that were played on met the same cards."""
        if first.action in self.rounds and second.action in self.rounds:
            return 2 * float(standard_error(self.rounds[first.action] - self.rounds[second.action]))
        return 2 * float(np.hypot(first.noise_bb, second.noise_bb))


def read_lens(
    spot: Spot, taken: Action | None, policy: Policy, *, weights: Floats | None = None, budget: int = BUDGET
) -> Lens:
    """`weights` are each seat's range, where those are not the policy's own."""
    played = roll_out(spot, taken, policy, policy.weights(spot.situation) if weights is None else weights, budget)
    best = max(played.values, key=lambda value: (value.ev_bb, value.action == CHECK, value.action == taken))
    values = (
        value.model_copy(
            update={"error_bb": played.noise(value, runner_up(played.values, best) if value is best else best)}
        )
        for value in played.values
    )
    return played.showdowns.lens(played.method, tuple(values), best.action)


def roll_out(spot: Spot, taken: Action | None, policy: Policy, weights: Floats, budget: int = BUDGET) -> Rollouts:
    """`weights` is each seat's range at the spot, [seats, 1326]."""
    actions, showdowns = priced_actions(spot.situation, policy, taken), Showdowns(spot, weights)
    values = {FOLD: Value(action=FOLD, ev_bb=0)}
    rounds: dict[Action, Floats] = {}
    if showdowns.closing:
        values[showdowns.closing.action] = showdowns.closing
    if played := [action for action in actions if action not in values]:
        playout = play_out(spot, played, policy, seed_of(spot), budget, weights=weights)
        blind = spot.betting.setup.big_blind
        for index, action in enumerate(played):
            each = rounds[action] = playout.values[:, index] / blind
            values[action] = Value(
                action=action,
                ev_bb=each.mean(),
                noise_bb=float(standard_error(each)),
                folds=playout.folds[index],
                raises=playout.raises[index],
                raised_bb=playout.raised[index] / blind,
                called_equity=_called_equity(spot, action, policy, weights, showdowns),
            )
    shares = sound_shares(spot, actions)
    return Rollouts(showdowns, tuple(values[a].model_copy(update={"share": shares[a]}) for a in actions), rounds)


def _called_equity(spot: Spot, action: Action, policy: Policy, weights: Floats, showdowns: Showdowns) -> float | None:
    moves, board, after = spot.situation.moves, spot.situation.board, spot.betting.after(action)
    if not (action.aggressive and board and len(after.live) == 2 and after.actor is not None):
        return None
    move, weights = Move(spot.betting, action), np.maximum(weights, 1e-12).astype(np.float32)
    policy.narrow(weights, moves, move, board)
    # As in the playout, a solver seat answers by its style.
    answers = Policy(policy.styles).strategy(Situation((*moves, move), after, board), weights)
    calls = answers.get(after.check_or_call())
    return None if calls is None else showdowns.when_called(after.seat, calls)
