"""iPoker's XML and Open Hand History."""

import json
import re

import pytest

from coach.histories import read_histories
from engine.rules.setup import Limit
from tests.coach.histories.samples import CASH, actions, pot, read, refusal, swap
from tests.coach.histories.sites.sample_histories import IPOKER, ohh


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", ""),
        ("</game>\n</session>", ""),
        ('<session sessioncode="9">', "<root>"),
        ("Holdem NL", "Holdem БЛ"),
        ("Holdem NL", "Holdem SL"),
        ("$", "RSD"),
        ('type="23"', 'type="6"'),
        ("CQ CJ", "cQ cJ"),
        ('name="" chips="$0"', 'name="idle" chips="$9"'),
    ],
)
def test_ipoker_writes_the_same_hand_in_many_ways(old, new):
    history = read(swap(IPOKER, old, new))
    assert (actions(history), history.hand.holes, history.won) == (
        actions(read(CASH)),
        read(CASH).hand.holes,
        read(CASH).won,
    )


def test_an_ipoker_game_takes_its_sessions_header():
    game = IPOKER[IPOKER.index("<game ") : IPOKER.index("</session")]
    observed = swap(IPOKER, "<nickname>south", "<nickname>N/A")
    found = read_histories((swap(IPOKER, game, game * 2) + observed).encode())
    assert [(each.hero, each.line) for each in found] == [(3, 4), (3, 32), (None, 64)]


def test_an_ipoker_game_without_stakes_is_a_tournament():
    assert read(swap(IPOKER, "NL $0.50/$1", "NL")).hand.setup.payouts == ()


def test_ipoker_fixed_limit_is_a_bare_l():
    assert "The largest raise is to $2" in refusal(swap(IPOKER, "NL $0.50/$1", "L $1/$2")).reason


def with_post(post, bet):
    text = swap(IPOKER, '<round no="0">', f'<round no="0"><action no="2" player="east" {post}/>')
    text = swap(text, '<action no="2" player="north"', '<action no="1" player="north"')
    return swap(text, '$80.50" dealer="0" win="$0" bet="$0"', f'$80.50" dealer="0" win="$0" bet="{bet}"')


def test_an_ipoker_post_above_the_big_blind_is_partly_dead():
    setup = read(with_post('type="2" sum="$1.50"', "$1.50")).hand.setup
    assert (setup.blinds, setup.antes, setup.last_blind) == ((50, 100, 100, 0), (0, 0, 50, 0), 1)


def test_the_ante_of_a_player_who_then_sits_out_stays_in_the_pot():
    text = swap(with_post('type="15" sum="$0.25"', "$0.25"), '<cards type="Pocket" player="east">X X</cards>', "")
    history = read(swap(text, 'player="east" type="0"', 'player="east" type="9"'))
    assert (history.names, pot(history), history.won) == (("west", "north", "south"), 21.75, (-50, 1000, -1050))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('type="5" sum="$6"', 'type="77" sum="$6"', 29, "may move chips"),
        ('type="3" sum="$6"', 'type="3" sum="$7"', 29, "It costs $6 to call"),
        ('no="12"', 'no="x"', 29, "not a number"),
        ('<round no="3">', '<round no="3"', 25, "XML is damaged"),
        ("<gametype>Holdem NL $0.50/$1</gametype>", "", 4, "no <gametype>"),
        ('bet="$0.50"', 'bet="$5"', 29, "The pot is given as $26"),
    ],
)
def test_a_damaged_ipoker_game_is_refused_with_its_line(old, new, line, words):
    skip = refusal(swap(IPOKER, old, new))
    assert words in skip.reason
    assert skip.line == line


def three_bet(raised):

    opening = [("east", "Fold", 0), ("south", "Raise", 2.5), ("west", "Fold", 0), ("north", "Raise", raised)]
    return ohh([*opening, ("south", "Fold", 0)], 5.5, 5.5)


def shove(raised, called):
    opening = [("east", "Fold", 0), ("south", "Raise", 2.5), ("west", "Fold", 0)]
    return ohh([*opening, ("north", "Raise", raised), ("south", "Call", called)], 200.5, 200.5)


@pytest.mark.parametrize(("raised", "called"), [(99, 97.5), (100, 97.5), (100, 100)])
def test_ohh_amounts_are_chips_added_or_totals(raised, called):
    assert actions(read(shove(raised, called))) == "f r250 f r10000 c"


def test_an_ohh_hand_that_fits_both_countings_goes_with_its_file():
    assert actions(read(three_bet(10))) == "f r250 f r1100 f"
    first, _ = read_histories((three_bet(10) + shove(100, 100)).encode())
    assert actions(first) == "f r250 f r1000 f"


def test_ohh_hands_may_come_in_a_list_on_one_line():
    assert [each.hero for each in read_histories(json.dumps([json.loads(ohh())] * 3).encode())] == [3] * 3


def test_ohh_names_its_limit_tournament_cap_and_anonymity():
    history = read(ohh(tournament=True, flags=["Anonymous"], bet_limit={"bet_type": "NL", "bet_cap": 30}))
    assert (history.hand.setup.payouts, history.anonymous, history.hand.setup.stacks) == ((), True, (3000,) * 4)
    walk = [("east", "Fold", 0), ("south", "Fold", 0), ("west", "Fold", 0)]
    assert read(ohh(walk, 1, 1, bet_limit={"bet_type": "FL"})).hand.setup.limit is Limit.FIXED_LIMIT


def test_ohh_ids_may_have_become_floats():
    assert read(re.sub(r'(player_id": \d)', r"\1.0", ohh())) == read(ohh())


def test_an_unknown_ohh_word_never_drops_its_player_from_the_hand_and_is_named_in_the_refusal():
    reason = refusal(ohh().replace('"Fold"', '"Passes"', 1)).reason
    assert 'the turn of UTG ("east")' in reason and '"Passes" is an action that isn\'t known' in reason


def test_an_ohh_fault_has_the_line_of_its_action():
    text = swap(ohh(), '"Bet",\n      "amount": 6', '"Tip",\n      "amount": 6')
    skip = refusal(text)
    assert ("may move chips" in skip.reason, skip.line) == (True, text[: text.index("Tip")].count("\n") + 1)
