"""Puts a verdict into words: the answer, the poker reason, the sum that bears it out, and what to do next time."""

import re

from coach.api.wire import Facts, Line, Section, Tone
from coach.api.words import number
from coach.explain.costs import cost_includes_error, cost_was_waived, marked_only_as_off_book, shows_a_cost
from coach.explain.for_claude import facts_of, plays_of
from coach.explain.games import prize_lines
from coach.explain.judged import Judged, ReadingLevel
from coach.explain.key_numbers import deciding_lines, equity_line, in_a_row, mix_lines
from coach.explain.opponents import opponents_of, solvers_play
from coach.explain.play_types import chip
from coach.explain.pools import pool_lines
from coach.explain.reasons.catalogue import Given, reasons_for
from coach.explain.remarks import remark
from coach.explain.story import DOING, better_play, label
from coach.explain.sums import by_branch, digits_for, gap_shown, if_called, price, worked_ev
from coach.judge.verdict import ActionEV, Evaluation, Grade, Method, Verdict
from engine.bots.types import TYPES
from engine.rules.betting import Betting
from engine.rules.hand import Spot

EXPLANATION = "explanation"
"""The `draft` label of a section that explains a verdict. Claude may write its paragraph afresh."""
PRICING = Section(lines=[Line(text="Pricing your decision…", quiet=True)])

TONES: dict[Grade | None, Tone] = {
    Grade.BEST: "good",
    Grade.GOOD: "good",
    Grade.INACCURACY: "warning",
    Grade.MISTAKE: "warning",
    Grade.BLUNDER: "bad",
    None: "plain",
}
_METHODS = {
    Method.SOLVED: "Solved against {}",
    Method.BUCKETED: "Solved against {}, with similar hands grouped",
    Method.LEARNED: "Solved against {}, with the later streets estimated",
    Method.CHARTED: "Solved against {}, with the later streets estimated",
    Method.WALKED: "Every line counted against {}, not solved",
    Method.SIMULATED: "Simulated against {}, not solved",
}


def explain(spot: Spot, verdict: Verdict, level: ReadingLevel) -> Section:
    """The text behind Why?, with only the numbers that decide the spot."""
    judged = Judged(spot, verdict, level)
    reasons = reasons_for(judged)
    said = remark(judged, reasons)
    lines = [Line(text=_units(said, judged))] if said else []
    lines += deciding_lines(judged) + solvers_play(verdict, spot.betting) + pool_lines(spot, verdict)
    lines += next_time(judged, reasons) + _small_print(judged)
    draft = EXPLANATION if said and verdict.best else None
    return _verdict_section(judged, lines).model_copy(update={"draft": draft, "facts": facts_of(judged, reasons)})


def next_time(judged: Judged, reasons: list[Given]) -> list[Line]:
    """One thing to do next time. A play that wasn't marked gets no lecture."""
    return [Line(label="Next time", text=each.reason.next_time) for each in reasons[:1] if judged.verdict.marked]


def explain_in_full(spot: Spot, verdict: Verdict) -> list[Section]:
    """The long explanation: a worked sum for every action, and what the terms in the sums mean.

    Under ICM, a further section gives the values in chips.
    """
    judged, betting = Judged(spot, verdict, ReadingLevel.STANDARD), spot.betting
    sections = [_verdict_section(judged, _every_option(judged))]
    if verdict.in_chips:
        sections.append(Section(heading="If only chips counted", lines=_overview(verdict.in_chips, verdict, betting)))
    return sections


def suggestion(spot: Spot, verdict: Verdict, evidence: str | None) -> Section:
    """The best play, shown before the player acts at a table with suggestions on.

    `evidence` is what has been seen of the opponent.
    """
    betting, evaluation = spot.betting, verdict.evaluation
    assert evaluation.best
    lines = [price(betting).line(symbols=False)] if betting.to_call else []
    lines += [*_overview(evaluation, verdict, betting), *([Line(label="Seen", text=evidence)] if evidence else [])]
    against = opponents_of(verdict) + (", as your opponent seems to be" if verdict.against in TYPES else "")
    lines.append(Line(text=f"This is against {against}. With suggestions on, hands aren't rated.", quiet=True))
    return Section(heading=f"Suggestion · {label(evaluation.best.action, betting).lower()}", lines=lines)


def recommendation(spot: Spot, verdict: Verdict, level: ReadingLevel) -> Section:
    """The best play and the reason for it, for a learner who asks before acting."""
    judged, best = Judged(spot, verdict, level), verdict.best
    assert best
    lines = [Line(text=_units(said, judged))] if (said := remark(judged, reasons_for(judged))) else []
    lines.append(Line(text="Since you looked, this decision earns no credit and isn't rated.", quiet=True))
    return Section(heading=f"Recommended · {label(best.action, spot.betting).lower()}", lines=lines)


def what_if(spot: Spot, verdict: Verdict, evaluation: Evaluation, condition: str, caveat: str) -> Section:
    """A decision valued against an opponent type or range that the player chose. It doesn't change the grade."""
    betting, best, chosen = spot.betting, evaluation.best, evaluation.value(verdict.taken)
    assert best
    close = chosen and chosen is not best and evaluation.gap(chosen.action) <= chosen.error_bb
    ranked = sorted(evaluation.values, key=lambda value: (value is not chosen, value is not best, -value.ev_bb))
    lines = [price(betting).line()] if betting.to_call else []
    lines.append(equity_line(evaluation, verdict.villains, betting))
    for value in ranked[:2]:
        each = worked_ev(value, evaluation, betting)
        lines.append(each.line(symbols=False, name=each.name + (" (you)" if value is chosen else "")))
    if len(ranked) > 2:
        lines.append(Line(label="Others", text=in_a_row(ranked[2:], betting)))
    if close:
        lines.append(Line(text="Your play is within the error of that."))
    lines += [
        Line(text=f"{caveat} Your grade stands.", quiet=True),
        _method(evaluation, chosen or best, betting, "that opponent"),
    ]
    heading = f"{condition} · {label(best.action, betting).lower()} comes out best"
    return Section(heading=heading, lines=lines, facts=Facts(right=plays_of(best.action, betting)))


def headline(verdict: Verdict, betting: Betting) -> str:
    """A verdict in one line: the grade, and what was better if anything was."""
    best, chosen, street = verdict.best, verdict.chosen, betting.street.word
    if best is None:
        return f"Not graded · {street}"
    if chosen is None or verdict.grade is None:
        return f"Your options · {label(best.action, betting).lower()} comes out best"
    grade, played = verdict.grade.capitalize(), f"{DOING[chosen.action.kind]} {_when(betting)}"
    whom = "" if verdict.against_solver else f", against {opponents_of(verdict)}"
    if verdict.is_standard_but_tipped:
        return f"{grade} · {played} is a standard play"
    if verdict.grade is Grade.BEST:
        mixed = verdict.evaluation.mix and chosen.in_mix
        return f"{grade} · {played}{' is part of the mix' if mixed else whom}"
    lead, better = f"{grade} {_when(betting)}{whom}", better_play(best.action, chosen.action)
    if cost_includes_error(verdict):
        return f"{lead} · {DOING[chosen.action.kind]} may cost up to {number(verdict.loss_bb, digits_for(betting))} bb"
    if cost_was_waived(verdict, betting):
        return f"{grade} · {played} is a close choice"
    if marked_only_as_off_book(verdict, betting):
        return f"{lead} · {better} is the {'standard' if verdict.against_solver else 'better'} play"
    if shows_a_cost(verdict, betting):
        return f"{lead} · {better} was better by {gap_shown(best, chosen, betting)} bb"
    return f"{grade} · {played} costs next to nothing{whom}"


def _verdict_section(judged: Judged, lines: list[Line]) -> Section:
    verdict = judged.verdict
    return Section(
        heading=_units(headline(verdict, judged.betting), judged),
        tone=TONES[verdict.grade],
        chip=chip(judged.spot, verdict, glossed=judged.plain),
        lines=lines,
    )


def _units(text: str, judged: Judged) -> str:
    """At the plain reading level, spell out the abbreviations and jargon in a text."""
    if not judged.plain:
        return text
    spelt = {r"(?<![.\d])1 bb\b": "1 big blind", r"\bbb\b": "big blinds", "preflop": "before the flop"}
    spelt |= {"part of the mix": "one of the right plays"}
    for short, long in spelt.items():
        text = re.sub(short, long, text)
    return text


def _every_option(judged: Judged) -> list[Line]:
    evaluation, betting, chosen = judged.evaluation, judged.betting, judged.verdict.chosen
    sums = [price(betting)] if betting.to_call else []
    lines = [
        *(each.line() for each in sums),
        *prize_lines(judged),
        equity_line(evaluation, judged.verdict.villains, betting),
    ]
    for value in sorted(evaluation.values, key=lambda v: (v is not chosen, v is not evaluation.best, -v.ev_bb)):
        whole = worked_ev(value, evaluation, betting)
        part = (
            if_called(value, evaluation, betting) if value.action.aggressive else by_branch(value, evaluation, betting)
        )
        worked = [whole, part] if part and value in judged.compared else [whole]
        for each, name in zip(worked, (whole.name + (" (you)" if value is chosen else ""), None), strict=False):
            new = all(each.symbols != earlier.symbols for earlier in sums)
            lines.append(each.line(symbols=new, name=name or ("If called" if value.action.aggressive else "By branch")))
            sums.append(each)
    said = remark(judged, reasons_for(judged))
    meanings = ["Equity is your share of the pot if the cards were dealt out now.", *(each.meaning for each in sums)]
    lines += mix_lines(evaluation, betting) + solvers_play(judged.verdict, betting)
    if said:
        lines.append(Line(text=said))
    lines += [Line(text=meaning, quiet=True) for meaning in dict.fromkeys(filter(None, meanings))]
    return lines + _small_print(judged, shown=list(evaluation.values))


def _overview(evaluation: Evaluation, verdict: Verdict, betting: Betting) -> list[Line]:
    values = Line(label="Values", text=in_a_row(sorted(evaluation.values, key=lambda value: -value.ev_bb), betting))
    return [equity_line(evaluation, verdict.villains, betting), values, *mix_lines(evaluation, betting)]


def _small_print(judged: Judged, shown: list[ActionEV] | None = None) -> list[Line]:
    """The notes under a verdict: how its values were found, and why a shown value is above the best play's."""
    evaluation, betting, best, chosen = judged.evaluation, judged.betting, judged.evaluation.best, judged.verdict.chosen
    if best is None:
        return []
    everything = judged.level is ReadingLevel.EXPERT or chosen is None
    top = max(shown or (evaluation.values if everything else judged.compared), key=lambda value: value.ev_bb)
    lines, digits = [], digits_for(betting)
    if top is not chosen and round(top.ev_bb, digits) > round(best.ev_bb, digits):
        caveat = "the extra is too small to trust."
        if not evaluation.is_standard(top):
            caveat = "good players don't do that with this hand, and the extra isn't certain."
        lines.append(Line(text=f"{label(top.action, betting)} shows the most, but {caveat}", quiet=True))
    if evaluation.prizes:
        rate = number(evaluation.prizes.per_bb, evaluation.prizes.digits + 1)
        lines.append(Line(text=f"Values are your share of the prizes, with {rate} counted as a big blind.", quiet=True))
    elif betting.setup.payouts == ():
        lines.append(Line(text="This is in chips: the prizes aren't known, and bounties are left out.", quiet=True))
    return [*lines, _method(evaluation, chosen or best, betting, opponents_of(judged.verdict), plain=judged.plain)]


def _when(betting: Betting) -> str:
    return f"on the {betting.street.word}" if betting.street else "preflop"


def _method(evaluation: Evaluation, value: ActionEV, betting: Betting, against: str, *, plain: bool = False) -> Line:
    """One line on how the values were found, and how large their error may be."""
    error = number(value.error_bb, 1 if value.error_bb >= 0.5 else 2)
    if plain:
        how = "Solved" if evaluation.method is Method.SOLVED else "Estimated"
        give_or_take = f", give or take {error}" if error != "0" else ""
        return Line(text=f"{how} against {against}. Amounts are in big blinds{give_or_take}.", quiet=True)
    method = _METHODS[evaluation.method].format(against)
    if betting.setup.rake:
        method += ", after rake"
    if error != "0":
        method += f" · error ±{error} bb"
    return Line(text=method, quiet=True)
