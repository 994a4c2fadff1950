"""Wordings that only some of a site's hands have, and histories that no reader knows."""

import json
from decimal import Decimal

import pytest

from coach.histories import History, read_histories
from coach.histories.export.phh import write_phh
from engine.rules.cards import spell
from engine.rules.notation import read_hand, write_hand
from tests.coach.histories.samples import CASH, SAMPLE, actions, pot, read, refusal, swap, unraked
from tests.coach.histories.sites.sample_histories import (
    COINPOKER,
    GGPOKER,
    IGNITION,
    IPOKER,
    OLD_WPN,
    PACIFIC,
    PARTYPOKER,
    ROWS,
    SAMPLE_HISTORIES,
    WINAMAX,
    log,
    ohh,
)

GERMAN = """\
PokerStars Hand Nr. 250000000007: Hold'em No Limit ($0.50/$1.00 USD) - 01.03.2024 20:00:00 MEZ
Tisch 'Vega' 6-max Platz Nr. 1 ist der Button
Platz 1: north ($100 in Chips)
Platz 2: south ($100 in Chips)
north: setzt Small Blind $0.50
south: setzt Big Blind $1
south bekommt: [Qc Jc]
north: passt
"""
STRANGE_ROOM = """\
Stage #77000123: Holdem No Limit $1 - 2009-03-01 20:00:00 (ET)
Table: VEGA (Real Money) Seat #1 is the dealer
Seat 1 - NORTH ($100 in chips)
Seat 2 - HERO ($100 in chips)
NORTH - Posts small blind $0.50
HERO - Posts big blind $1
Dealt to HERO [Qc Jc]
NORTH - Raises $2.50 to $3
HERO - Folds
"""


@pytest.mark.parametrize("amount", ["97.50", "95.50"], ids=["the whole bet", "the raise"])
def test_an_all_in_raise_may_give_one_amount(amount):
    text = COINPOKER.partition("north: calls ₮2")[0] + f"north: raises ₮{amount} and is all-in\nsouth: folds"
    assert actions(read(text)).endswith("x b200 r9750 f")
    assert "said to be all-in" in refusal(swap(text, amount, "50")).reason


@pytest.mark.parametrize("game", ["NLH No Limit", "Tournament #7, PLO Club NLH No Limit - Level1"])
def test_clubgg_abbreviates_the_game(game):
    assert actions(read(swap(GGPOKER, "Hold'em No Limit", game))) == actions(read(CASH))


def test_ggpoker_may_give_the_flop_in_another_order_later():
    assert read(swap(GGPOKER, "TURN *** [Ks Jh 4s]", "TURN *** [4s Ks Jh]")).hand == read(GGPOKER).hand
    assert "The board is" in refusal(swap(GGPOKER, "TURN *** [Ks Jh 4s]", "TURN *** [4h Ks Jh]")).reason


@pytest.mark.parametrize(
    ("river", "played", "won"),
    [
        ("north: Bet & Muck $6\nsouth: calls $6\nnorth: Bet & Muck folds\nsouth collected $21", "b600 c", 1050),
        ("north: bets $6\nsouth: Bet & Muck $6 to $12\nnorth: folds\nsouth collected $21", "b600 r1200 f", 1050),
    ],
    ids=["called", "a raise"],
)
def test_bet_and_muck_is_a_bet(river, played, won):
    text = GGPOKER.partition("north: bets $6")[0] + swap(river, "folds\nsouth collected $21", "folds\n")
    returned = "Uncalled bet ($6) returned to south\n" if "r1200" in played else ""
    history = read(f"{text}{returned}south collected $21 from pot")
    assert actions(history).endswith(played) and history.won[3] == won


def test_ignition_may_write_an_opening_all_in_as_a_raise():
    text = IGNITION.partition("Big Blind : Bets $6")[0] + "Big Blind : All-in(raise) $95.50 to $95.50\n"
    assert actions(read(text + "Dealer  [ME] : Folds")).endswith("x x b9550 f")


def test_an_888_player_who_declines_a_blind_is_not_dealt_in():
    text = swap(swap(PACIFIC, "Seat 6:", "Seat 5: idle ( $9 )\nSeat 6:"), "west posts", "idle folds\nwest posts")
    assert unraked(read(text)) == SAMPLE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("east folds", "east Forward Folds"),
        ("south raises 2.50 to 2.50\nwest folds", "west Forward Folds\nsouth raises 2.50 to 2.50"),
    ],
    ids=["in turn", "ahead of it"],
)
def test_a_forward_fold_is_a_fold(old, new):
    assert unraked(read(swap(PARTYPOKER, old, new))) == SAMPLE


@pytest.mark.parametrize(("setting", "win"), [("false", "10"), ("true", "9")])
def test_an_ipoker_win_counts_an_uncalled_bet_unless_the_session_says_otherwise(setting, win):
    text = swap(IPOKER, "<gametype>", f"<uncalled_bet_enabled>{setting}</uncalled_bet_enabled><gametype>")
    text = swap(text, 'type="5" sum="$6"', 'type="5" sum="$1"').replace('type="3" sum="$6"', 'type="0" sum="$0"')
    text = swap(text, 'win="$20.50" bet="$10.50"', f'win="${win}" bet="$5.50"').replace('bet="$10.50"', 'bet="$4.50"')
    assert read(text).won == (-50, 450, 0, -450)


def test_open_hand_history_may_list_cards_with_the_players():
    document = json.loads(ohh())
    document["ohh"]["players"][2]["cards"] = document["ohh"]["rounds"][0]["actions"].pop(2)["cards"]
    history = read(json.dumps(document))
    assert (history.hero, spell(history.hand.holes[3])) == (3, "QcJc")


@pytest.mark.parametrize("name", ["north\0", "\x1b[32mnorth\x1b[0m", "nor\u200dth"])
def test_a_name_in_json_loses_what_is_invisible_even_where_it_is_escaped(name):
    assert read(swap(ohh(), '"north"', json.dumps(name))).names[1] == "north"


def test_a_wpn_jackpot_table_drops_chips_that_its_total_leaves_out():
    short = swap(swap(OLD_WPN, "Pot: 20.50", "Pot: 20.25"), "Collects: 20.50", "Collects: 20.25")
    assert "The pot is given as" in refusal(short).reason
    history = read(swap(short, "Beach - 2", "Beach (JP)"))
    assert (pot(history), history.won[1]) == (Decimal("21.50"), 975)
    assert "The pot is given as" in refusal(swap(swap(OLD_WPN, "Beach - 2", "(JP)"), "Pot: 20.50", "Pot: 10")).reason


def test_a_small_raise_over_a_pokernow_straddle_is_read_at_its_own_size():
    top = ROWS.partition("<east> folds")[0] + "<east> posts a straddle of 2.00\n<south> raises to 3.00\n<west> folds\n"
    end = "<north> folds\n<east> folds\nUncalled bet of 1.00 returned to <south>\n<south> collected 5.50 from pot\n"
    history = read(log(top + end), "south")
    assert (pot(history), history.won) == (Decimal("5.50"), (-50, -100, -200, 350))
    assert history.hand.moves[0].action.to == 300

    hand = read(log(top + "<north> calls 3.00\n<east> raises to 4.00\n"), "south").hand
    assert [move.action.to for move in hand.moves] == [300, 0, 300, 400]
    assert read_hand(write_hand(hand)) == hand
    assert read(write_phh(hand, None)).hand.setup.small_raises
    assert "smallest raise is to 3" in refusal(log(top.replace("to 3.00", "to 2.50"))).reason
    assert not read(log(ROWS)).hand.setup.small_raises


@pytest.mark.parametrize(
    ("text", "total", "read_as_whole"),
    [
        (CASH, "Total pot $21.50 | Rake $1", True),
        (CASH, "Total pot $2", True),
        (CASH, "Total pot $20 | Rake $1", False),
        (CASH, "Total pot $2 | Rake $1", False),
        (CASH, "Total pot $19", False),
        (WINAMAX, "Total pot 20.50€ | Rake", True),
        (WINAMAX, "Total pot 30€ | Rake 1€", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_total_on_the_last_line_is_checked_unless_a_cut_explains_it(text, total, read_as_whole):
    [found] = read_histories((text.partition("Total pot")[0] + total).encode())
    assert isinstance(found, History) if read_as_whole else "The pot is given as" in found.reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STRANGE_ROOM, "not supported"),
        (swap(CASH, "PokerStars Hand #1001", "Lakeside Hand #7700012"), "not supported"),
        (
            '<?xml version="1.0"?>\n<Game id="5" stakes="1/2"><Action>I raise AhKd to 6 on the BTN</Action>',
            "not supported",
        ),
        ('{"table": "1/2", "story": "I raise AhKd to 6 on the BTN, BB folds"}', "not supported"),
        (swap(CASH, "PokerStars Hand #1001", "Lakeside Deal 7f"), "not supported"),
        (GERMAN, "another language"),
        (swap(GERMAN, "Hand Nr. ", "Hand #"), "another language"),
        (swap(GERMAN, "Platz", "Koht"), "another language"),
    ],
    ids=[
        "another layout",
        "a familiar layout",
        "no long number",
        "XML",
        "JSON",
        "German",
        "an English title",
        "an unlisted language",
    ],
)
def test_an_unknown_room_or_language_is_refused_by_that_cause(text, cause):
    assert cause in refusal(text).reason


@pytest.mark.parametrize(
    ("other", "cause"),
    [(swap(CASH, "PokerStars Hand #1001", "Lakeside Hand #7700012"), "not supported"), (GERMAN, "another language")],
    ids=["room", "language"],
)
def test_such_a_hand_is_refused_among_others(other, cause):
    first, skip, last = read_histories((CASH + other + CASH).encode())
    assert (first.hand, skip.line, last.hand) == (read(CASH).hand, 36, read(CASH).hand) and cause in skip.reason


@pytest.mark.parametrize(
    ("site", "hour"),
    [
        ("PokerStars", "03-02T01"),
        ("GGPoker", "03-02T01"),
        ("PartyPoker", "03-02T01"),
        ("WPN", "03-01T20"),
        ("Winamax", "03-01T20"),
        ("888", "03-01T20"),
        ("Ignition", "03-01T20"),
        ("PokerNow", "03-01T20"),
    ],
)
def test_the_time_of_a_hand_is_read(site, hour):
    assert read(SAMPLE_HISTORIES[site]).played_at.isoformat() == f"2024-{hour}:00:00+00:00"
