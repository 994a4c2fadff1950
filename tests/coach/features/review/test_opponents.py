import random

import pytest

from coach.api.wire import Refusal, Upload
from coach.features.review.opponents import Opponents, model_named
from coach.histories import History, read_histories
from coach.hud.classifier import TableFormat
from coach.hud.nearest_type import nearest_type
from coach.hud.stats import HudStats
from coach.judge.case import Bots, read_case, write_case
from coach.judge.judge import judge
from coach.judge.verdict import Grade
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.pool_model import Deviation
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.setup import Setup
from tests.pastes import STARS
from tests.players import choice, text_of

SHOVE = (
    "Live 1/2, 200 eff. I raise to 10 on the BTN with AsKd, BB{} calls. Flop Kh 8c 4d: x/b10/c. Turn 2s: x/x."
    " River 9c: he checks, I bet 30, he shoves, I call."
)


def last_verdict(text, against=None):
    [history] = read_histories(text.encode())
    *_, (spot, taken) = history.hand.decisions(history.hero)
    bots = Opponents(against).graded_against(history)
    assert read_case(write_case(spot, taken, bots))[2] == bots
    return judge(spot, taken, bots)


@pytest.mark.parametrize(
    ("read", "against", "marked"),
    [
        (" (old guy, super passive)", "read", True),
        (" (never bluffs)", "read", True),
        (" (nit)", "nit", True),
        (" (maniac)", "read", False),
    ],
)
def test_a_stated_read_grades_a_call_of_a_river_shove_with_one_pair(read, against, marked):
    verdict = last_verdict(SHOVE.format(read))
    assert (verdict.against, verdict.grade in (Grade.MISTAKE, Grade.BLUNDER)) == (against, marked)


def test_a_stated_range_is_the_range_on_its_street_and_leaves_the_earlier_ones_alone():
    text = SHOVE.format("") + " His range is 88, 44, QJs."
    verdict = last_verdict(text)
    assert (verdict.against, verdict.evaluation.combos) == ("read", pytest.approx(10))
    assert verdict.evaluation.equity == pytest.approx(0.4)
    [history] = read_histories(text.encode())
    spot, taken = list(history.hand.decisions(history.hero))[1]
    assert judge(spot, taken, Opponents().graded_against(history)).against != "read"


def test_asking_for_a_model_overrules_the_hand_and_its_reads():
    assert last_verdict(SHOVE.format(" (nit)"), "solver").against == "solver"
    verdict = last_verdict(SHOVE.format(" (nit)"), "online")
    assert (verdict.tip or verdict.against) == "online"


@pytest.mark.parametrize(
    ("typed", "key"),
    [("HOME", "home"), (" live players", "live"), ("a Calling Station", "calling-station"), ("nits", "nit")],
)
def test_a_model_is_named_as_people_type_it(typed, key):
    assert model_named(typed) == key


async def test_a_review_names_its_model_and_one_tap_grades_it_against_another(player):
    screen = await player.settle(await player.review(STARS))
    assert "Your opponents are taken as online players" in text_of(screen) and not choice(screen, "As the hand")
    switched = await player.taps(screen, "Maniac")
    assert "taken each as a Maniac" in text_of(switched)
    assert await player.count("decisions WHERE verdict ->> 'against' = 'maniac'")
    assert "a Maniac" in text_of(await player.settle(await player.review(STARS)))
    assert text_of(await player.taps(switched, "As the hand says")) == text_of(screen)
    files = [Upload(name="hand", content=STARS.encode())]
    again = await player.settle(await player.client.review(player.name, files, None, against="Solver"))
    assert "taken to play well" in text_of(again) and await player.count("hands") == 1
    assert not await player.count(
        "decisions WHERE verdict ->> 'against' IS NOT NULL AND verdict ->> 'against' <> 'solver'"
    )
    with pytest.raises(Refusal, match='no opponents called "sharks"'):
        await player.client.review(player.name, files, None, against="sharks")


async def test_the_reply_says_how_a_read_was_taken_and_a_correction_keeps_it(player):
    screen = await player.settle(await player.review(SHOVE.format(" (old guy, super passive)")))
    said = "Your read BB is taken as a player who is very passive."
    assert said in text_of(screen) and said in text_of(await player.taps(screen, "Fix the hand"))
    assert said not in text_of(await player.settle(await player.review(SHOVE.format(""))))
    assert await player.count("hands") == 1


def test_a_recurring_opponent_moves_the_pool_by_their_earlier_hands_only_and_leaves_no_name():
    chance, histories = random.Random(0), []
    policy = Policy(tuple(Character("home", deviation=Deviation(preflop_folds=each)).style() for each in (0, 0, -4)))
    for number in range(60):
        hand = Hand.deal(Setup.standard([10_000] * 3), shuffled(number))
        while not hand.over:
            hand = hand.act(policy.choose(hand.spot(), chance))
        histories.append(History(hand, "PokerNow", "", 1, ("me", "steady", "splasher"), 0, 1, ""))
    seatings, first_half = (list(map(Opponents().seat, each)) for each in (histories, histories[:30]))
    assert seatings[:30] == first_half and not seatings[10].hands_seen and seatings[-1].hands_seen[2] == 59
    bots = seatings[-1].bots
    assert bots.characters[2].deviation.preflop_folds < -1.5 < bots.characters[1].deviation.preflop_folds
    assert Bots.read(str(bots)) == bots and "splasher" not in str(seatings[-1])


def test_no_type_is_named_whose_stats_are_far_from_the_players():
    passive = {"pfr": (8, 200), "limp": (40, 45), "three_bet": (0, 60), "aggression": (10, 80), "bluff": (0, 12)}
    passive |= {"fold_to_bet": (75, 130), "small": (0, 40), "polarised": (20, 40), "showdown": (20, 90)}
    named = [
        nearest_type(HudStats(hands=200, counts=passive | {"vpip": (vpip, 200)}), TableFormat(6)) for vpip in (30, 90)
    ]
    assert [each and each.key for each in named] == ["old-man", None]


def test_a_pool_tips_a_raise_that_the_solver_lacks_and_charges_no_play_for_missing_it():
    hand = "NL10 6max. I raise to 0.25 in the CO with 6s6c, BB calls. Flop Kd 4d 3h: he bets 0.18, {}"
    called, folded, asked = (last_verdict(hand.format(end)) for end in ("I call.", "I fold.", "hero?"))
    assert (called.grade, called.against, called.tip, called.loss_bb) == (Grade.GOOD, "solver", "online", 0)
    assert called.exploitative.advice.aggressive and asked.best.action.aggressive
    assert folded.against == "online" and not folded.best.action.aggressive
    assert last_verdict(hand.replace("6s6c", "9s8c").format("I call.")).grade is not Grade.BEST


def test_a_missed_bluff_costs_no_more_against_a_pool_than_against_the_solver():
    hand = (
        "NL10 6max. CO raises to 0.22, I call in the SB with 8s7s. Flop Kc 4d 3d: x/x. Turn 5s: x/x. River 5h: I check."
    )
    by_pool, by_solver = last_verdict(hand), last_verdict(hand, "solver")
    gain = by_pool.exploitative.cost(by_pool.exploitative.value(by_pool.taken))
    assert by_pool.tip == "online" and by_pool.exploitative.advice.aggressive and gain > by_solver.loss_bb + 1
    assert (by_pool.marked, by_pool.loss_bb) == (by_solver.marked, by_solver.loss_bb)


def test_a_read_gives_only_a_tip_on_the_size_of_a_standard_bet():
    verdict = last_verdict(SHOVE.format(" (super passive)").partition("/c.")[0] + ".")
    assert (verdict.grade, verdict.tip) == (Grade.GOOD, "read")
    assert verdict.exploitative.advice.to > verdict.taken.to


@pytest.mark.parametrize(
    ("action", "cards", "grade"),
    [
        ("UTG raises to 10, LJ calls, CO calls", "TsTd", Grade.BLUNDER),
        ("UTG raises to 10, LJ calls, CO calls", "AsKd", Grade.BLUNDER),
        ("HJ raises to 10, CO calls", "8s8d", Grade.BLUNDER),
        ("HJ raises to 10, CO calls", "AsQd", Grade.GOOD),
        ("UTG raises to 10", "7s7d", Grade.GOOD),
        ("UTG raises to 10", "JsTs", Grade.BEST),
    ],
)
def test_a_fold_that_the_solver_only_mixes_in_is_marked_where_a_call_would_win_far_more_from_the_pool(
    action, cards, grade
):
    verdict = last_verdict(f"Live 1/2, 9 handed, 300 eff. {action}, I fold on the BTN with {cards}.")
    assert verdict.gto.mix and verdict.gto.is_standard(verdict.gto.value(verdict.taken))
    assert verdict.grade is grade and verdict.tip == ("live" if grade is Grade.GOOD else None)
