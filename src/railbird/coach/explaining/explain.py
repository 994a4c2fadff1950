"""A verdict in words: the answer first, then the arithmetic, then one thing to remember."""

import re

from railbird.coach.explaining.figures import deciding_lines, equity_line, in_a_row, mix_lines
from railbird.coach.explaining.games import game_remark, prize_lines
from railbird.coach.explaining.judged import Judged, Level
from railbird.coach.explaining.remarks import remark
from railbird.coach.explaining.story import DOING, label
from railbird.coach.explaining.sums import by_branch, digits_for, gap_shown, if_called, price, worth
from railbird.coach.explaining.tags import chip
from railbird.coach.judging.verdict import Grade, Lens, Method, Value, Verdict
from railbird.coach.wire import Line, Section, Tone
from railbird.coach.words import number
from railbird.engine.betting import FOLD, Betting
from railbird.engine.hand import Spot

EXPLANATION = "explanation"
"""The kind of draft that a verdict's prose is."""
PRICING = Section(lines=[Line(text="Pricing your decision…", quiet=True)])

_TONES: dict[Grade | None, Tone] = {
    Grade.BEST: "good",
    Grade.GOOD: "good",
    Grade.INACCURACY: "warning",
    Grade.MISTAKE: "warning",
    Grade.BLUNDER: "bad",
    None: "plain",
}
_METHODS = {
    Method.SOLVED: "Solved",
    Method.BUCKETED: "From the solver, with the later streets simplified",
    Method.CHARTED: "From the preflop solver, with the later streets estimated",
    Method.WALKED: "Every line counted against {}, not solved",
    Method.SIMULATED: "Simulated against {}, not solved",
}
_SOUND, _THESE, _THAT = "sound players", "how these opponents play", "that opponent"


def explain(spot: Spot, verdict: Verdict, level: Level) -> Section:
    """In brief: only what decides the spot."""
    judged = Judged(spot, verdict.taught, level)
    said = f"{remark(judged)} {game_remark(judged)}".strip()
    lines = [*deciding_lines(judged), *[Line(text=_units(said, judged))] * bool(said), *_small_print(judged)]
    return _verdict_section(judged, lines).model_copy(update={"draft": EXPLANATION if said and verdict.best else None})


def explain_in_full(spot: Spot, verdict: Verdict, *, bots: bool) -> list[Section]:
    """Every action worked, with what its terms mean, and then the view through the other lens."""
    judged, betting = Judged(spot, verdict, Level.STANDARD), spot.betting
    sections = [_verdict_section(judged, _every_option(judged))]
    other = verdict.balanced if verdict.by_read else None if verdict.veiled else verdict.read
    if other and other.best:
        of_bots = bots and other is verdict.read
        lines = [
            *_overview(other, verdict, betting),
            _method(other, other.value(verdict.taken) or other.best, betting, _THESE if of_bots else _SOUND),
        ]
        against = "these opponents" if bots else "a simple, sound player"
        heading = "Against opponents who play well" if verdict.by_read else f"Against {against}"
        sections.append(Section(heading=heading, lines=lines))
    if verdict.in_chips:
        sections.append(Section(heading="If only chips counted", lines=_overview(verdict.in_chips, verdict, betting)))
    return sections


def suggestion(spot: Spot, verdict: Verdict, evidence: str | None, taken_for: str | None) -> Section:
    """Before the player acts. `evidence` is what has been seen of the rival, and `taken_for` the type in the read."""
    betting, lens = spot.betting, verdict.read or verdict.lens
    assert lens.best
    lines = [price(betting).line(symbols=False)] if betting.to_call else []
    lines += [*_overview(lens, verdict, betting), *([Line(label="Seen", text=evidence)] if evidence else [])]
    against = f"a typical {taken_for}, as your opponent seems to be" if verdict.read else "opponents who play well"
    lines.append(Line(text=f"This is against {against}. With suggestions on, hands aren't rated.", quiet=True))
    return Section(heading=f"Suggestion · {label(lens.best.action, betting).lower()}", lines=lines)


def recommendation(spot: Spot, verdict: Verdict, level: Level) -> Section:
    """For a learner who has asked, before acting."""
    judged, best = Judged(spot, verdict, level), verdict.best
    assert best
    lines = [Line(text=_units(said, judged))] if (said := remark(judged)) else []
    lines.append(Line(text="Since you looked, this decision earns no credit and isn't rated.", quiet=True))
    return Section(heading=f"Recommended · {label(best.action, spot.betting).lower()}", lines=lines)


def supposing(spot: Spot, verdict: Verdict, lens: Lens, condition: str, caveat: str) -> Section:
    """A decision through a lens that the player chose. It is no grade."""
    betting, best, chosen = spot.betting, lens.best, lens.value(verdict.taken)
    assert best
    close = chosen and chosen is not best and lens.gap(chosen.action) <= chosen.error_bb
    ranked = sorted(lens.values, key=lambda value: (value is not chosen, value is not best, -value.ev_bb))
    lines = [price(betting).line()] if betting.to_call else []
    lines.append(equity_line(lens, verdict.rivals, betting))
    for value in ranked[:2]:
        each = worth(value, lens, betting)
        lines.append(each.line(symbols=False, name=each.name + " (you)" * (value is chosen)))
    lines += [Line(label="Others", text=in_a_row(ranked[2:], betting))] * (len(ranked) > 2)
    lines += [Line(text="Your play is within the error of that.")] * bool(close)
    lines += [Line(text=f"{caveat} Your grade stands.", quiet=True), _method(lens, chosen or best, betting, _THAT)]
    return Section(heading=f"{condition} · {label(best.action, betting).lower()} comes out best", lines=lines)


def headline(verdict: Verdict, betting: Betting) -> str:
    best, chosen, street = verdict.best, verdict.chosen, betting.street.word
    if best is None:
        return f"Not graded · {street}"
    if chosen is None or verdict.grade is None:
        return f"Your options · {label(best.action, betting).lower()} comes out best"
    grade, played = verdict.grade.capitalize(), f"{DOING[chosen.action.kind]} {_when(betting)}"
    if verdict.missed_bb:
        return f"Missed exploit · {played} is sound, but gives up {_missed(verdict, betting)} bb here"
    if verdict.cleared_by_read:
        return f"{grade} · {played}, {'against these opponents' if verdict.by_read else 'at this table'}"
    if not verdict.cost_bb:
        if chosen.action == FOLD and not betting.to_call:
            return f"{grade} · {played} costs little here"
        if verdict.lens.mix and chosen.usual:
            return f"{grade} · {played} is part of the mix"
        if chosen is best and verdict.grade is Grade.BEST:
            return f"{grade} · {played}"
        standing = "sound" if chosen.usual else "unusual" if chosen is best else "a close choice"
        return f"{grade} · {played} is {standing}"
    better = DOING[best.action.kind]
    if best.action.kind is chosen.action.kind:
        better = f"a {'smaller' if best.action.to < chosen.action.to else 'larger'} {best.action.kind}"
    gap = f"about {number(verdict.cost_bb, digits_for(betting))}" if verdict.eased else gap_shown(best, chosen, betting)
    return f"{grade} {_when(betting)} · {better} was better by {gap} bb"


def _missed(verdict: Verdict, betting: Betting) -> str:
    best, chosen = verdict.taught.best, verdict.taught.chosen
    assert best and chosen
    return gap_shown(best, chosen, betting)


def _verdict_section(judged: Judged, lines: list[Line]) -> Section:
    verdict = judged.verdict
    return Section(
        heading=_units(headline(verdict, judged.betting), judged),
        tone="warning" if verdict.missed_bb else _TONES[verdict.grade],
        chip=chip(judged.spot, verdict, glossed=judged.plain),
        lines=lines,
    )


def _units(text: str, judged: Judged) -> str:
    """The plain level spells out what the others abbreviate."""
    if not judged.plain:
        return text
    spelt = {r"(?<![.\d])1 bb\b": "1 big blind", r"\bbb\b": "big blinds", "preflop": "before the flop"}
    spelt |= {"part of the mix": "one of the right plays", "Missed exploit": "Missed chance"}
    for short, long in spelt.items():
        text = re.sub(short, long, text)
    return text


def _every_option(judged: Judged) -> list[Line]:
    lens, betting, chosen = judged.lens, judged.betting, judged.verdict.chosen
    sums = [price(betting)] if betting.to_call else []
    lines = [*(each.line() for each in sums), *prize_lines(judged), equity_line(lens, judged.verdict.rivals, betting)]
    for value in sorted(lens.values, key=lambda v: (v is not chosen, v is not lens.best, -v.ev_bb)):
        whole = worth(value, lens, betting)
        part = if_called(value, lens, betting) if value.action.aggressive else by_branch(value, lens, betting)
        worked = [whole, part] if part and value in judged.compared else [whole]
        for each, name in zip(worked, (whole.name + " (you)" * (value is chosen), None), strict=False):
            new = all(each.symbols != earlier.symbols for earlier in sums)
            lines.append(each.line(symbols=new, name=name or ("If called" if value.action.aggressive else "By branch")))
            sums.append(each)
    said = remark(judged)
    meanings = ["Equity is your share of the pot if the cards were dealt out now.", *(each.meaning for each in sums)]
    lines += [*mix_lines(lens, betting), *[Line(text=said)] * bool(said)]
    lines += [Line(text=meaning, quiet=True) for meaning in dict.fromkeys(filter(None, meanings))]
    return lines + _small_print(judged, shown=list(lens.values))


def _overview(lens: Lens, verdict: Verdict, betting: Betting) -> list[Line]:
    values = Line(label="Values", text=in_a_row(sorted(lens.values, key=lambda value: -value.ev_bb), betting))
    return [equity_line(lens, verdict.rivals, betting), values, *mix_lines(lens, betting)]


def _small_print(judged: Judged, shown: list[Value] | None = None) -> list[Line]:
    """Why a value on the screen is higher than the best, and how the values were found."""
    lens, betting, best, chosen = judged.lens, judged.betting, judged.lens.best, judged.verdict.chosen
    if best is None:
        return []
    everything = judged.level is Level.EXPERT or chosen is None
    top = max(shown or (lens.values if everything else judged.compared), key=lambda value: value.ev_bb)
    lines, digits = [], digits_for(betting)
    if top is not chosen and round(top.ev_bb, digits) > round(best.ev_bb, digits):
        caveat = "a sound player doesn't do that with this hand, and the extra isn't certain."
        if top.usual and betting.anyone_all_in:
            caveat = "with someone all-in, that figure can't be trusted."
        caveat = "the extra is too small to trust." if lens.method.equilibrium else caveat
        lines.append(Line(text=f"{label(top.action, betting)} shows the most, but {caveat}", quiet=True))
    if lens.prizes:
        rate = number(lens.prizes.per_bb, lens.prizes.digits + 1)
        lines.append(Line(text=f"Values are your share of the prizes, with {rate} counted as a big blind.", quiet=True))
    elif betting.setup.payouts == ():
        lines.append(Line(text="This is in chips: the prizes aren't known, and bounties are left out.", quiet=True))
    against = _THESE if judged.verdict.by_read else _SOUND
    return [*lines, _method(lens, chosen or best, betting, against, plain=judged.plain)]


def _when(betting: Betting) -> str:
    return f"on the {betting.street.word}" if betting.street else "preflop"


def _method(lens: Lens, value: Value, betting: Betting, against: str, *, plain: bool = False) -> Line:
    error = number(value.error_bb, 1 if value.error_bb >= 0.5 else 2)
    if plain:
        how = "Solved" if lens.method is Method.SOLVED else "Estimated"
        whom = "opponents who play well" if lens.method.equilibrium else against
        give_or_take = f", give or take {error}" * (error != "0")
        return Line(text=f"{how} against {whom}. Amounts are in big blinds{give_or_take}.", quiet=True)
    method = _METHODS[lens.method].format(against) + ", after rake" * bool(betting.setup.rake)
    return Line(text=method + f" · error ±{error} bb" * (error != "0"), quiet=True)
