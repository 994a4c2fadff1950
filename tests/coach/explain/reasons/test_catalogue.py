import random
import re
from itertools import permutations
from string import Formatter

import numpy as np
import pytest

from coach.api.wire import Line, Section
from coach.explain.brief import brief
from coach.explain.glossary import jargon_in
from coach.explain.judged import Judged, ReadingLevel
from coach.explain.reasons.catalogue import AFTER_THE_FLOP, REASONS, reasons_for
from coach.explain.reasons.facts import Facts
from coach.explain.reasons.holdings import Holding, holding_name, holdings_on
from coach.explain.reasons.phrases import PHRASES
from coach.explain.reasons.sketch import sketch_of_theirs
from coach.judge.judge import judge
from coach.judge.verdict import HandVsRange
from engine.equity.hand_strength import beaten_now, possible
from engine.rules.betting import FOLD, Kind
from engine.rules.cards import parse_cards
from engine.rules.ranges import COMBOS
from lab.reasons.claims import CLAIMS
from lab.reasons.recount import holding_of
from tests.hands import play
from tests.verdicts import BOARD, TO_THE_RIVER, last_verdict


def has_jargon(text):
    return jargon_in([Section(lines=[Line(text=text)])])


def test_every_row_is_whole_and_its_plain_words_have_no_jargon():
    used = set()
    for reason in REASONS.values():
        for text in (reason.short, reason.plain, reason.standard, reason.expert):
            used |= {name for _, name, _, _ in Formatter().parse(text) if name}
        between_sizes = Kind.RAISE in reason.favours & reason.over
        assert len(reason.short.split()) <= (7 if between_sizes else 9) and "{" not in reason.next_time, reason.key
        for text in (reason.short, reason.plain, reason.next_time):
            assert not has_jargon(re.sub("{.*?}", "", text)), text
    assert used == PHRASES.keys() and REASONS.keys() == CLAIMS.keys()
    assert not any(has_jargon(holding_name(kind, parse_cards(BOARD), plain=True)) for kind in Holding)


@pytest.mark.parametrize(
    ("line", "seat", "cards", "key", "words"),
    [
        ("r250", "UTG", "9c4h", "players_to_act", "with 5 players still to act"),
        ("r250", "UTG", "Kc7d", "weak_kicker", "AK"),
        ("f f f c", "BTN", "Kh8h", "raise_dont_limp", "A limp never does"),
        ("r250 c", "HJ", "Ac8d", "dominated", "AK and AQ"),
        ("f f f r10000", "BTN", "QdQh", "too_deep_to_shove", "67 times the pot"),
        (f"{TO_THE_RIVER} x x", "BTN", "9c9d", "worse_hands_call", "top pair"),
        (f"{TO_THE_RIVER} x b680 f", "BB", "Kc5c", "too_strong_to_fold", "of the hands that bet, such as"),
        (f"{TO_THE_RIVER} x f", "BTN", "6h5h", "free_fold", "Checking is free"),
    ],
)
def test_a_mistake_gets_the_reason_that_a_coach_would_give(line, seat, cards, key, words):
    hand = play(line, cards={seat: cards}, board=BOARD)
    spot, verdict = hand.before(len(hand.moves) - 1).spot(), last_verdict(hand)
    first = reasons_for(Judged(spot, verdict, ReadingLevel.STANDARD))[0]
    assert verdict.marked and first.reason.key == key and words in first.sentence
    assert [line.text for line in brief(spot, verdict, ReadingLevel.PLAIN).lines] == [first.short]


def test_the_sketch_of_a_range_has_the_verdicts_totals():
    spot = play(f"{TO_THE_RIVER} x b680", cards={"BB": "Jd9d"}, board=BOARD).spot()
    verdict = judge(spot, FOLD)
    beaten = sketch_of_theirs(spot, verdict, 5) @ beaten_now(spot.cards, spot.situation.board)
    assert beaten == pytest.approx(verdict.evaluation.hand_vs_range.ahead, abs=0.01)


def test_a_range_that_was_stored_as_no_combos_names_no_hands():
    spot = play(f"{TO_THE_RIVER} x b680", cards={"BB": "Jd9d"}, board=BOARD).spot()
    verdict = judge(spot, None)
    nothing = HandVsRange(ahead=0.35, strong=0, weak=0, strong_blocked=0, weak_blocked=0)
    evaluation = verdict.evaluation.model_copy(update={"combos": 0, "hand_vs_range": nothing})
    judged = Judged(spot, verdict.model_copy(update={"gto": evaluation}), ReadingLevel.STANDARD)
    for right, other in permutations(evaluation.values, 2):
        facts = Facts(judged, right, other)
        said = " ".join(reason.standard for reason in AFTER_THE_FLOP if reason.holds(facts))
        assert not re.search("{(worse|better|blocker|came_in)", said)


def test_every_combos_kind_agrees_with_the_name_that_the_engine_gives_it(full):
    """Short decks, so that paired boards and boards that play are common."""
    chance = random.Random(18)
    for _ in range(1_000 if full else 100):
        lowest = chance.randrange(0, 40, 4)
        board = tuple(chance.sample(range(lowest, min(52, lowest + chance.choice((12, 20, 52)))), chance.randint(3, 5)))
        for index in chance.sample(np.flatnonzero(possible(board)).tolist(), 100):
            held = tuple(COMBOS[index].tolist())
            assert holdings_on(board)[index] == holding_of(held, board), (held, board)
