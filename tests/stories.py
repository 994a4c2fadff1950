"""Checking, from the printed words and numbers, that a verdict's grade, headline and sums agree."""

import re

import pytest

from coach.explain.story import label
from coach.judge.grade import grade_of
from coach.judge.verdict import Grade
from tests.equations import check_equations, reckon

GRADES = list(Grade)
_BB = r"(?:bb|big blinds?)"


def printed_value(line):
    if match := re.fullmatch(r"(wins|loses) ([\d.]+) on average", line.text):
        return float(match[2]) * (1 if match[1] == "wins" else -1)
    if line.text in ("costs nothing more", "breaks even"):
        return 0.0
    return reckon(re.search(r"([+−]?[\d.]+) bb$", line.text)[1])


def check_brief(section, full, verdict):
    """The brief verdict has the grade and the cost of the full one, in at most 25 words."""
    text = " ".join((section.heading, *(line.text for line in section.lines)))
    assert sum(any(map(str.isalnum, word)) for word in text.split()) <= 25, text
    assert section.tone == full.tone and section.heading.startswith("✓") != verdict.marked
    if not verdict.marked:
        assert not section.lines and not re.search(r"\d", text), text
        return
    mark = re.search("was an? (small mistake|inaccuracy|mistake|blunder):", text)[1]
    assert mark.replace("small mistake", "inaccuracy") == verdict.grade
    told = rf"([a-z ]+) (?:was better by ([\d.]+) {_BB}|is the (?:standard|better) play)|up to ([\d.]+) {_BB}"
    assert re.search(told, section.heading).groups() == re.search(told, full.heading).groups(), text


def check_story(section, spot, verdict):
    """The verdict says only which action is recommended, which model is used, and what the error is."""
    betting, heading = spot.betting, section.heading
    text, pot = " ".join(line.text for line in section.lines), betting.pot / betting.setup.big_blind
    grade = Grade(heading.split()[0].lower())
    assert grade is verdict.grade
    check_equations([section])

    [yours] = (line for line in section.lines if (line.label or "").endswith("(you)"))
    names = {
        label(verdict.best.action, betting),
        {"fold": "Folding", "check": "Checking"}.get(verdict.best.action.kind),
    }
    best = next((line for line in section.lines if line.label in names), yours)
    assert (best is yours) == (verdict.best is verdict.chosen), section
    gap = round(printed_value(best) - printed_value(yours), 2)
    step = 0.01 if pot < 5 else 0.1  # Each value is rounded to this.

    for stated in re.findall(rf"(?:better by|costs only|shows) ([\d.]+) {_BB}", f"{heading} {text}"):
        assert float(stated) == gap > 0, section
    if re.search("next to nothing|no loss", f"{heading} {text}"):
        assert gap <= 0, section
    fair = {GRADES.index(grade_of(max(gap, 0) + slack, pot)) for slack in (-step, 0, step)}
    if prizes := verdict.evaluation.prizes:  # A loss can be up to a mistake by what the pot is worth in prizes.
        by_prizes = (GRADES.index(grade_of(max(gap, 0) + slack, prizes.pot_bb)) for slack in (-step, 0, step))
        fair = {max(first, min(second, GRADES.index(Grade.MISTAKE))) for second in by_prizes for first in fair}
    if grade is Grade.BEST:
        assert gap <= 0 or re.search("too close to tell|too rough to choose", text), section
    elif "a close choice" in heading:
        assert grade is Grade.GOOD and gap <= 3 * verdict.error_bb + step and "earlier release" in text, section
    elif "may cost up to" in heading:
        cost = float(re.search(r"up to ([\d.]+)", heading)[1])
        assert cost == pytest.approx(gap + verdict.error_bb, abs=2 * step) and "added the error" in text, section
    elif re.search("is the (standard|better) play", heading):
        assert grade is Grade.INACCURACY and GRADES.index(Grade.GOOD) in fair, section
        assert re.search("but good players|never fold with nothing to call", text), section
    else:
        kinder = "within the error" in text
        assert GRADES.index(grade) + kinder in fair and (gap <= 0 or "better by" in heading), section
        assert not kinder or gap <= verdict.error_bb + step, section

    method = [line.text for line in section.lines if line.quiet][-1]
    solvers = bool(re.search("against (opponents who play well|sound players)", method))
    assert " against " in method and solvers == verdict.against_solver, section
