"""A verdict in a line or two, to sit beside the buttons. `explain` has the rest."""

from coach.api.wire import Line, Section
from coach.api.words import number
from coach.explain.costs import cost_includes_error, marked_only_as_off_book, shows_a_cost
from coach.explain.explain import EXPLANATION, TONES, next_time
from coach.explain.for_claude import facts_of
from coach.explain.judged import Judged, ReadingLevel
from coach.explain.money import Money
from coach.explain.opponents import model_name, solvers_play
from coach.explain.pools import pool_lines
from coach.explain.reasons.catalogue import reasons_for
from coach.explain.remarks import poker_reasons
from coach.explain.story import better_play, label, uncapitalised
from coach.explain.sums import digits_for, gap_shown
from coach.judge.verdict import Grade, Verdict
from engine.rules.hand import Spot

_MARKS = {Grade.INACCURACY: "an inaccuracy", Grade.MISTAKE: "a mistake", Grade.BLUNDER: "a blunder"}


def brief(spot: Spot, verdict: Verdict, level: ReadingLevel) -> Section:
    """A right play gets a tick, and a marked one its cost and the deciding reason, in at most 25 words."""
    judged = Judged(spot, verdict, level)
    said = [reason.short for reason in reasons_for(judged)[:1]] if verdict.marked else []
    if not said and verdict.tip and verdict.taken and verdict.exploitative and verdict.exploitative.advice:
        said = [
            f"Against {model_name(verdict.tip)}, {better_play(verdict.exploitative.advice, verdict.taken)} is better."
        ]
    return _section(judged, [Line(text=text) for text in said], None)


def answer(spot: Spot, verdict: Verdict, level: ReadingLevel, money: Money) -> Section:
    """What leads a review: the brief verdict in the player's own money, with the reasons in full and no sums."""
    judged = Judged(spot, verdict, level)
    reasons = reasons_for(judged)
    said = " ".join(poker_reasons(judged, reasons))
    lines = [Line(text=said), *next_time(judged, reasons)] if said else []
    if differences := pool_lines(spot, verdict):
        lines += solvers_play(verdict, spot.betting) + differences
    for_claude = {"draft": EXPLANATION if said else None, "facts": facts_of(judged, reasons, money)}
    return _section(judged, lines, money).model_copy(update=for_claude)


def supposed(spot: Spot, verdict: Verdict, level: ReadingLevel, money: Money | None) -> str:
    """How a play that is only supposed would be graded, as in "would be a mistake: calling is better by 2 bb"."""
    judged, best, chosen = Judged(spot, verdict, level), verdict.best, verdict.chosen
    assert best and chosen and verdict.grade
    if not verdict.marked:
        return "would be right" if verdict.grade is Grade.BEST and not judged.equally_right else "would be fine"
    lead, better = f"would be {_mark(judged)}", better_play(best.action, chosen.action)
    if marked_only_as_off_book(verdict, spot.betting) or not shows_a_cost(verdict, spot.betting):
        return f"{lead}: {better} is the {'standard' if verdict.against_solver else 'better'} play"
    return f"{lead}: {better} is better by {_amount(gap_shown(best, chosen, spot.betting), judged, money)}"


def _section(judged: Judged, lines: list[Line], money: Money | None) -> Section:
    verdict = judged.verdict
    if verdict.best is None:
        return Section(heading="Not graded", lines=[Line(text=verdict.reason)] if verdict.reason else [])
    if verdict.chosen is None or verdict.grade is None:
        heading = f"The best play here: {uncapitalised(label(verdict.best.action, judged.betting, money))}"
    else:
        heading = _marked(judged, money) if verdict.marked else _ticked(judged)
    return Section(heading=heading, tone=TONES[verdict.grade], lines=lines)


def _ticked(judged: Judged) -> str:
    verdict, best, chosen = judged.verdict, judged.verdict.best, judged.verdict.chosen
    assert best and chosen
    if verdict.grade is Grade.BEST:
        return f"✓ {_your_play(judged)} was {'fine, in a close decision' if judged.equally_right else 'right'}"
    if verdict.is_standard_but_tipped:
        return f"✓ {_your_play(judged)} was standard"
    if chosen is best:
        return f"✓ {_your_play(judged)} was fine"
    usual = "the standard play" if verdict.against_solver else "the best play"
    return f"✓ {_your_play(judged)} was fine, though {better_play(best.action, chosen.action)} is {usual}"


def _marked(judged: Judged, money: Money | None) -> str:
    verdict, betting, best, chosen = judged.verdict, judged.betting, judged.verdict.best, judged.verdict.chosen
    assert best and chosen and verdict.grade
    lead, better = f"{_your_play(judged)} was {_mark(judged)}", better_play(best.action, chosen.action)
    if cost_includes_error(verdict):
        return f"{lead}: it may cost up to {_amount(number(verdict.loss_bb, digits_for(betting)), judged, money)}"
    if marked_only_as_off_book(verdict, betting) or not shows_a_cost(verdict, betting):
        return f"{lead}: {better} is the {'standard' if verdict.against_solver else 'better'} play"
    return f"{lead}: {better} was better by {_amount(gap_shown(best, chosen, betting), judged, money)}"


def _mark(judged: Judged) -> str:
    grade = judged.verdict.grade
    assert grade
    return "a small mistake" if judged.plain and grade is Grade.INACCURACY else _MARKS[grade]


def _your_play(judged: Judged) -> str:
    assert judged.verdict.taken
    street, kind = judged.betting.street, judged.verdict.taken.kind
    return f"Your {street.word} {kind}" if street or not judged.plain else f"Your {kind} before the flop"


def _amount(big_blinds: str, judged: Judged, money: Money | None) -> str:
    """Money is followed by the big blinds, which are what the sums behind Why? count in."""
    unit = "bb" if judged.level is ReadingLevel.EXPERT else "big blind" if big_blinds == "1" else "big blinds"
    if money is None or money.is_big_blinds:
        return f"{big_blinds} {unit}"
    return f"{money.worth(float(big_blinds))} ({big_blinds} {unit})"
