"""Says where a pool's best play parts from the solver's, and why, with counts from the pool's real hands."""

from collections.abc import Iterator

from coach.api.wire import Line
from coach.api.words import percent, sentence
from coach.explain.opponents import model_name, pool_behind
from coach.explain.story import better_play
from coach.explain.sums import gap_shown
from coach.hud.evidence import evidence, kind_of_bet
from coach.judge.verdict import ActionEV, Evaluation, Verdict
from engine.bots.pools import POOLS
from engine.rules.betting import Kind
from engine.rules.hand import Move, Spot

_DIFFERENT = 0.04  # Two equities or frequencies that are closer than this explain nothing.
_FEWEST = 10  # A count of fewer cases than this is not quoted.
_BOLDNESS = {Kind.FOLD: 0, Kind.CHECK: 1, Kind.CALL: 1, Kind.BET: 2, Kind.RAISE: 2}


def pool_lines(spot: Spot, verdict: Verdict) -> list[Line]:
    """The tip, if there is one, and the reason wherever the pool and the solver differ."""
    pool, people, solver = pool_behind(verdict), verdict.exploitative, verdict.gto
    if not (pool and people and people.best and solver and solver.best):
        return []
    chosen, best = people.value(verdict.taken), people.best
    if verdict.tip and chosen:
        gain = f"{better_play(best.action, chosen.action)} is better by {gap_shown(best, chosen, spot.betting)} bb"
        why = next(_differences(spot, pool, people, solver, best, chosen), "") if pool in POOLS else ""
        return [Line(label="Tip", text=f"Against {model_name(pool)}, {gain}. {why}".strip())]
    missed = chosen and verdict.marked and people.is_standard(chosen)  # As in a drill, where the pool is named.
    standard = chosen if missed else people.value(solver.best.action)
    if not standard or (people.is_standard(best) and not missed) or standard.action.kind is best.action.kind:
        return []
    return [Line(text=why) for why in [next(_differences(spot, pool, people, solver, best, standard), "")] if why]


def _differences(
    spot: Spot, pool: str, people: Evaluation, solver: Evaluation, better: ActionEV, worse: ActionEV
) -> Iterator[str]:
    """Each way in which the pool differs from the solver that would favour the better play, most telling first."""
    bolder = _BOLDNESS[better.action.kind] > _BOLDNESS[worse.action.kind]
    if better.action.kind is worse.action.kind:
        bolder = better.action.to > worse.action.to
    they, more_equity = sentence(model_name(pool)), people.equity - solver.equity
    by_range = abs(more_equity) >= _DIFFERENT and (more_equity > 0) == bolder
    hands = (
        f"{they} hold {'weaker' if bolder else 'stronger'} hands here than a solver does:"
        f" you win {percent(people.equity)}, not {percent(solver.equity)}."
    )
    if by_range and spot.betting.to_call:
        yield f"{hands} {_their_bets(spot, pool)}".strip()
    bet, check = (better, worse) if bolder else (worse, better)
    if bet.folds is not None and (solved := solver.value(bet.action)) and solved.folds is not None:
        more_folds = bet.folds - solved.folds
        # A bluff gains from folds, and a value bet from calls.
        if abs(more_folds) >= _DIFFERENT and ((more_folds > 0) == (people.equity < 0.5)) == bolder:
            kind = kind_of_bet(Move(spot.betting, bet.action), spot.situation.raises)
            times, out_of = evidence(pool, "folded", kind)
            counted = f" In all, they folded to {times:,} of {out_of:,} {kind}s." if out_of >= _FEWEST else ""
            yield (
                f"{they} fold {'more' if more_folds > 0 else 'less'} than a solver does to this {bet.action.kind}:"
                f" {percent(bet.folds)}, not {percent(solved.folds)}.{counted}"
            )
    if by_range:
        yield hands
    if check.action.kind is Kind.CHECK and check.raises is not None and (solved := solver.value(check.action)):
        more_bets = check.raises - (solved.raises or 0)
        if abs(more_bets) >= _DIFFERENT and people.equity >= 0.5 and (more_bets < 0) == bolder:
            yield (
                f"{they} bet {'more' if more_bets > 0 else 'less'} often than a solver does when you check:"
                f" {percent(check.raises)}, not {percent(solved.raises or 0)}."
            )


def _their_bets(spot: Spot, pool: str) -> str:
    """What the pool's real hands say of the kind of bet that the hero faces."""
    raises = spot.situation.raises
    if not raises:
        return ""
    kind = kind_of_bet(next(move for move in reversed(spot.situation.moves) if move.action.aggressive), raises - 1)
    times, out_of = evidence(pool, "bluffs" if spot.betting.street else "made", kind)
    if out_of < _FEWEST:
        return ""
    if spot.betting.street:
        return (
            f"Of {out_of:,} {kind}s that they showed down, {times:,} {'was a bluff' if times == 1 else 'were bluffs'}."
        )
    return f"They {kind} on {percent(times / out_of)} of their chances: {times:,} of {out_of:,}."
