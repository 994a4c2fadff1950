from itertools import permutations

import pytest

from engine.errors import Illegal
from engine.rules.cards import parse_cards
from engine.rules.formation import Formation
from engine.rules.hand import Situation
from engine.rules.notation import read_hand, write_action
from engine.rules.setup import Setup

SIX = Setup.standard([10_000] * 6)
FLOP = parse_cards("Ks7h2d")


@pytest.mark.parametrize(
    ("formation", "name", "line"),
    [
        (Formation("BTN", "BB"), "BTN vs BB", "f f f r250 f c"),
        (Formation("SB", "BTN", 2), "SB vs BTN 3-bet pot", "f f f r250 r1100 f c"),
        (Formation("CO", "BTN", 3), "CO vs BTN 4-bet pot", "f f r250 r800 f f r2080 c"),
        (Formation("SB", "BB", 0), "SB vs BB limped pot", "f f f f c x"),
    ],
)
def test_a_formation_is_played_with_the_usual_sizes(formation, name, line):
    moves, _ = formation.play(SIX)
    assert (formation.name, " ".join(write_action(move.action) for move in moves)) == (name, line)


def test_every_raised_formation_is_recognised_from_its_own_line():
    for raiser, caller in permutations(SIX.positions, 2):
        for raises in (1, 2, 3):
            formation = Formation(raiser, caller, raises)
            try:
                moves, betting = formation.play(SIX)
            except Illegal:
                continue
            assert Formation.of(Situation(moves, betting, FLOP)) == formation


def test_a_multiway_flop_has_no_formation():
    head = "no-limit bb=100 stacks=900,900,900 blinds=50,100,0 last=1"
    assert Formation.of(read_hand(f"{head} | ???? ???? ???? | Ks7h2d | r250 c c").situation()) is None


@pytest.mark.parametrize(
    "formation", [Formation("BTN", "BTN"), Formation("LJ", "BB"), Formation("CO", "BTN", 0), Formation("BTN", "BB", 3)]
)
def test_a_formation_that_the_table_rules_out_is_refused(formation):
    with pytest.raises(Illegal, match="can't come about"):
        formation.play(Setup.standard([2_000] * 6))
