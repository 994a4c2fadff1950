import pytest

from coach.features.review.opponents import pool_of
from coach.histories import History, Skip, read_histories

HAND = "1/2, 200 eff. I raise to 6 in the CO with AsKd, {} calls. Flop Kh 8c 4d: x/b8/c. Turn 2s: he bets 20.{} Hero?"


def read(text):
    [history] = read_histories(text.encode())
    return history


def reads_in(text):
    history = read(text)
    assert isinstance(history, History), history.reason
    return [(each.position, *each.habits, *([each.hands, each.street] if each.hands else [])) for each in history.reads]


@pytest.mark.parametrize(
    ("player", "later", "expected"),
    [
        ("BB", "", []),
        ("BB (nit)", "", [("BB", "nit")]),
        ("BB (old guy, super passive)", "", [("BB", "very passive")]),
        ("BB (Calling Station)", "", [("BB", "calling-station")]),
        ("the big blind, a maniac,", "", [("BB", "maniac")]),
        ("a tight passive player in the BB", "", [("BB", "passive", "tight")]),
        ("BB (loose, never bluffs)", "", [("BB", "loose", "never bluffs")]),
        ("BB (young kid)", "", []),
        ("BB", " He never bluffs.", [("BB", "never bluffs")]),
        ("BB", " Villain is a nit.", [("BB", "nit")]),
        ("BB", " He is passive and rarely bluffs.", [("BB", "passive", "seldom bluffs")]),
        ("BB (range: 22-99, kjs+)", "", [("BB", "22-99,KJs+", 0)]),
        ("BB", " I put him on 88, 44 and KQ.", [("BB", "88,44,KQ", 2)]),
        ("BB", " His range is QQ+, AK.", [("BB", "QQ+,AK", 2)]),
    ],
)
def test_a_read_is_kept_with_the_seat_that_it_is_on(player, later, expected):
    assert reads_in(HAND.format(player, later)) == expected


@pytest.mark.parametrize(
    "later",
    [" He is not a nit.", " He never bluffs the river.", " I never bluff.", " I put him on AK.", " I am a nit."],
)
def test_a_denial_a_condition_or_a_guess_at_one_hand_is_no_read_and_is_not_dropped_in_silence(later):
    draft = read(HAND.format("BB", later))
    assert isinstance(draft, Skip) and "couldn't place" in draft.reason and not draft.draft.reads


def test_a_read_on_one_of_two_opponents_who_is_not_named_is_left_out_and_the_reply_says_so():
    history = read("1/2. UTG raises to 8, CO calls, I call on the BTN with 7s7d. He never bluffs.")
    assert not history.reads and any("which opponent your read is on" in each for each in history.assumptions)


@pytest.mark.parametrize(
    ("game", "pool"),
    [
        ("1/2.", "live"),
        ("Live 0.5/1.", "live"),
        ("Home game, 1/2.", "home"),
        ("NL10.", "online"),
        ("0.25/0.50.", "online"),
        ("$0.50/$1.", "online"),
        ("NL500.", None),
        ("100bb.", None),
        ("MTT, 100/200.", None),
        ("Live 4/8 limit.", None),
    ],
)
def test_the_words_or_the_stakes_pick_the_pool(game, pool):
    assert pool_of(read(f"{game} Folds to me on the BTN with AsKd, I raise.")) == pool
