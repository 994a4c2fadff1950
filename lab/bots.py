"""How each type really plays at each skill, and whether a cheap trick beats a table of regulars."""

import random
import time
from functools import partial

import numpy as np

from coach.features.dealing.presets import PRESETS
from coach.features.dealing.standard import SETUP
from coach.hud.stats import HudStats, seen_in
from engine.bots.character import Character, Skill
from engine.bots.selfplay import Trick
from engine.bots.style import BASELINE
from engine.bots.types import TYPES
from lab.dealer import by_equity, play_hand
from lab.harness import MIXED, Lineup, OnProgress, Row, interval, on_both_cores, percents

_STATS = ("vpip", "pfr", "aggression", "bluff")
_FEWER_IF_SOLVING = 50
_TRICKS = {
    "always shove": Trick.SHOVE,
    "always min-bet, and call a bet": Trick.MIN_BET,
    "always min-bet or min-raise": Trick.MIN_RAISE,
    "always bet the pot, and call a bet": Trick.POT_BET,
    "always bet or raise the pot": Trick.POT_RAISE,
    "always call": Trick.CALL,
    "always fold": Trick.FOLD,
    "the sound policy, for comparison": Trick.NONE,
}


def bots(hands: int | None, seed: int, report: OnProgress) -> list[Row]:
    """Each type and skill in turn takes the same seats, with the same cards, among the same mixed opponents."""
    slowest_first = sorted(TYPES, key=lambda key: not TYPES[key].solves)
    rows = dict(
        zip(slowest_first, on_both_cores(partial(type_rows, hands or 20_000, seed), slowest_first, report), strict=True)
    )
    return [row for key in TYPES for row in rows[key]]


def tricks(hands: int | None, seed: int, report: OnProgress) -> list[Row]:
    return on_both_cores(partial(trick_row, hands or 20_000, seed), _TRICKS, report)


def type_rows(hands: int, seed: int, key: str) -> list[Row]:
    lineup = Lineup.draw(hands, seed, [each.style() for each in MIXED])
    if TYPES[key].solves:
        return [_solver_row(lineup, key, max(1, hands // _FEWER_IF_SOLVING), seed)]
    Lineup.draw(1, seed, [BASELINE]).play(BASELINE)  # Loads the dealer, which is no part of its speed.
    rows, novice = [], None
    for skill in Skill:
        start = time.process_time()
        played = lineup.play(Character(key, skill).style())
        tally, won = lineup.tally(played), lineup.won(played)
        novice = won if novice is None else novice
        figures = percents(tally, *_STATS) | interval(won) | interval(won - novice, "over_novice")
        speed = round(hands / max(time.process_time() - start, 1e-6))
        rows.append(
            {"type": TYPES[key].name, "skill": skill.capitalize(), "hands": hands, **figures, "hands_per_s": speed}
        )
    return rows


def trick_row(hands: int, seed: int, name: str) -> Row:
    lineup = Lineup.draw(hands, seed, [each.style() for each in PRESETS["grind"].characters])
    return {"player": name, "hands": hands, **interval(lineup.won(lineup.play(BASELINE, _TRICKS[name])))}


def _solver_row(lineup: Lineup, key: str, hands: int, seed: int) -> Row:
    """Measure a type that plays the solver's strategy. It makes no mistakes, so one skill stands for all."""
    characters, tally, won, chance = (*MIXED, Character(key, Skill.ULTRA)), HudStats(), [], random.Random(seed)
    for number in range(hands):
        seated, seat = [characters[index] for index in lineup.seating[number]], number % SETUP.seats
        hand = play_hand(seated, tuple(lineup.deals.decks[number].tolist()), chance)
        tally.add(seen_in(hand), seat, showdown=len(hand.betting.live) > 1)
        won.append(100 * by_equity(hand, seat, chance) / SETUP.big_blind)
    return {
        "type": TYPES[key].name,
        "skill": "Ultra",
        "hands": hands,
        **percents(tally, *_STATS),
        **interval(np.array(won)),
    }
