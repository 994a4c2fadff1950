"""Checking the sums on a screen from their printed numbers alone."""

import re

import pytest

_WORDS = r"fold|call|raise|check|bet|go on|don't raise|(?:later|rake) and (?:prizes|side pots)|later|rake|side pots"
_WORDS += r"|prizes|rounding|blocked"
_NUMBER = r"[+−]?\d+(?:\.\d+)?%?"
_TERM = rf"\(*{_NUMBER}\)*(?: (?:{_WORDS}))?"
_EQUATION = re.compile(rf"((?:{_TERM} [−+×÷] )+{_TERM}) = ({_NUMBER})")


def reckon(printed):
    return eval(re.sub("[a-z']", "", printed).translate(str.maketrans({"−": "-", "×": "*", "÷": "/", "%": "e-2"})))


def check_equations(sections):
    """Every sum comes to its answer, to half of the last digit that answers of its kind get. Returns how many."""
    count = 0
    for line in (line for section in sections for line in section.lines):
        found = _EQUATION.findall(line.text)
        assert found or not re.search(r"\d.* = [+−]?\d", line.text), line
        for sums, answer in found:
            digits = len(answer.rstrip("%").partition(".")[2])
            whole = answer.endswith("%") or (abs(reckon(answer)) >= 10 and "combos" in line.text)
            half = 0.5001 * 10 ** -(digits or not whole) / (100 if answer.endswith("%") else 1)
            assert reckon(sums) == pytest.approx(reckon(answer), abs=half), line
        count += len(found)
    return count
