"""The reasons that hold on any street: about sizes, position and prizes. Where several hold, the first is given."""

from coach.explain.reasons.facts import Facts
from coach.explain.reasons.reason import BET, CALL, CHECK, FOLD, Reason
from coach.explain.sums import price
from engine.rules.sizes import SHORT_STACK_BB


def _larger(facts: Facts) -> bool:
    """Whether the right size is the larger of the two."""
    return facts.right.action.to > facts.other.action.to


def _too_deep(facts: Facts) -> bool:
    """Before the flop, short stacks may shove, and a hand that should fold is first of all too weak."""
    shove = facts.other
    if not facts.board and (facts.right.action.kind in FOLD or facts.stack_bb < SHORT_STACK_BB):
        return False
    return facts.all_in(shove) and facts.pots_risked(shove) >= 4 and (shove.folds or 0) >= 0.6


OVERRIDING = (
    Reason(
        key="free_fold",
        favours=CHECK | BET,
        over=FOLD,
        when=lambda f: not f.betting.to_call,
        short="Checking is free.",
        plain="Checking is free, so never fold with nothing to call.",
        standard="Checking is free, so never fold with nothing to call.",
        expert="Checking is free, so never fold with nothing to call.",
        next_time="When nobody has bet, check if you don't want to.",
    ),
    Reason(
        key="too_deep_to_shove",
        favours=FOLD | CHECK | CALL | BET,
        over=BET,
        when=_too_deep,
        short="All-in risks too much for this pot.",
        plain="All-in risks {pots_risked} times the pot. You usually win just that small pot, and only very good "
        "hands call.",
        standard="The stacks are too deep to shove: you risk {pots_risked} times the pot, and only their best hands "
        "call.",
        expert="Too deep to jam: {pots_risked} pots at risk, and only the top of their range calls.",
        next_time="Compare your stack with the pot before you go all-in.",
    ),
    Reason(
        key="prizes_at_risk",
        favours=FOLD,
        over=CALL,
        when=lambda f: not f.unraised and price(f.betting).value + 0.01 <= f.equity < f.price,
        short="The chips aren't worth risking the prizes.",
        plain="This call would be fine for chips alone, but losing costs you more in prizes than winning adds.",
        standard="You have the price in chips, but not in prizes: chips lost are worth more than chips won.",
        expert="A call by chip odds, and a fold once the risk premium is added.",
        next_time="Near the prizes, ask for a better hand before you risk your stack.",
    ),
)

SIZES = (
    Reason(
        key="too_big_for_value",
        favours=BET,
        over=BET,
        when=lambda f: not _larger(f) and f.for_value and f.extra_folds >= 0.05,
        short="That size scares off worse hands.",
        plain="You want worse hands to stay in. They fold to the larger {bet} {other_folds}, and to the smaller "
        "{folds}.",
        standard="The larger {bet} drives out hands that you beat: they fold {other_folds}, against {folds} to the "
        "smaller.",
        expert="Too big for value: folds {other_folds}, against {folds}.",
        next_time="With a good hand, pick the size that worse hands can still call.",
    ),
    Reason(
        key="too_small_for_value",
        favours=BET,
        over=BET,
        when=lambda f: _larger(f) and f.for_value and f.folds <= 0.8,
        short="A hand this good can charge more.",
        plain="Your hand is ahead even of those that would pay a larger {bet}, so the small one leaves chips behind.",
        standard="You are ahead even of the hands that call a larger {bet}, so the small one misses value.",
        expert="Size up: you are still ahead of the range that calls.",
        next_time="The better your hand, the more you should ask them to pay.",
    ),
    Reason(
        key="too_small_to_fold_them",
        favours=BET,
        over=BET,
        when=lambda f: _larger(f) and not f.for_value and f.extra_folds >= 0.05,
        short="That size is too easy to call.",
        plain="A small {bet} is easy to call: they fold {other_folds}. To the larger one they fold {folds}.",
        standard="The small {bet} prices them in: they fold {other_folds}, against {folds} to the larger.",
        expert="Too little fold equity: folds {other_folds}, against {folds}.",
        next_time="When you want a fold, pick a size that is hard to call.",
    ),
    Reason(
        key="risks_more_than_needed",
        favours=BET,
        over=BET,
        when=lambda f: not _larger(f) and not f.for_value and f.folds >= 0.08,
        short="Fewer chips would do the same job.",
        plain="The smaller {bet} already wins at once {folds}, and loses less when they have a good hand.",
        standard="The smaller {bet} already folds out their weak hands, {folds}, and loses less to the strong ones.",
        expert="The small size gets folds {folds}, and the extra folds don't pay for the extra risk.",
        next_time="Risk no more than it takes to make their weak hands fold.",
    ),
    Reason(
        key="nut_advantage",
        favours=BET,
        over=BET | CHECK,
        when=lambda f: f.board and _larger(f) and f.pots_risked(f.right) >= 0.6 and f.their.nut_ratio >= 2.5,
        short="You more often have the best hands.",
        plain="The way that this hand has gone, you hold the very best hands more often than they do, so you can bet "
        "big.",
        standard="You have the nut advantage: the very best hands are more often yours, which lets you bet big.",
        expert="Your nut advantage supports the large size.",
        next_time="Bet big on boards where you can have the best hands and they seldom do.",
        supporting=True,
    ),
)

POSITION = (
    Reason(
        key="out_of_position",
        favours=FOLD,
        over=CALL,
        when=lambda f: not f.unraised and not f.acts_last and not f.river and 0.05 <= f.realised <= 0.8,
        short="Acting first, this hand is hard to play.",
        plain="You must act first in every later round, so you will often be pushed out before you see who wins.",
        standard="Out of position, later bets often push you out: you realise only {realised} of your equity.",
        expert="Out of position it realises only {realised} of its equity.",
        next_time="When you will act first, ask for a better hand than the price alone suggests.",
        supporting=True,
    ),
    Reason(
        key="pushed_out_later",
        favours=FOLD,
        over=CALL,
        when=lambda f: not f.unraised and f.equity >= f.price and 0.05 <= f.realised <= 0.9,
        short="Later bets would often push this hand out.",
        plain="The price looks right, but later bets will often push you out before you see who wins.",
        standard="The price looks right, but later bets often push you out: you realise only {realised} of your "
        "equity.",
        expert="It has the raw equity, but realises only {realised} of it.",
        next_time="Before you call, ask whether your hand could stand another bet.",
        supporting=True,
    ),
    Reason(
        key="in_position",
        favours=CALL,
        over=FOLD,
        when=lambda f: not f.unraised and f.acts_last and not f.river and f.realised >= 0.9,
        short="Acting last makes this hand easier to play.",
        plain="You act after them in every later round, so you see what they do before you put more in.",
        standard="You are in position, which lets you realise your equity: you see what they do before you act.",
        expert="In position it realises its equity well.",
        next_time="Call more often when you will act last.",
        supporting=True,
    ),
)
