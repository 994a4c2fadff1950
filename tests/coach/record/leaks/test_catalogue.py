import pytest

from coach.judge.judge import judge
from coach.judge.verdict import ActionEV, Evaluation, Exploit, Grade, Verdict
from coach.record.leaks.catalogue import LEAKS, leaks_at
from engine.rules.games import Game
from engine.rules.notation import read_action
from engine.rules.setup import Limit
from tests.hands import play
from tests.verdicts import BOARD, TO_THE_RIVER

LIMIT_FLOP = "f f f r200 f c / b100"
CASES = {
    "open_limping": ("f", "c", "r250", 0.5),
    "too_many_pots": ("r250", "c", "f", 0.3),
    "surrendered_big_blind": ("f f f r250 f", "f", "c", 0.4),
    "too_tight": ("f f f", "f", "r250", 0.5),
    "sticky_preflop": ("r250 r800 f f f f", "c", "f", 0.3),
    "flop_folds": ("f f f r250 f c / x b180", "f", "c", 0.4),
    "late_folds": (f"{TO_THE_RIVER} x b680", "f", "c", 0.4),
    "chasing": ("f f f r250 f c / x b900", "c", "f", 0.1),
    "paying_off": (f"{TO_THE_RIVER} x b680", "c", "f", 0.1),
    "river_checks": (f"{TO_THE_RIVER} x", "x", "b600", 0.9),
    "missed_value": ("f f f r250 f c / x", "x", "b400", 0.9),
    "set_mining": ("r250 r800 f f f f", "c", "f", 0.3),
    "speculative_folds": ("f f f", "f", "r250", 0.5),
    "one_pair_stacks": (f"{TO_THE_RIVER} x b680", "r9570", "c", 0.6),
    "too_passive": ("f f f r250 f", "c", "r1000", 0.7),
    "bad_bluffs": (f"{TO_THE_RIVER} x", "b600", "x", 0.1),
    "overplaying": (f"{TO_THE_RIVER} x b680", "r2000", "c", 0.6),
    "sizing": (f"{TO_THE_RIVER} x", "b100", "b900", 0.9),
    "tight_shoves": ("f f f", "f", "r1000", 0.5),
    "wide_bubble_calls": ("f f f r1000 f", "c", "f", 0.5),
    "cold_calls": ("r200", "c", "r300", 0.5),
    "capping": (f"{LIMIT_FLOP} r200", "r300", "c", 0.4),
    "free_cards": (LIMIT_FLOP, "c", "r200", 0.4),
    "flat_calls": (LIMIT_FLOP, "c", "r200", 0.8),
    "dropped_draws": (LIMIT_FLOP, "f", "c", 0.3),
    "river_folds": (f"{LIMIT_FLOP} c / x x / b200", "f", "c", 0.3),
}
CARDS = {"set_mining": "5c5d", "speculative_folds": "8c7c", "one_pair_stacks": "KcJd"}
CARDS |= dict.fromkeys(("free_cards", "dropped_draws"), "JcTd")
TABLES = {
    Game.TOURNAMENT: {"terms": {"payouts": (30, 25, 20, 15, 10), "stacks": (1_000,) * 6}},
    Game.LIMIT: {"terms": {"limit": Limit.FIXED_LIMIT, "cap": 4}},
}
EXPLOITS = {
    "bluffing_callers": (f"{TO_THE_RIVER} x", "b600", "x", "calls_too_much"),
    "paying_honest_bets": (f"{TO_THE_RIVER} x b680", "c", "f", "rarely_bluffs"),
    "missed_exploits": (f"{TO_THE_RIVER} x", "x", "b600", "folds_too_much"),
}


def spot_of(line, cards="Jc8d", **options):
    hand = play(line, board=BOARD, **options)
    return play(line, board=BOARD, cards={hand.setup.positions[hand.betting.seat]: cards}, **options).spot()


def evaluation_for(best, equity=0.5):
    return Evaluation(
        method="solved", equity=equity, combos=1, values=[ActionEV(action=best, ev_bb=1, frequency=1)], advice=best
    )


def named(spot, taken, best, equity=0.5, grade="inaccuracy"):
    taken, best = (read_action(word, spot.betting) for word in (taken, best))
    evaluation = evaluation_for(best, equity)
    return leaks_at(spot, Verdict(version=1, taken=taken, villains=(0,), pot_odds=None, gto=evaluation, grade=grade))


@pytest.mark.parametrize("key", [key for key in LEAKS if key not in EXPLOITS])
def test_each_leak_is_named_for_its_own_mistake_and_never_for_the_best_play(key):
    line, *decision = CASES[key]
    spot = spot_of(line, CARDS.get(key, "Jc8d"), **TABLES.get(LEAKS[key].game, {}))
    for grade, shown in (("inaccuracy", key), ("good", key if LEAKS[key].even_if_good else None), ("best", None)):
        chances, leak = named(spot, *decision, grade)
        assert key in chances and leak == shown


@pytest.mark.parametrize("key", EXPLOITS)
def test_sound_play_that_misses_an_exploit_shows_only_a_leak_of_not_adjusting(key):
    line, taken, best, tendency = EXPLOITS[key]
    spot = spot_of(line)
    taken, best = (read_action(word, spot.betting) for word in (taken, best))
    evaluations = {"gto": evaluation_for(taken), "exploitative": evaluation_for(best)}
    exploit = Exploit(seat=5, tendency=tendency, taken=False)
    missed = Verdict(
        version=1, taken=taken, villains=(0,), pot_odds=None, against="nit", grade="mistake", **evaluations
    )
    assert leaks_at(spot, missed)[1] is None  # It is no leak that would lower a rating.
    missed = missed.model_copy(update={"exploit": exploit})
    assert leaks_at(spot, missed)[1] == key
    chances, leak = leaks_at(spot, missed.model_copy(update={"taken": best, "grade": Grade.BEST}))
    assert key in chances and leak is None


def test_a_mistake_that_one_leak_claims_is_no_clean_chance_for_a_wider_one():
    chances, leak = named(spot_of("f f f r250 f", "8c7c"), "f", "c")
    assert leak == "surrendered_big_blind" and not {"speculative_folds", "too_tight"} & set(chances)


def test_a_suited_connector_is_speculative_only_with_deep_stacks():
    assert named(spot_of("f f f", "8c7c", stacks={"BTN": 2_000}), "f", "r250")[1] == "too_tight"


def test_a_limp_is_marked_and_is_a_leak_however_little_it_costs():
    spot = spot_of("f", "KhQd")
    limp = judge(spot, spot.betting.check_or_call())
    assert limp.marked and leaks_at(spot, limp)[1] == "open_limping"
    assert leaks_at(spot, judge(spot, limp.best.action))[1] is None


def test_a_small_call_with_one_pair_is_no_stack_off():
    assert named(spot_of(f"{TO_THE_RIVER} x b680", "KcJd"), "c", "f")[1] == "paying_off"
