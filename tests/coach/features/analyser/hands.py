"""Records of hands that go past the flop, with made-up verdicts, so that no test of the analyser waits for a solve."""

import random
from dataclasses import replace

from coach.judge.verdict import VERSION, ActionEV, Evaluation, Grade, Method, Verdict
from coach.record.details import HandDetails
from coach.record.hands import save_hands
from coach.record.stored_hand import StoredHand
from coach.record.verdicts import Judged, save_judged
from engine.equity.showdown import net_result
from engine.rules.betting import FOLD
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.setup import Setup
from tests.coach.features.progress.records import PLAYER
from tests.hands import random_action

GRADES = {0: Grade.BEST, 0.05: Grade.GOOD, 0.3: Grade.INACCURACY, 1: Grade.MISTAKE, 4: Grade.BLUNDER}


def verdict_on(spot, taken, cost, error=0.1):
    """A play with a cost should have been a fold, or if it was one or was free, a check, a call or a bet."""
    betting = spot.betting
    others = [FOLD] if betting.to_call else []
    others += [betting.check_or_call(), *(betting.bet_or_raise(to) for to in betting.raise_bounds or ())]
    other = next(action for action in others if action != taken)
    values = (
        ActionEV(action=taken, ev_bb=-cost, frequency=0 if cost else 0.75, error_bb=error),
        ActionEV(action=other, ev_bb=0, frequency=1 if cost else 0.25),
    )
    gto = Evaluation(method=Method.SOLVED, equity=0.5, combos=1, values=values, advice=other if cost else taken)
    grade = GRADES.get(cost, Grade.BLUNDER)
    return Verdict(version=VERSION, taken=taken, villains=(), pot_odds=None, gto=gto, cost_bb=cost, grade=grade)


def stored_hand(number, hand, seat, costs, **details):
    """`costs` has the cost of each of the seat's decisions, or None for one that is still pending."""
    net_bb = net_result(hand)[seat] / hand.setup.big_blind if hand.over and all(hand.holes) else None
    stored = StoredHand(
        id=f"{number:020x}", source="review", hand=hand, seat=seat, details=HandDetails(**details), net_bb=net_bb
    )
    made = zip(stored.decisions, costs, strict=False)
    return replace(stored, verdicts=tuple(None if cost is None else verdict_on(*each, cost) for each, cost in made))


def random_record(hands, seed=0):
    """Tables of two to nine, over the first two weeks of March 2026."""
    chance, record = random.Random(seed), []
    for number in range(1, hands + 1):
        setup = Setup.standard([10_000] * chance.choice((2, 3, 3, 6, 9)))
        hand = Hand.deal(setup, shuffled(chance.random()))
        while not hand.over:
            timid = len(hand.betting.live) > 2 and hand.betting.to_call and chance.random() < 0.5
            hand = hand.act(FOLD if timid else random_action(hand.betting, chance))
        seat = chance.choice([move.seat for move in hand.moves[-4:]])
        costs = chance.choices([0, *GRADES, None], k=len(hand.moves))
        played_at = f"2026-03-{chance.randint(1, 14):02}T20:00:00"
        record.append(stored_hand(number, hand, seat, costs, site="PokerStars", played_at=played_at))
    return record


async def store(coach, record, player=PLAYER):
    async with coach.database.transaction() as connection:
        await save_hands(connection, player, record, coach.now())
        judged = [Judged(each, *made) for each in record for made in enumerate(each.verdicts) if made[1]]
        await save_judged(connection, player, judged)
    return record
