import numpy as np
import pytest

from engine.bots.policy import Policy
from engine.rollout import rollout
from engine.rollout.lines import LINE, is_due, line_after, visit
from engine.rollout.rollout import roll_out, standard_error
from tests.hands import play


def test_a_branch_is_followed_on_evenly_spaced_visits_from_a_random_start():
    lines, starts = np.zeros(2, LINE), set()
    for current_round in range(1, 200):
        followed = []
        for number in range(12):
            visit(lines, 1, current_round)
            followed += [number] if is_due(lines[1], 2, 0.25) else []
        assert followed == list(range(followed[0], 12, 4))
        starts.add(followed[0])
    assert starts == {0, 1, 2, 3}


def test_a_line_keeps_its_number_and_those_with_no_room_share_line_0():
    lines = np.zeros(4, LINE)
    assert [line_after(lines, 1, 0, 2), line_after(lines, 1, 1, 3), line_after(lines, 1, 0, 4)] == [2, 3, 2]
    assert [line_after(lines, 2, 0, 4), line_after(lines, 0, 0, 3)] == [0, 0]


@pytest.mark.parametrize("most_lines", [rollout.MOST_LINES, 20])
def test_sampled_branches_give_what_following_every_branch_gives(monkeypatch, most_lines):
    spot = play("r250 c c / x x x", seats=3, stacks={"SB": 900}, cards={"SB": "KdQd"}, board="Ks7h4sTc").spot()
    actions, policy = [spot.betting.check_or_call(), spot.betting.bet_or_raise(250)], Policy.baseline(3)
    monkeypatch.setattr(rollout, "_MOST_DECISIONS", 10**9)
    monkeypatch.setattr(rollout, "_CUTOFFS", (0, 0, 1e-9, 0))
    monkeypatch.setattr(rollout, "_FEWEST_ROUNDS", 1)
    [whole] = roll_out(spot, actions, policy, seed=0).values
    monkeypatch.setattr(rollout, "_CUTOFFS", (0, 0, 2, 0))
    monkeypatch.setattr(rollout, "_FEWEST_ROUNDS", 100)
    monkeypatch.setattr(rollout, "MOST_LINES", most_lines)
    sampled = roll_out(spot, actions, policy, seed=0).values
    assert (abs(sampled.mean(axis=0) - whole) < 3 * standard_error(sampled)).all()
    assert (standard_error(sampled) < 0.01 * spot.betting.pot).all()
