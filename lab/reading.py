"""Checks what the coach infers about its bots: the ranges that it gives them, and the types that it names."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise

import numpy as np

from coach.features.dealing.standard import SETUP
from coach.hud.classifier import Guess, TableFormat, classify
from coach.hud.stats import HudStats, seen_in, seen_in_play
from coach.judge.case import Bots
from engine.bots.character import Character, Skill
from engine.bots.types import TYPES
from engine.equity.evaluator import COMBO_BITS, mask
from engine.jit.kernel import Floats
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.ranges import combo
from engine.rules.setup import Seat
from lab.dealer import called_down, play_hand
from lab.harness import MIXED, Lineup, OnProgress, Row, on_both_cores

_BANDS = np.array((0, 1e-4, 5e-4, 1e-3, 2e-3, 4e-3, 8e-3, 0.02, 1.0))
"""The edges of the bands into which combos are pooled by their forecast chance."""
_HANDS_SEEN, _CONFIDENCE_BANDS = (40, 200), (0, 0.5, 0.7, 0.9, 1.01)
_FEWER_IF_SOLVING, _DEALS_A_TABLE = 50, 40
_SLOWEST_FIRST = sorted(TYPES, key=lambda key: not TYPES[key].solves)


def ranges(hands: int | None, seed: int, report: OnProgress) -> list[Row]:
    """`hands` is how many showdowns to check for each type. A GTO bot gets a fiftieth as many."""
    return [
        row for rows in on_both_cores(partial(range_rows, hands or 600, seed), _SLOWEST_FIRST, report) for row in rows
    ]


def confusion(hands: int | None, seed: int, report: OnProgress) -> list[Row]:
    """`hands` is how many sessions of 200 hands each type is watched for. A GTO bot gets a twentieth as many."""
    watched = on_both_cores(partial(guesses, hands or 100, seed), _SLOWEST_FIRST, report)
    by_type, rows = dict(zip(_SLOWEST_FIRST, watched, strict=True)), list[Row]()
    for look, seen in enumerate(_HANDS_SEEN):
        # Every type counts the same, however often it was watched.
        marks = np.array(
            [
                (each[look].confidence, each[look].type.key == key, 1 / len(sessions))
                for key, sessions in by_type.items()
                for each in sessions
            ]
        )
        for key in TYPES:
            named = Counter(each[look].type.key for each in by_type[key])
            shares = {other: round(100 * named[other] / named.total()) for other in TYPES}
            rows.append(
                {"hands": seen, "type": TYPES[key].name, "sittings": named.total(), "right": shares[key], **shares}
            )
        rows.append({"hands": seen, "type": "all", **_accuracy(marks)})
        for low, high in pairwise(_CONFIDENCE_BANDS):
            if len(band := marks[(marks[:, 0] >= low) & (marks[:, 0] < high)]):
                rows.append({"hands": seen, "type": f"{low:.0%} to {min(high, 1):.0%} sure", **_accuracy(band)})
    return rows


def range_rows(showdowns: int, seed: int, key: str) -> list[Row]:
    """Treat each combo's weight in a range as a forecast, and compare how often each band of forecasts comes true."""
    showdowns = max(1, showdowns // (_FEWER_IF_SOLVING if TYPES[key].solves else 1))
    forecasts, turned_up = list[Floats](), np.zeros(len(_BANDS) - 1, np.int64)
    for hand, seated, seat in islice(_showdowns(key, random.Random(f"ranges {seed} {key}")), showdowns):
        # With every other card face up, the chances are the range and nothing else.
        gone = mask([*hand.runout, *(card for at, hole in enumerate(hand.holes) if at != seat for card in hole or ())])
        weights = Bots(tuple(seated)).policy.weights(hand.situation())[seat] * (COMBO_BITS & gone == 0)
        bands = np.searchsorted(_BANDS[1:-1], weights / weights.sum())
        forecasts.append(np.bincount(bands, weights / weights.sum(), len(turned_up)).astype(float))
        turned_up[bands[combo(hand.holes[seat] or ())]] += 1
    expected = np.sum(forecasts, axis=0)
    errors = np.sqrt(np.sum(np.multiply(forecasts, np.subtract(1, forecasts)), axis=0))
    return [
        {
            "type": TYPES[key].name,
            "showdowns": showdowns,
            "chance": f"{low:.2%} to {high:.2%}",
            "expected": round(float(expected[band]), 1),
            "turned_up": int(turned_up[band]),
            "errors_off": round(float((turned_up[band] - expected[band]) / max(errors[band], 1)), 1),
        }
        for band, (low, high) in enumerate(pairwise(_BANDS))
    ]


def guesses(sessions: int, seed: int, key: str) -> list[list[Guess]]:
    """Return the classifier's guesses as [sessions, _HANDS_SEEN]. Each session has its own skill and five opponents."""
    made, chance = [], random.Random(f"classifier {seed} {key}")
    for _ in range(max(1, sessions // (20 if TYPES[key].solves else 1))):
        watched = Character(key, chance.choice(list(Skill)))
        others = [Character(each.key, chance.choice(list(Skill))) for each in chance.choices(MIXED, k=SETUP.seats - 1)]
        lineup = Lineup.draw(_HANDS_SEEN[-1], chance.getrandbits(32), [each.style() for each in others])
        if watched.type.solves:
            seatings = ([(*others, watched)[index] for index in row] for row in lineup.seating)
            dealt = (play_hand(seated, shuffled(chance.getrandbits(64)), chance) for seated in seatings)
            hands = [(seen_in(hand), len(hand.betting.live) > 1) for hand in dealt]
        else:
            hands = list(seen_in_play(lineup.play(watched.style()), SETUP.seats))
        tally, looks = HudStats(), []
        for number, (moves, showdown) in enumerate(hands):
            tally.add(moves, number % SETUP.seats, showdown=showdown)
            if tally.hands in _HANDS_SEEN and (guess := classify(tally, TableFormat(SETUP.seats))):
                looks.append(guess)
        made.append(looks)
    return made


def _showdowns(key: str, chance: random.Random) -> Iterator[tuple[Hand, list[Character], Seat]]:
    """Yield hands that the type took to showdown, with the line-up and its seat.

    Few hands get that far, so the compiled dealer finds them for every type but the GTO bot.
    """
    while True:
        seated, seat = chance.sample(MIXED, SETUP.seats), chance.randrange(SETUP.seats)
        seated[seat] = Character(key, chance.choice(list(Skill)), chance.choice((0.3, 0.5, 0.5, 0.7)))
        if TYPES[key].solves:
            hands = [play_hand(seated, shuffled(chance.getrandbits(64)), chance)]
        else:
            hands = called_down(seated, seat, _DEALS_A_TABLE, chance)
        yield from ((hand, seated, seat) for hand in hands if seat in hand.betting.live and len(hand.betting.live) > 1)


def _accuracy(marks: Floats) -> Row:
    sure, right = np.average(marks[:, :2], axis=0, weights=marks[:, 2])
    return {"sittings": len(marks), "right": round(100 * right), "sure": round(100 * sure)}
