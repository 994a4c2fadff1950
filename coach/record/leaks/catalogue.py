"""The catalogue of leaks, a row each: the spots in which it could show, and the actions that show it."""

from collections.abc import Callable
from dataclasses import dataclass

from coach.judge.verdict import Grade, Tendency, Verdict
from coach.record.leaks.evidence import CONFIRMS, Evidence, Threshold
from coach.record.leaks.hand_kinds import SMALL_PAIRS, SPECULATIVE, among, has_one_pair
from engine.equity.made_hands import draws
from engine.rules.betting import Action, Betting, Kind, Street
from engine.rules.games import Game, on_the_bubble
from engine.rules.hand import Spot
from engine.rules.sizes import PUSH_OR_FOLD_BB, raises_or_folds

_FOLD, _CHECK, _CALL = frozenset([Kind.FOLD]), frozenset([Kind.CHECK]), frozenset([Kind.CALL])
_BETS = frozenset([Kind.BET, Kind.RAISE])
_AHEAD, _BEHIND = 0.6, 0.4  # Equities from which a bet is for value, and up to which it is a bluff.
_DEEP_BB = 50
_TEMPTS = 0.35  # Hardly anyone calls a raise with less equity, so folding such a hand proves nothing.


@dataclass(frozen=True, slots=True)
class _Decision:
    """The facts about a graded decision that a leak's row can test."""

    street: Street
    position: str
    raises: int
    """How many bets and raises there have been on this street."""
    entering: bool
    """Whether it is the hero's first action before the flop."""
    first_in: bool
    facing: bool
    """Whether there is a bet to call."""
    best: Kind
    """The kind of the best action."""
    equity: float
    small_pair: bool
    speculative: bool
    """Whether it is a small pair or suited hand, with stacks deep enough to pay it when it hits."""
    one_pair: bool
    drawing: bool
    last_to_act: bool
    short: bool
    """Whether it is push or fold."""
    bubble: bool
    best_commits: bool
    """Whether the best action leaves half the stack or more in the pot."""
    commits: bool
    """Whether the action taken does."""
    tendency: Tendency | None
    """The opponent's tendency, if the player knows their type and it changes the right play."""
    exploit_is_to_bet: bool
    """Whether the best play against this opponent is a bet or raise."""


@dataclass(frozen=True, slots=True)
class Leak:
    name: str
    advice: str
    actions: frozenset[Kind]
    """The kinds of action that show it."""
    where: Callable[[_Decision], bool]
    """Whether a decision is a chance for it to show."""
    habit: float
    """The share of its chances from which it is a habit, and no longer the odd slip of a competent player.

    It is set well above the rate of the flawless player in `lab calibrate`.
    """
    confirms: float = CONFIRMS
    """How much evidence confirms it.

    It is less for a leak whose chances come only once in a thousand hands. It is more for one that has a chance in
    most hands and a habit rate near a competent player's own, since that player would often have a bad run.
    """
    only: Callable[[_Decision], bool] | None = None
    """A further test that the action must pass, where its kind isn't enough."""
    even_if_good: bool = False
    """Whether it shows in any play out of the solver's mix, because each one is usually too cheap to be marked."""
    exploit: bool = False
    """Whether it is a failure to adjust to an opponent. That may be sound play, and never lowers a rating."""
    game: Game | None = None
    """The only game in which it can show, or None for all."""

    def evidence(self) -> Evidence:
        return Evidence(Threshold(self.habit, self.confirms))


LEAKS = {
    "bluffing_callers": Leak(
        "Bluffing players who don't fold",
        "A bluff needs someone who can fold. Against a caller, bet only your good hands.",
        _BETS,
        lambda at: at.tendency is Tendency.CALLS_TOO_MUCH and not at.exploit_is_to_bet,
        habit=0.25,
        exploit=True,
    ),
    "paying_honest_bets": Leak(
        "Paying off players who don't bluff",
        "When a player who hardly bluffs bets, believe them.",
        _CALL | _BETS,
        lambda at: at.tendency is Tendency.RARELY_BLUFFS,
        habit=0.25,
        exploit=True,
    ),
    "tight_shoves": Leak(
        "Shoving too seldom",
        "With 12 big blinds or less, the blinds are worth too much to wait. The push-or-fold chart has the hands.",
        _FOLD,
        lambda at: at.short and at.best in _BETS,
        habit=0.35,
        game=Game.TOURNAMENT,
    ),
    "wide_bubble_calls": Leak(
        "Calling too wide on the bubble",
        "Going out now costs more than doubling up gains, so a call needs far more than the pot odds.",
        _CALL | _BETS,
        lambda at: at.bubble and not at.street and at.raises > 0 and at.best is Kind.FOLD and at.equity >= _TEMPTS,
        habit=0.22,
        game=Game.TOURNAMENT,
    ),
    "cold_calls": Leak(
        "Cold-calling raises",
        "With no blind posted, re-raise or fold. Just calling lets the blinds in cheaply.",
        _CALL,
        lambda at: at.entering and at.raises == 1 and at.position not in ("SB", "BB") and at.best is not Kind.CALL,
        habit=0.05,
        even_if_good=True,
        game=Game.LIMIT,
    ),
    "capping": Leak(
        "Re-raising without the hand",
        "A raise in fixed-limit is seldom a bluff, and nobody folds to one more bet. Re-raise only what beats it.",
        _BETS,
        lambda at: bool(at.street) and at.raises > 1 and at.best not in _BETS,
        habit=0.06,
        game=Game.LIMIT,
    ),
    "free_cards": Leak(
        "Passing up the free-card raise",
        "Last to act with a good draw, raise the flop. They often check the turn, where the bets double.",
        _CALL,
        lambda at: at.street is Street.FLOP and at.drawing and at.last_to_act and at.facing and at.best in _BETS,
        habit=0.25,
        even_if_good=True,
        game=Game.LIMIT,
    ),
    "flat_calls": Leak(
        "Just calling when ahead",
        "You can't win a stack later, so every bet that you leave out is gone. Raise while you lead.",
        _CALL,
        lambda at: bool(at.street) and at.facing and at.best in _BETS and at.equity >= _AHEAD,
        habit=0.6,
        even_if_good=True,
        game=Game.LIMIT,
    ),
    "dropped_draws": Leak(
        "Dropping draws that have the price",
        "One bet into a pot of six needs only a few outs. Count them before you fold.",
        _FOLD,
        lambda at: at.drawing and at.facing and at.best is not Kind.FOLD,
        habit=0.35,
        game=Game.LIMIT,
    ),
    "river_folds": Leak(
        "Folding the river for one bet",
        "A wrong call loses one bet, and a wrong fold the whole pot. If you beat a bluff, call.",
        _FOLD,
        lambda at: at.street is Street.RIVER and at.facing and at.raises == 1 and at.best is not Kind.FOLD,
        habit=0.3,
        game=Game.LIMIT,
    ),
    "open_limping": Leak(
        "Open-limping",
        "When nobody has come in yet, raise or fold. Just calling loses little each time, but it adds up.",
        _CALL,
        lambda at: at.first_in and at.best is not Kind.CALL,
        habit=0.06,
    ),
    "set_mining": Leak(
        "Calling re-raises with small pairs",
        "You flop three of a kind one time in eight, and against a re-raise that costs too much.",
        _CALL,
        lambda at: not at.street and at.raises > 1 and at.small_pair and at.best is Kind.FOLD,
        habit=0.25,
        confirms=2,
        even_if_good=True,
        game=Game.CASH,
    ),
    "too_many_pots": Leak(
        "Entering too many pots",
        "Fold more before the flop, most of all against a raise.",
        _CALL | _BETS,
        lambda at: at.entering and at.best is Kind.FOLD,
        habit=0.14,
        confirms=6,
    ),
    "surrendered_big_blind": Leak(
        "Giving up the big blind",
        "You have a chip in already, so the price is good. Defend more hands.",
        _FOLD,
        lambda at: at.entering and at.position == "BB" and at.raises == 1 and at.best is not Kind.FOLD,
        habit=0.35,
    ),
    "speculative_folds": Leak(
        "Folding small pairs and suited hands",
        "With deep stacks they win a big pot when they hit. The charts show where to play them.",
        _FOLD,
        lambda at: at.entering and at.speculative and at.best is not Kind.FOLD,
        habit=0.35,
        game=Game.CASH,
    ),
    "too_tight": Leak(
        "Folding too much before the flop",
        "These hands make money from that seat. The charts show which.",
        _FOLD,
        lambda at: not at.street and at.best is not Kind.FOLD,
        habit=0.15,
    ),
    "sticky_preflop": Leak(
        "Going too far against re-raises",
        "A re-raise is a strong range. Let the weaker part of yours go.",
        _CALL | _BETS,
        lambda at: not at.street and not at.entering and at.best is Kind.FOLD,
        habit=0.35,
    ),
    "one_pair_stacks": Leak(
        "Putting a whole stack in with one pair",
        "When all the chips go in, one pair is seldom ahead. Keep the pot small, or let it go.",
        _CALL | _BETS,
        lambda at: at.one_pair and at.facing and not at.best_commits,
        habit=0.05,
        only=lambda at: at.commits,
        game=Game.CASH,
    ),
    "flop_folds": Leak(
        "Giving up to flop bets",
        "Most flop bets are made with little. Go on with a pair or a draw.",
        _FOLD,
        lambda at: at.street is Street.FLOP and at.facing and at.best is not Kind.FOLD,
        habit=0.45,
    ),
    "late_folds": Leak(
        "Folding too much on the turn and river",
        "Compare the price with your equity before you let go.",
        _FOLD,
        lambda at: at.street >= Street.TURN and at.facing and at.best is not Kind.FOLD,
        habit=0.55,
    ),
    "chasing": Leak(
        "Calling without the price",
        "Count what you can win and how often, before you call.",
        _CALL,
        lambda at: at.street in (Street.FLOP, Street.TURN) and at.best is Kind.FOLD,
        habit=0.4,
    ),
    "paying_off": Leak(
        "Paying off the river",
        "Ask which worse hands bet this way. If few do, fold.",
        _CALL,
        lambda at: at.street is Street.RIVER and at.best is Kind.FOLD,
        habit=0.35,
    ),
    "river_checks": Leak(
        "Checking good hands on the river",
        "It is your last chance to be paid. If worse hands would call, bet.",
        _CHECK,
        lambda at: at.street is Street.RIVER and not at.facing and at.best in _BETS and at.equity >= _AHEAD,
        habit=0.45,
    ),
    "missed_value": Leak(
        "Leaving value unbet",
        "When worse hands would call, bet.",
        _CHECK | _CALL,
        lambda at: bool(at.street) and at.best in _BETS and at.equity >= _AHEAD,
        habit=0.2,
    ),
    "too_passive": Leak(
        "Checking or calling where a raise wins more",
        "A bet can win at once, and a call never can.",
        _CHECK | _CALL,
        lambda at: at.best in _BETS,
        habit=0.25,
    ),
    "bad_bluffs": Leak(
        "Bluffs that don't get enough folds",
        "Bluff with outs or blockers, against ranges that can fold.",
        _BETS,
        lambda at: bool(at.street) and at.best not in _BETS and at.equity < _BEHIND,
        habit=0.15,
    ),
    "overplaying": Leak(
        "Overplaying medium hands",
        "If only better hands go on, check or call instead.",
        _BETS,
        lambda at: at.best not in _BETS,
        habit=0.2,
    ),
    "sizing": Leak(
        "Poor sizing",
        "The action was right. See what each size was worth under All options.",
        _BETS,
        lambda at: at.best in _BETS,
        habit=0.1,
    ),
    "missed_exploits": Leak(
        "Not adjusting to the opponent",
        "Bluff those who fold too much, bet thinner against callers, and call down those who bet too much.",
        frozenset(Kind),
        lambda at: at.tendency is not None and (at.exploit_is_to_bet or at.tendency is Tendency.BETS_TOO_MUCH),
        habit=0.5,
        exploit=True,
    ),
}
"""Every leak, by the key that is stored. A mistake belongs to the first leak that fits it."""


def leaks_of(game: Game) -> dict[str, Leak]:
    return {key: leak for key, leak in LEAKS.items() if leak.game in (None, game)}


def leaks_at(spot: Spot, verdict: Verdict) -> tuple[list[str], str | None]:
    """The keys of the leaks that could have shown in a graded decision, and of the one that did.

    Most leaks show only in an inaccuracy or worse.
    """
    if not (verdict.grade and verdict.taken and verdict.best):
        return [], None
    decision, claimed, chances = _decision(spot, verdict, verdict.taken, verdict.best.action), set[Kind](), []
    for key, leak in leaks_of(Game.of(spot.betting.setup)).items():
        # If earlier leaks would take all of this one's actions, it could not have shown, so this is no chance for it.
        if leak.where(decision) and (leak.exploit or not leak.actions <= claimed):
            chances.append(key)
            claimed |= set() if leak.only else leak.actions
    # Sound play that only fails to exploit a known type is no other leak.
    unsound = verdict.grade is not Grade.BEST and not _is_standard(verdict)
    for key in chances:
        leak = LEAKS[key]
        slipped = (
            verdict.marked or verdict.missed_bb > 0
            if leak.exploit
            else unsound and (verdict.marked or leak.even_if_good)
        )
        if slipped and verdict.taken.kind in leak.actions and (not leak.only or leak.only(decision)):
            return chances, key
    return chances, None


def _is_standard(verdict: Verdict) -> bool:
    """Whether the solver makes this play, whichever model graded it."""
    return bool(verdict.gto and (value := verdict.gto.value(verdict.taken)) and verdict.gto.is_standard(value))


def _decision(spot: Spot, verdict: Verdict, taken: Action, best: Action) -> _Decision:
    betting, setup = spot.betting, spot.betting.setup
    moves = [move for move in spot.situation.moves if move.before.street is betting.street]
    entering = not betting.street and all(move.seat != spot.seat for move in moves)
    deep = min(betting.all_in, betting.most_matched(spot.seat)) >= _DEEP_BB * setup.big_blind
    raises = sum(move.action.aggressive for move in moves)
    return _Decision(
        street=betting.street,
        position=setup.positions[spot.seat],
        raises=raises,
        entering=entering,
        first_in=entering and all(move.action.kind is Kind.FOLD for move in moves),
        facing=bool(betting.to_call),
        best=best.kind,
        equity=verdict.evaluation.equity,
        small_pair=among(spot.cards, SMALL_PAIRS),
        speculative=deep and among(spot.cards, SPECULATIVE),
        one_pair=has_one_pair(spot),
        drawing=bool(betting.street and draws(spot.cards, spot.situation.board)),
        last_to_act=spot.seat == max(betting.live),
        short=not betting.street and raises_or_folds(betting, raises, PUSH_OR_FOLD_BB),
        bubble=on_the_bubble(setup),
        best_commits=_commits(best, betting),
        commits=_commits(taken, betting),
        tendency=verdict.exploit.tendency if verdict.exploit else None,
        exploit_is_to_bet=bool(
            verdict.exploitative and verdict.exploitative.advice and verdict.exploitative.advice.aggressive
        ),
    )


def _commits(action: Action, betting: Betting) -> bool:
    earlier = betting.committed[betting.seat] - betting.bets[betting.seat]
    stack = earlier + min(betting.all_in, betting.most_matched(betting.seat))
    return action.to > 0 and 2 * (earlier + action.to) >= stack
