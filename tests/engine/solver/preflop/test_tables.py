import zipfile
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from coach.histories.reading import read_histories
from engine.rules.hand import Hand
from engine.rules.setup import Rake, Setup
from engine.solver.preflop import advice, realisation, tables
from engine.solver.preflop.advice import advise, class_ranges, forget_preflop
from engine.solver.preflop.decision import solve_decision
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from engine.solver.preflop.lookup import look_up
from lab.tables.preflop import solve_opener
from lab.tables.realisation.fit import shares
from lab.tables.realisation.pots import Pot
from tests.hands import play

SEATS = ("SB", "BB", "UTG", "HJ", "CO", "BTN")


def test_the_shipped_tables_are_what_the_solver_gives_and_fit_in_25_megabytes():
    name, solved = tables.table_name("plain", 50, 1), solve_opener("plain", 50, 1)
    entries = tables.table(name)[0]
    assert set(entries) == set(solved) and tables.FILE.stat().st_size < 25e6
    for line in ("", "r3.00"):
        shipped = tables.parts_of(name, entries[line][0])[tables.VALUES, 1:3]
        assert np.median(np.abs(shipped - solved[line][0].values[1:3] / 100)) < 0.01


@pytest.mark.parametrize(
    ("actions", "stack", "terms"),
    [
        ("f f", 4_400, {}),
        ("f f f", 1_200, {}),
        ("r220", 14_000, {"rake": Rake(400, 300)}),
        ("f f f r280 f", 7_300, {}),
        ("f f f f", 10_000, {"blinds": (40, 100, 0, 0, 0, 0)}),
        ("f f r200 r750 f f", 12_000, {}),
        ("f f r250 c f", 10_000, {}),
        ("f f f c r450 f", 10_000, {}),
    ],
)
def test_between_the_grids_points_the_tables_advise_as_well_as_a_fresh_solve(actions, stack, terms):
    hand = play(actions, stacks=dict.fromkeys(SEATS, stack), ante=8, terms=terms)
    tabled, ranges = look_up(hand.moves, hand.betting), class_ranges(hand.situation())
    fresh = solve_decision(hand.betting, actions.count("r"), ranges)
    strategy = tabled.strategy[[tabled.actions.index(action) for action in fresh.actions]]
    lost = fresh.values.max(axis=0) - (strategy * fresh.values).sum(axis=0)
    assert np.average(lost, weights=ranges[hand.betting.seat] * COMBOS_PER_CLASS) < 0.007 * hand.betting.pot


@pytest.mark.parametrize(
    ("actions", "stacks", "ante"),
    [
        ("f f f c", {"SB": 32}, 0),
        ("f f f r250", {"BB": 100}, 0),
        ("f f r250", {"BTN": 8}, 10),
        ("f f f", {"BB": 60}, 0),
    ],
)
def test_a_player_who_is_all_in_from_posting_has_no_turn_so_the_hand_is_solved(actions, stacks, ante):
    found = advise(play(actions, stacks=stacks, ante=ante).situation())
    assert not found.tabled and found.strategy.sum(axis=0) == pytest.approx(1, abs=1e-3)


def test_beside_an_all_in_small_blind_the_big_blind_is_not_given_the_small_blinds_range():
    """The small blind's strategy would fold 69% here. The big blind has a better price, and ends the betting."""
    folds = advise(play("f f f r250", stacks={"SB": 40}).situation()).strategy[0]
    assert np.average(folds, weights=COMBOS_PER_CLASS) < 0.62


@pytest.mark.parametrize("actions", ["f f f r250 f", "f f r250 r800 f f", "r250 f f c f"])
def test_a_tabled_call_is_worth_what_the_model_gives_for_the_ranges_that_are_shown(actions):
    hand = play(actions)
    after = play(f"{actions} c", board="Ks7h2d").situation()
    betting, live = after.betting, list(after.betting.live)
    pot = Pot("", betting.stacks[live[0]] / betting.pot, class_ranges(after)[live])
    found = shares(pot, realisation.weights())
    found /= np.average(found, axis=1, weights=pot.likelihoods * COMBOS_PER_CLASS).sum()
    wanted = found[live.index(hand.betting.seat)] * betting.pot - hand.betting.to_call
    assert np.abs(advise(hand.situation()).values[1] - wanted).mean() < 0.01 * betting.pot


@pytest.mark.parametrize(
    ("seats", "game"),
    [
        *product((2, 6, 9), ({}, {"ante": 12}, {"rake": Rake(500, 300)})),
        *product((6, 9), ({"straddles": [200]}, {"straddles": [200], "rake": Rake(500, 300)})),
    ],
)
def test_an_open_a_three_bet_and_a_four_bet_need_no_solve(seats, game):
    depths = (150, 200) if "straddles" in game else (100, 125) if "ante" in game else (100, 125, 175, 200)
    for depth in depths:
        assert facing_a_four_bet(seats, game, depth).tabled


def test_a_four_bet_is_solved_where_the_nearest_table_has_other_plays():
    """At 150 bb the only five-bet is all-in, and the table for 200 bb has a smaller one."""
    found = facing_a_four_bet(6, {}, 150)
    assert not found.tabled and [action.to for action in found.actions if action.aggressive] == [15_000]


def facing_a_four_bet(seats, game, depth):
    terms = {key: value for key, value in game.items() if key != "rake"}
    setup = replace(Setup.standard([100 * depth] * seats, **terms), rake=game.get("rake"))
    hand, inside = Hand.start(setup, [None] * seats), {(setup.last_blind + step) % seats for step in (0, 1)}
    while hand.situation().raises < 3 or hand.betting.seat not in inside:
        found = advise(hand.situation())
        assert found.tabled
        hand = hand.act(found.actions[2 if hand.betting.seat in inside else 0])
    return advise(hand.situation())


def test_nineteen_real_decisions_in_twenty_need_no_solve(shared, monkeypatch):
    class Solved(Exception):
        pass

    def solve(*_):
        raise Solved

    def is_tabled(hand, index):
        try:
            return advise(hand.before(index).situation(), hand.moves[index].action).tabled
        except Solved:
            return False

    for name in ("solve_decision", "price"):
        monkeypatch.setattr(advice, name, solve)
    forget_preflop()
    with zipfile.ZipFile(shared / "pools/online.zip") as files:
        hands = [history.hand for history in read_histories(files.read(files.namelist()[-1]))]
    found = [is_tabled(h, index) for h in hands for index, move in enumerate(h.moves) if not move.before.street]
    assert len(found) > 3_000 and np.mean(found) >= 0.95
