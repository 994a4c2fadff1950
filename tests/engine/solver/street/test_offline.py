import math
import random
from itertools import combinations

import numpy as np
import pytest
from treys import Card, Evaluator

from engine.errors import Illegal
from engine.rules.cards import parse_cards, spell
from engine.rules.ranges import COMBOS, Range
from engine.solver.street.offline import solve_multiway

POT, STACK = 100, 250
SIZES = {"pot": POT, "stack": STACK, "bets": (0.5,), "raises": (math.inf,)}


def ranges(*texts):
    return np.array([Range.parse(text).weights for text in texts])


def every_deal(solved, board, weights):
    """Each player's value and the gain of their best response, by playing the strategy out on every deal."""
    players = len(weights)
    combos = [next(each.combos for each in solved.decisions.values() if each.player == p) for p in range(players)]

    def along(player, row):
        return np.reshape(row, [-1 if each == player else 1 for each in range(players)])

    def treys(cards):
        return [Card.new(spell([card])) for card in cards]

    judge = Evaluator()
    ranks = [along(p, [judge.evaluate(treys(board), treys(COMBOS[c])) for c in combos[p]]) for p in range(players)]
    bits = [along(p, (1 << COMBOS[combos[p]].astype(np.int64)).sum(axis=1)) for p in range(players)]
    deals = math.prod(along(p, weights[p, combos[p]]) for p in range(players))
    deals = deals * math.prod(first & second == 0 for first, second in combinations(bits, 2))

    def values(me, line, put, live, reach):
        if line not in solved.decisions:
            rivals = [ranks[p] for p in live if p != me]
            share = math.prod(ranks[me] <= each for each in rivals) / (1 + sum(ranks[me] == each for each in rivals))
            won = reach * ((me in live) * share * (POT + sum(put)) - put[me])
            return np.tile(won.sum(axis=tuple(p for p in range(players) if p != me)), (2, 1))
        decision, below = solved.decisions[line], []
        actor = decision.player
        for word, mix in zip(decision.actions, decision.strategy, strict=True):
            to = put[actor] if word == "f" else float(word[1:] or max(put))
            after = [*put[:actor], to, *put[actor + 1 :]], live - {actor} if word == "f" else live
            below.append(values(me, (*line, word), *after, reach if actor == me else reach * along(actor, mix)))
        followed, best = np.swapaxes(below, 0, 1)
        if actor != me:
            return np.sum(below, axis=0)
        return np.array([(followed * decision.strategy).sum(axis=0), best.max(axis=0)])

    found = [values(p, (), [0] * players, set(range(players)), deals).sum(axis=1) for p in range(players)]
    followed, best = np.transpose(found) / deals.sum()
    return followed, best - followed


def random_spot(seed, players, combos, deck):
    """Ranges drawn from a short deck, so that they share many cards and often tie."""
    chance = random.Random(seed)
    cards = chance.sample(range(52), deck + 5)
    possible, weights = np.flatnonzero(np.isin(COMBOS, cards[5:]).all(axis=1)), np.zeros((players, len(COMBOS)))
    for row in weights:
        row[chance.sample(list(possible), combos)] = [chance.uniform(0.1, 1) for _ in range(combos)]
    return tuple(cards[:5]), weights


@pytest.mark.parametrize("seed", range(6))
def test_three_players_values_and_exploitability_are_those_of_playing_out_every_deal(seed):
    board, weights = random_spot(seed, 3, 25, deck=12)
    solved = solve_multiway(board, weights, **SIZES)
    values, gains = every_deal(solved, board, weights)
    assert solved.values == pytest.approx(values, abs=0.005) and sum(solved.values) == pytest.approx(POT, abs=0.005)
    assert solved.exploitability == pytest.approx(gains.max(), abs=0.005) and gains.max() < 0.505


@pytest.mark.parametrize("seed", range(3))
def test_four_players_come_near_an_equilibrium_of_the_real_deals(seed):
    board, weights = random_spot(seed, 4, 18, deck=30)
    solved = solve_multiway(board, weights, **SIZES)
    values, gains = every_deal(solved, board, weights)
    print(
        f"Values are off by {abs(solved.values - values).max():.2f}% of the pot, and a player gains {gains.max():.2f}%."
    )
    assert solved.values == pytest.approx(values, abs=1) and gains.max() < 1


@pytest.mark.parametrize("seed", range(8))
def test_a_long_solve_in_which_most_lines_are_abandoned_still_shares_out_the_pot(seed):
    board, weights = random_spot(seed, 3, 80, deck=20)
    solved = solve_multiway(board, np.ceil(weights), **SIZES, accuracy=0.05)
    assert sum(solved.values) == pytest.approx(POT, abs=0.005)
    assert all(np.isfinite(each.strategy).all() for each in solved.decisions.values())


@pytest.mark.parametrize("players", [3, 4])
def test_a_board_that_plays_is_split_evenly(players):
    solved = solve_multiway(
        parse_cards("AsKsQsJsTs"), ranges(*("22,98o", "33,76o", "44,A5o", "KQo")[:players]), **SIZES
    )
    assert solved.values == pytest.approx([POT / players] * players, abs=0.5)


def test_a_raise_reopens_the_betting_for_those_who_called_and_not_for_those_who_folded():
    solved = solve_multiway(parse_cards("Ks9s2dJh4c"), ranges("AA", "QQ", "TT", "88"), **SIZES)
    turns = {" ".join(line): (each.player, each.actions) for line, each in solved.decisions.items()}
    assert turns["x b50 c f"] == (0, ("f", "c", "r250"))
    assert turns["x b50 c f r250"] == (1, ("f", "c")) and turns["x b50 c f r250 f"] == (2, ("f", "c"))
    assert not {"x b50 c f r250 f c", "x b50 c f c", "x x x x", "b50 f f f"} & set(turns)


@pytest.mark.parametrize(("pot", "bet"), [(200, 66), (25, 8), (10, 3.3), (1, 0.33), (0.15, 0.05)])
def test_bets_are_rounded_to_a_unit_that_suits_the_pot(pot, bet):
    solved = solve_multiway(
        parse_cards("Ks9s2dJh4c"), ranges("AA", "QQ", "TT"), pot=pot, stack=pot, bets=(0.33,), raises=()
    )
    assert solved.bets == (bet,)


@pytest.mark.parametrize(
    ("board", "texts", "change", "cause"),
    [
        ("Ks9s2dJh", ("AA", "AA", "AA"), {}, "can't all be dealt"),
        ("Ks9s2dJh4c", ("AA", "KsQs", "TT"), {}, "range 2"),
        ("Ks9s2dJh4c", ("AA", "AA", "AA"), {}, "can't all be dealt"),
        ("Ks9s2dJh4c", ("AA", "AA", "AA", "QQ"), {}, "can't all be dealt"),
        ("Ks9s2dJh4c", ("QQ", "AA", "AA", "AA"), {}, "can't all be dealt"),
        ("Ks9s2dJh4c", ("AA", "QQ", "TT"), {"stack": 10_000, "raises": (1.1, 2)}, "6,000 nodes"),
        ("Ks9s2dJh4c", ("random",) * 4, {"stack": 400, "bets": (0.5, 1), "raises": (3, math.inf)}, "too large"),
    ],
)
def test_a_spot_that_cant_be_solved_is_refused_by_its_cause(board, texts, change, cause):
    with pytest.raises(Illegal, match=cause):
        solve_multiway(parse_cards(board), ranges(*texts), **(SIZES | change))


@pytest.mark.parametrize("board", ["Ks9s2d", "Ks9s2dJh"])
def test_a_flop_or_turn_is_solved_to_the_end_of_its_street(board):
    weights = ranges("22+,A2s+,KTs+,QJs,AJo+", "77+,ATs+,KQs,AQo+", "22-99,A2s-A9s,T9s,87s,65s,KQo")
    solved = solve_multiway(parse_cards(board), weights, **SIZES)
    assert solved.exploitability is None and sum(solved.values) == pytest.approx(POT, abs=3)
    facing = solved.decisions["x", "b50"]
    mixes = dict(zip((spell(COMBOS[each, ::-1].tolist()) for each in facing.combos), facing.strategy.T, strict=True))
    assert facing.actions == ("f", "c", "r250") and mixes["9h9d"][0] < 0.01 and mixes["6h5h"][0] > 0.99
