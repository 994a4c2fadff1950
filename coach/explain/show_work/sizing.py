"""The page on sizing: the board, whose range it suits, what a bet is for, and what each size is worth."""

import numpy as np

from coach.api.wire import Line, Section
from coach.api.words import listed, percent, signed
from coach.explain import odds
from coach.explain.key_numbers import shape
from coach.explain.play_types import FOR_VALUE, PlayType
from coach.explain.reasons.their_hands import NUTS
from coach.explain.show_work.examined import Examined
from coach.explain.story import label
from coach.explain.sums import digits_for, risk
from coach.judge.ranges import fully_solved, own_range_after
from coach.judge.verdict import ActionEV
from engine.equity.all_in import equity
from engine.equity.hand_strength import percentiles
from engine.equity.texture import Texture
from engine.jit.kernel import Floats
from engine.rules.betting import Kind
from engine.rules.cards import Cards
from engine.rules.ranges import Range

_EDGE = 0.03  # A range advantage is equity this far above a half.
_NUT_EDGE = 1.5  # A nut advantage is holding the nuts this many times as often.
_POLAR = 0.2  # The largest share of medium hands in a polarised range.
_BLOCK = 0.36  # The largest blocking bet, as a share of the pot.
_SUITS = ("rainbow", "two-tone", "three of a suit", "four of a suit", "five of a suit")


def sizing_page(at: Examined) -> list[Section]:
    judged = at.judged
    sections = [_board(at)] if at.board else []
    if not (bets := [value for value in judged.evaluation.values if value.action.aggressive]):
        return [*sections, Section(lines=[Line(text="There is no bet or raise to size here.")])]
    bet = next((value for value in judged.compared if value in bets), max(bets, key=lambda value: value.ev_bb))
    return [*sections, _sizes(at, bets), *([_purpose(at, bet)] if at.board else [])]


def texture_line(board: Cards) -> Line:
    texture = Texture.of(board)
    traits = ["paired"] if texture.paired else []
    if len(board) < 5 or texture.suited > 2:
        traits.append(_SUITS[texture.suited - 1])
    if texture.straights:
        traits.append("a straight is possible")
    if len(board) == 5:
        return Line(label="Texture", text=", ".join(traits) or "unpaired, with no straight or flush possible")
    return Line(label="Texture", text=f"{'wet' if texture.wet else 'dry'}: {', '.join(traits)}")


def _board(at: Examined) -> Section:
    ours, theirs = (at.ranges[seat] / at.ranges[seat].sum() for seat in (at.judged.spot.seat, at.villain))
    share = round(equity([Range(ours), Range(theirs)], at.board).shares[0], 2)
    nuts = [round(float(each @ (percentiles(at.board) > NUTS)), 2) for each in (ours, theirs)]
    leads = "yours" if share >= 0.5 + _EDGE else "theirs" if share <= 0.5 - _EDGE else "even"
    lopsided = max(nuts) >= max(_NUT_EDGE * min(nuts), min(nuts) + 0.02)
    holds = "even" if not lopsided else "yours" if nuts[0] > nuts[1] else "theirs"
    lines = [
        texture_line(at.board),
        Line(label="Range advantage", text=f"{leads}: your range has {percent(share)} equity against {at.name}'s"),
        Line(
            label="Nut advantage",
            text=f"{holds}: the very best hands are {percent(nuts[0])} of your range and {percent(nuts[1])} of theirs",
        ),
        Line(text="The range advantage lets a player bet often, and the nut advantage lets them bet big.", quiet=True),
    ]
    return Section(heading="The board", lines=lines)


def _sizes(at: Examined, bets: list[ActionEV]) -> Section:
    judged, betting, lines = at.judged, at.judged.betting, []
    for value in bets:
        raised_by = min(value.action.to, betting.most_matched(betting.seat)) - betting.current_bet
        parts = [f"{percent(raised_by / (betting.pot + betting.to_call))} of the pot"] if at.board else []
        parts += [f"they fold {percent(value.folds)}"] if value.folds is not None else []
        marks = ["you"] if value is judged.verdict.chosen else []
        if value is judged.evaluation.best:
            marks.append("best")
        name = label(value.action, betting) + (f" ({', '.join(marks)})" if marks else "")
        lines.append(Line(label=name, text=" · ".join([f"{signed(value.ev_bb, digits_for(betting))} bb", *parts])))
    spread = max(value.ev_bb for value in bets) - min(value.ev_bb for value in bets)
    if len(bets) > 1 and spread <= max(value.error_bb for value in bets):
        lines.append(Line(text="The sizes are too close to tell apart."))
    if (best := judged.evaluation.best) and not best.action.aggressive and not any(value.in_mix for value in bets):
        lines.append(Line(text=f"The best play here is none of these. It is: {label(best.action, betting).lower()}."))
    return Section(heading="What each size is worth", lines=lines)


def _purpose(at: Examined, bet: ActionEV) -> Section:
    """The section on one bet: what it is for, the range that it represents, and whether it commits the stack."""
    judged, betting = at.judged, at.judged.betting
    lines = [Line(label="For", text=listed(_aims(at, bet)))]
    if betting.after(bet.action).actor is not None and (bet.in_mix or bet is judged.evaluation.best):
        own = own_range_after(
            judged.spot, bet.action, at.policy, at.cache, full=fully_solved(judged.spot, judged.verdict, at.cache)
        )
        lines.append(_shape(own, at))
    blind, put = betting.setup.big_blind, risk(bet.action, betting)
    most = min(betting.all_in, betting.most_matched(betting.seat)) - betting.bets[betting.seat]
    if (left := most / blind - put) >= 0.01 and at.can_commit:
        pot = (betting.pot - betting.to_call) / blind + 2 * put
        committed = odds.commitment(left, pot)
        said = " That is so little that this size commits your stack." if committed.value <= 0.25 else ""
        lines += [committed.line(name="Then committed at"), Line(text=committed.meaning + said, quiet=True)]
    return Section(heading=label(bet.action, betting), lines=lines)


def _aims(at: Examined, bet: ActionEV) -> list[str]:
    judged, betting, play_type = at.judged, at.judged.betting, at.judged.play_type(bet)
    called = f" ({percent(bet.called_equity)} equity when called)" if bet.called_equity is not None else ""
    aims = [f"value{called}"] if play_type in FOR_VALUE else []
    if play_type is PlayType.SEMI_BLUFF:
        aims.append(f"a semi-bluff{called}")
    if play_type is PlayType.PURE_BLUFF:
        aims.append("a bluff")
    vulnerable = len(at.board) < 5 and judged.evaluation.equity < 0.8 and (bet.folds or 0) >= 0.1
    if vulnerable and play_type in (*FOR_VALUE, PlayType.MARGINAL):
        aims.append("protection, since it folds out hands that could catch up")
    small = bet.action.kind is Kind.BET and bet.action.to <= _BLOCK * betting.pot
    thin = play_type in (PlayType.VALUE_BET, PlayType.MARGINAL) and judged.evaluation.equity < 0.75
    if small and thin and not judged.in_position and len(at.board) > 3:
        aims.append("a block, which sets your own price for a showdown")
    return aims or [f"no clear aim: it is too weak for value{called}, and has too much to be a bluff"]


def _shape(weights: Floats, at: Examined) -> Line:
    """Says whether a betting range is merged or polarised.

    A hand counts as strong or weak here by how much of the opponent's range it beats.
    """
    ranks = percentiles(at.board, at.ranges[at.villain])
    strong, weak = (float(np.average(each, weights=weights)) for each in (ranks > 2 / 3, ranks < 0.4))
    kind = "merged" if 1 - strong - weak > _POLAR else "polarised" if min(strong, weak) >= 0.1 else "one-sided"
    return Line(label="It stands for", text=f"a {kind} range: {shape(strong, weak)}")
