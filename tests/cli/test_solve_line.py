import json
import shlex

import pytest
from typer.testing import CliRunner

from cli.main import app
from coach.api.wire import Refusal

RIVER = "--board Ks7h2d4c9s --oop AA,QJs --ip KQ --pot 10 --stack 10 --bets 1"
THREE_WAYS = "--board Ks7h2d4c9s --range AA,QJs --range KQ --range 99,88 --pot 10 --stack 10 --bets 1"


def solve(flags):
    return CliRunner().invoke(app, ["solve", *shlex.split(flags)], catch_exceptions=False).stdout


def test_a_line_gives_the_values_of_the_player_to_act_in_a_flag_or_a_batch(tmp_path):
    answer = json.loads(solve(f"{RIVER} --line b10 --json"))
    assert (answer["player"], answer["actions"]) == ("ip", ["f", "c"])
    assert len(answer["combo_action_evs"]) == 12 and answer["combo_action_evs"]["KhQh"][0] == 0
    spot = {"board": "Ks7h2d4c9s", "oop_range": "AA,QJs", "ip_range": "KQ", "pot": 10, "stack": 10, "bets": [1]}
    (tmp_path / "spots.json").write_text(json.dumps([spot | {"line": "b10"}, spot]))
    facing, root = json.loads(solve(f"--batch {tmp_path / 'spots.json'} --json"))
    assert facing["combo_evs"] == answer["combo_evs"] and facing["oop_ev"] == root["oop_ev"]
    assert "AsAh" in root["combo_evs"]


def test_a_line_is_printed_with_its_grid_its_classes_and_its_rule():
    shown = solve(f"{RIVER} --line b10")
    assert "After b10, in position acts: fold " in shown and "KQo" in shown
    assert "Good top pair  100% of the range" in shown and "It gives up" in shown
    assert "After x b10, the third player acts: fold " in solve(f"{THREE_WAYS} --line 'x b10'")


def test_a_line_in_shorthand_needs_no_spot():
    answer = json.loads(solve("--line 'SB vs BTN 3bp, 40bb, Ks9h4d, b33' --json"))
    assert answer["player"] == "BTN" and answer["actions"][:2] == ["f", "c"]
    assert sum(answer["frequencies"]) == pytest.approx(1) and answer["combo_action_evs"]["9s9c"][1] > 20


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--line 'x b5'", "Give --board"),
        ("--line 'BTN vs BB' --json", "Add the flop"),
        ("--line x --batch spots.json", "not both"),
        (f"{THREE_WAYS} --line 'x x x'", "stop at a decision"),
    ],
)
def test_a_line_with_no_decision_is_refused(flags, cause):
    with pytest.raises(Refusal, match=cause):
        solve(flags)


def test_the_flop_decisions_facing_a_bet_agree_with_exact_solves(shared, tmp_path):
    rows = json.loads((shared / "reference/facing.json").read_text())
    (tmp_path / "spots.json").write_text(json.dumps(rows))
    for row, answer in zip(rows, json.loads(solve(f"--batch {tmp_path / 'spots.json'} --json")), strict=True):
        ours = {frozenset((name[:2], name[2:])): evs for name, evs in answer["combo_action_evs"].items()}
        gaps = [max(ours[frozenset((name[:2], name[2:]))]) - max(evs) for name, evs in row["combo_action_evs"].items()]
        assert sum(map(abs, gaps)) / len(gaps) < 0.025 * row["pot_here"]
