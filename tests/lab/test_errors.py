import json

import numpy as np
import pytest

from engine.rules.betting import FOLD, Street
from lab.tables.errors import generate
from lab.tables.errors.clearing import Cleared, clearing_rows
from lab.tables.errors.misses import Misses, compare, fit_error, in_percent_of_the_pot
from tests.hands import play


def test_a_miss_is_in_the_gap_from_the_best_action_and_is_a_share_of_the_pot_and_the_stake():
    betting = play("f f f r250 f c / b450", board="Ks7h2d").betting
    actions = FOLD, betting.check_or_call()
    values, reference = np.array([[0, 0, 0], [145, -290, 9]]), np.array([[0, 0, 0], [174, -290, 900]])
    found = compare("row", betting, actions, values, reference, np.array([0.75, 0.25, 0]))
    assert found.gaps == pytest.approx([0.2, 0.1]) and found.misses == pytest.approx([0, -0.02])
    assert found.weights == pytest.approx([0.25, 0.75])


def test_advice_loses_what_the_reference_says_that_it_gives_up():
    betting = play("f f f r250 f c / b450", board="Ks7h2d").betting
    values, reference = np.array([[0, 0], [10, 200]]), np.array([[0, 0], [-40, 170]])
    found = compare("row", betting, (FOLD, betting.check_or_call()), values, reference, np.array([0.5, 0.5]))
    assert in_percent_of_the_pot([found]) == {"gap_off_pct": 4, "advice_loses_pct": 2}


def test_the_share_cleared_is_of_the_solvers_own_plays_and_the_share_wrong_of_those_cleared():
    plays = [(True, False, 0.6), (False, False, 0.4), (True, True, 0), (False, True, 0)]
    _, row = clearing_rows([Cleared(False, Street.FLOP, *play) for play in plays])
    assert (row["cleared_pct"], row["wrongly_pct"]) == (60, 50)


def test_the_fit_finds_both_parts_of_a_known_error():
    chance = np.random.default_rng(0)
    gaps = chance.choice([0.001, 0.3, 0.6], 20_000)
    misses = chance.normal(0, np.hypot(0.02, 0.1 * gaps))
    assert fit_error([Misses("row", gaps, misses, np.ones_like(gaps), misses, 0)]) == pytest.approx(
        (0.02, 0.1, 0.68), rel=0.05
    )


def test_a_stopped_run_goes_on_where_it_was_and_then_writes_the_table(tmp_path, monkeypatch):
    measured = []

    def measure(number):
        measured.append(number)
        if measured == [0, 1]:
            raise KeyboardInterrupt
        return [
            Misses("river", np.zeros(1), np.array([(0.03, 0.04)[number]]), np.ones(1), np.zeros(1), 0),
            Cleared(False, Street.FLOP, True, False, 1),
        ]

    monkeypatch.setattr(generate, "JOBS", [(measure, 0), (measure, 1)])
    monkeypatch.setattr(generate, "FOLDER", tmp_path / "saved")
    monkeypatch.setattr(generate, "FILE", file := tmp_path / "errors.json")
    monkeypatch.setattr(generate, "on_both_cores", lambda work, jobs, report: [*map(work, jobs)])
    with pytest.raises(KeyboardInterrupt):
        generate.generate(print)
    assert not file.exists()
    generate.generate(print)
    assert measured == [0, 1, 1] and not generate.FOLDER.exists()
    assert json.loads(file.read_text()) == {"river": {"of_stake": 0.0354, "of_gap": 0}}
