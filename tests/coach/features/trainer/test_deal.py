from collections import Counter

import pytest

from coach.api.wire import Refusal
from coach.features.trainer.deal import deal
from coach.features.trainer.phrases import PHRASES
from coach.features.trainer.play_on import goes_on, play_on
from coach.features.trainer.range_strategy import RangeStrategy
from coach.features.trainer.spot_filter import plain_words, read_filter
from coach.features.trainer.spot_types import SpotType
from coach.features.trainer.starts import could_deal
from coach.judge.cache import IN_MEMORY, MemoryCache
from coach.judge.evaluators.postflop import PostflopEvaluator
from engine.equity.showdown import net_result
from engine.rules.betting import FOLD, Kind, Street
from engine.rules.cards import parse_cards
from engine.rules.formation import Formation
from engine.rules.hand import Spot
from engine.rules.notation import read_hand, write_action, write_hand
from engine.rules.ranges import COMBO_TO_CLASS, Range, combo
from engine.rules.symmetry import canonical
from tests.hands import play


class CountedCache(MemoryCache):
    solves = 0

    def solution(self, key, solve):
        def counted():
            self.solves += 1
            return IN_MEMORY.solution(key, solve)

        return super().solution(key, counted)


def dealt(topic, count, cache=IN_MEMORY, player="player"):
    wanted = read_filter(plain_words(topic))
    return [deal(wanted, player, number, cache) for number in range(count)]


def line(spot):
    """The actions so far without their sizes or the folds, as in "rc xb"."""
    moves = [move for move in spot.situation.moves if move.action != FOLD]
    streets = range(spot.betting.street + 1)
    return " ".join("".join(write_action(m.action)[0] for m in moves if m.before.street == each) for each in streets)


def seat(spot):
    return spot.betting.setup.positions[spot.seat]


def chances(spot):
    """How often the solver makes each kind of play with the hand, and the hand's weight in the range."""
    solved, by_kind = canonical(spot), Counter()
    decision = RangeStrategy.at(solved.situation)
    for action, row in zip(decision.actions, decision.strategy, strict=True):
        by_kind[action.kind] += row[combo(solved.cards)]
    return by_kind, decision.weights[combo(solved.cards)]


NAMED = {
    "squeeze": (12, lambda at: line(at) == "rc" and at.betting.answered[at.seat] is None),
    "isolating limpers": (12, lambda at: line(at) in ("c", "cc") and at.betting.answered[at.seat] is None),
    "btn-preflop": (12, lambda at: seat(at) == "BTN" and not at.situation.board),
    "BB vs CO preflop": (4, lambda at: seat(at) == "BB" and line(at) in ("r", "rrr") and at.betting.live == (1, 4)),
    "facing a 4-bet": (4, lambda at: line(at) == "rrr"),
    "UTG+1 first in": (2, lambda at: (seat(at), line(at), at.betting.setup.seats) == ("UTG+1", "", 9)),
    "BB facing an open, 3x opens": (4, lambda at: at.betting.current_bet == 300),
    "40 bb tournament": (3, lambda at: set(at.betting.setup.stacks) == {4000} and at.betting.setup.payouts == ()),
    "multiway flop": (3, lambda at: len(at.betting.live) > 2 and at.betting.street is Street.FLOP),
    "paired flops": (3, lambda at: len({card // 4 for card in at.situation.board}) < len(at.situation.board) == 3),
    "CO vs BB flop, Ks7h2d": (3, lambda at: at.situation.board == parse_cards("Ks7h2d") and seat(at) == "CO"),
    "sb-vs-btn-3-bet-pot-flop": (3, lambda at: Formation.of(at.situation) == Formation("SB", "BTN", 2)),
    "BB vs BTN turn facing a barrel": (3, lambda at: line(at) == "rc xbc xb" and seat(at) == "BB"),
}


@pytest.mark.parametrize("topic", NAMED)
def test_a_topic_deals_only_what_it_names(topic):
    count, holds = NAMED[topic]
    for spot in dealt(topic, count):
        assert holds(spot) and read_hand(write_hand(spot.as_hand())).spot() == spot


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for facet in PHRASES.values() for name in facet])
def test_every_phrase_deals_hands_from_the_range_at_spots_that_fit_it(name):
    wanted = read_filter(plain_words(name))
    for spot in dealt(name, 4):
        assert wanted.fits(SpotType.of(spot.situation)) and spot.betting.setup in wanted.setups
        assert wanted.fits_flop(spot.situation.board[:3]) and chances(spot)[1] > 0.01
        assert could_deal(wanted, spot) == (wanted.strong is None)


def test_forty_c_bets_meet_many_flops_and_need_both_answers():
    spots = dealt("BTN vs BB flop c-bets", 40, cache := CountedCache(99))
    assert {(seat(spot), line(spot), spot.betting.live) for spot in spots} == {("BTN", "rc x", (1, 5))}
    assert len({canonical(spot).situation.board for spot in spots}) == cache.solves >= 15
    mixes = [chances(spot)[0] for spot in spots]
    assert min(sum(mix[kind] > 0.5 for mix in mixes) for kind in (Kind.CHECK, Kind.BET)) >= 8
    assert 5 <= sum(min(mix.values()) >= 0.1 for mix in mixes) <= 25


def test_the_judge_finds_the_dealers_solves_in_the_cache():
    spots = dealt("BB vs BTN turn facing a barrel", 3, cache := CountedCache(99))
    for spot in spots:
        PostflopEvaluator(cache, full=False).evaluate(canonical(spot), FOLD)
    assert cache.solves == 2


def test_a_charts_edges_come_most_often_and_any_hand_may_come():
    spots = dealt("UTG first in", 150)
    obvious = Range.parse("TT+,AQs+,AKo,32o,42o+,52o+,62o+,72o+,82o+,92o+,T2o-T7o,J2o-J7o,Q2o-Q7o,K2o-K7o")
    assert obvious.weights.mean() > 0.4 and 0 < sum(obvious.weights[combo(spot.cards)] for spot in spots) < 20
    assert 55 < sum(chances(spot)[0][Kind.RAISE] > 0.5 for spot in spots) < 95
    assert len({COMBO_TO_CLASS[combo(spot.cards)] for spot in spots[:10]}) >= 9


def test_players_share_boards_but_not_hands():
    mine, again, theirs = (dealt("BTN vs BB flop c-bets", 5, player=player) for player in ("me", "me", "them"))
    assert mine == again and [spot.situation for spot in mine] == [spot.situation for spot in theirs]
    assert [spot.cards for spot in mine] != [spot.cards for spot in theirs]


@pytest.mark.parametrize("topic", ["river first in", "BB first in", "paired boards preflop", "paired boards Ks7h2d"])
def test_a_topic_with_no_spots_is_refused(topic):
    with pytest.raises(Refusal, match="wider topic"):
        dealt(topic, 1)


def test_the_opponent_answers_as_often_as_the_solvers_range_does():
    spot = play("f f f", cards={"BTN": "7c2d"}).spot()
    opened = spot.betting.bet_or_raise(250)
    endings = [play_on("whole street", spot, opened, f"player {number}", IN_MEMORY) for number in range(300)]
    folds = 1.0
    for words in ("f f f r250", "f f f r250 f"):
        decision = RangeStrategy.at(play(words).situation())
        folds *= decision.strategy[0].mean()
    assert sum(not isinstance(each, Spot) and each.over for each in endings) / 300 == pytest.approx(folds, abs=0.09)
    assert all(
        each.betting.current_bet > 250 and each.cards == spot.cards for each in endings if isinstance(each, Spot)
    )


def test_a_whole_hand_keeps_its_cards_and_comes_to_a_showdown():
    [spot] = dealt("BB vs BTN turn facing a barrel", 1)
    first, asked = spot, 0
    while isinstance(spot, Spot):
        assert (spot.cards, spot.seat, spot.situation.board[:4]) == (first.cards, first.seat, first.situation.board)
        spot, asked = play_on("whole hand", spot, spot.betting.check_or_call(), "player", IN_MEMORY), asked + 1
    assert asked >= 2 and spot.over and sum(net_result(spot)) == 0
    assert len({*spot.board, *spot.holes[1], *spot.holes[5]}) == 9
    assert not goes_on("whole street", first, first.betting.check_or_call()) and not goes_on("whole hand", first, FOLD)
