import numpy as np
import pytest

from coach.api.wire import Choice
from coach.api.words import percent, signed
from coach.explain.story import label
from coach.features.browser.flop_report import FLOPS_A_TEXTURE, first_bets
from coach.features.browser.opponents import OPPONENTS
from coach.features.browser.place import Origin, Place
from coach.features.browser.range_pages import range_screen
from coach.features.browser.shorthand import read_line
from coach.features.browser.strategies import as_in_the_verdict, strategy_at
from coach.judge.cache import IN_MEMORY
from coach.judge.case import write_case
from coach.judge.evaluators.rollout import rollout_values
from coach.judge.judge import judge
from coach.judge.verdict import Method
from engine.equity.flops import FlopTexture
from engine.rules.betting import CHECK, FOLD
from engine.rules.hand import Spot
from engine.rules.ranges import COMBOS, combo
from tests.hands import play
from tests.verdicts import BOARD, TO_THE_RIVER, button

TO_THE_FLOP = "f f f r250 f c /"


def opened(actions, cards, bots=None, **options):
    """The verdict on the big blind's last action, and the browser's place as it opens from it."""
    hand = play(actions, cards={"BB": cards}, board=BOARD, **options)
    spot, taken = hand.before(len(hand.moves) - 1).spot(), hand.moves[-1].action
    verdict = judge(spot, taken, bots)
    origin = Origin(case=write_case(spot, taken, bots), verdict=verdict, leave=Choice(id="go.play", label="Back"))
    return verdict, Place.model_validate_json(Place.of_verdict(origin).model_dump_json(exclude_defaults=True))


def assert_the_screen_has_its_figures(verdict, place):
    line = range_screen(place, "ab", IN_MEMORY).sections[0].lines[-1].text
    for value in verdict.evaluation.values:
        often = value.frequency if verdict.against_solver else value == verdict.best
        assert f"{percent(often)} {label(value.action, place.hand.betting).lower()} ({signed(value.ev_bb, 2)})" in line


@pytest.mark.parametrize(
    ("actions", "cards", "method"),
    [
        ("f f f r250 f r1200", "Ad5d", Method.CHARTED),
        (f"{TO_THE_FLOP} x b180 c", "9c8c", Method.LEARNED),
        (f"{TO_THE_FLOP} x b180 c / b500", "9c8c", Method.SOLVED),
        pytest.param(f"{TO_THE_FLOP} x b180 f", "9c8c", Method.BUCKETED, marks=pytest.mark.slow),
        (f"{TO_THE_RIVER} b500", "Kh8h", Method.SOLVED),
        ("f f r250 c f c / x", "9c8c", Method.LEARNED),
    ],
    ids=["preflop", "quick solve", "full solve and an odd size", "full flop", "river", "three ways"],
)
def test_the_browser_opened_from_a_verdict_has_its_figures_for_the_hand(actions, cards, method):
    verdict, place = opened(actions, cards)
    assert verdict.evaluation.method is method
    # This is the whole range's own table, with nothing copied into it from the verdict.
    found, held = strategy_at(place, IN_MEMORY), combo(place.cards)
    assert found.actions == tuple(value.action for value in verdict.evaluation.values)
    assert found.values_bb[:, held] == pytest.approx([value.ev_bb for value in verdict.evaluation.values], abs=1e-6)
    frequencies = [value.frequency for value in verdict.evaluation.values]
    assert found.strategy[:, held] == pytest.approx(frequencies, abs=0.02)
    assert as_in_the_verdict(place, found).strategy[:, held] == pytest.approx(frequencies)
    assert_the_screen_has_its_figures(verdict, place)


def test_a_step_back_stays_in_the_verdicts_own_tree():
    _, place = opened(f"{TO_THE_RIVER} x b500 c", "Kh8h")
    bettor = place.previous()
    assert 500 in [action.to for action in strategy_at(bettor, IN_MEMORY).actions]
    assert bettor.after(place.hand.moves[-1].action) == place and place.at_origin


def test_against_a_known_type_the_range_exploits_them_and_the_hand_is_as_graded():
    verdict, place = opened(f"{TO_THE_RIVER} x b680 c", "9c8c", button("old-man"))
    assert place.against == "old-man" and verdict.best.action == FOLD
    assert_the_screen_has_its_figures(verdict, place)
    exploit, solver = (
        strategy_at(place.model_copy(update={"against": key}), IN_MEMORY) for key in ("old-man", "solver")
    )
    own = solver.ranges[place.seat]
    assert np.array_equal(exploit.ranges[place.seat], own)
    assert exploit.strategy[0] @ own > 1.1 * solver.strategy[0] @ own  # He never bluffs, so more is folded.
    assert exploit.strategy[0, combo(place.cards)] == 1


@pytest.mark.parametrize("key", [key for key in OPPONENTS if key != "solver"])
def test_each_opponent_model_shows_its_own_play(key):
    place = read_line("BB vs BTN, Ks9h4d, x").model_copy(update={"against": key})
    found = strategy_at(place, IN_MEMORY)
    assert found.values_bb is None and found.actions[0] == CHECK
    assert found.strategy.sum(axis=0)[found.ranges[place.seat] > 0] == pytest.approx(1, abs=1e-4)


@pytest.mark.slow
def test_the_play_against_a_type_loses_little_to_each_hands_own_rollout():
    chance, losses, misses = np.random.default_rng(0), [], []
    lines = {
        "x b33": "nit",
        "x": "calling-station",
        "x b33 c 9h x b75": "maniac",
        "x b33 c 9h x x 4c b75": "loose-fish",
    }
    for line, key in lines.items():
        place = read_line(f"BTN vs BB, Ks7h2d, {line}")
        place, situation = place.model_copy(update={"against": key, "hero": place.seat}), place.hand.situation()
        found, policy = strategy_at(place, IN_MEMORY), OPPONENTS[key].policy(situation.setup, place.hero)
        own, pot_bb = found.ranges[place.seat], situation.betting.pot / 100
        for held in chance.choice(len(own), 15, p=own / own.sum()):
            spot = Spot(situation, tuple(COMBOS[held].tolist()))
            played = rollout_values(spot, found.actions, policy, policy.weights(situation))
            values = np.array([value.ev_bb for value in played.values])
            losses.append((values.max() - values @ found.strategy[:, held]) / pot_bb)
            misses.append(abs(values - found.values_bb[:, held])[values != 0].mean() / pot_bb)
    print(f"The play loses {np.mean(losses):.2%} of the pot, and a value is off by {np.mean(misses):.1%}.")
    assert np.mean(losses) < 0.005 and np.mean(misses) < 0.06


@pytest.mark.slow
def test_the_report_on_flops_is_near_a_larger_sample_and_the_full_solve():
    place, by_sample, by_solve = read_line("BTN vs BB"), [], []

    def checks(flops):
        return first_bets(place.hand, flops)[place.hero]["Check"]

    for texture in FlopTexture:
        by_sample.append(checks(texture.sample(FLOPS_A_TEXTURE)) - checks(texture.sample(20)))
        [flop] = texture.sample(1)
        full = strategy_at(place.dealt(flop).after(CHECK), IN_MEMORY)
        by_solve.append(checks([flop]) - np.average(full.strategy[0], weights=full.ranges[place.hero]))
    for name, gaps in (("20 flops", by_sample), ("the full solve", by_solve)):
        print(
            f"Beside {name}: off by {np.abs(gaps).mean():.1%}, and at most {np.abs(gaps).max():.1%}.", np.round(gaps, 2)
        )
        assert np.abs(gaps).mean() < 0.1
