"""What a live table says of its opponents, against what they really are."""

import random
from datetime import UTC, datetime

import numpy as np
import pytest

from coach.features.dealing.live_table import LiveTable
from coach.features.dealing.presets import PRESETS
from coach.features.dealing.table_config import TableConfig
from coach.features.table.roster import roster_screen
from coach.hud.classifier import TableFormat
from coach.hud.patterns import patterns
from coach.hud.stats import HudStats
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.rules.setup import Limit

LIMIT = TableConfig(limit=Limit.FIXED_LIMIT)


def every_tenth_hand(config, seed, hands, preset="mix", tournament=False):
    """Yields the table after each ten hands, in which the player follows the baseline policy."""
    table, chance = LiveTable.open(1, config, PRESETS[preset], seed, tournament=tournament), random.Random(seed)
    while not table.ended and table.deal.number <= hands:
        hand, number = table.deal.hand, table.deal.number
        if hand.over:
            table = table.next_hand(seed)
        else:
            table = table.after(Policy.baseline(hand.setup.seats).choose(hand.spot(), chance), datetime.now(UTC), seed)
        if table.deal.number > number and number % 10 == 0:
            yield table


def lines_of(table, label):
    return [line.text for section in roster_screen(table).sections for line in section.lines if line.label == label]


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("fixed-limit", LIMIT),
        pytest.param("no-limit", TableConfig(), marks=pytest.mark.slow),
        pytest.param("tournament", TableConfig(), marks=pytest.mark.slow),
        pytest.param("heads-up fixed-limit", TableConfig(seats=2, limit=Limit.FIXED_LIMIT), marks=pytest.mark.slow),
        pytest.param("20 bb", TableConfig(stack_bb=20), marks=pytest.mark.slow),
        pytest.param("10 bb", TableConfig(stack_bb=10), marks=pytest.mark.slow),
    ],
)
def test_a_guess_is_right_about_as_often_as_it_claims(name, config, full):
    marks = [
        (guess.confidence, guess.type is Character.read(each.character).type)
        for seed in range(100 if full else 20)
        for table in every_tenth_hand(config, seed, hands=60, tournament=name == "tournament")
        for each in table.opponents
        if (guess := each.guess(table.format))
    ]
    sure, right = np.mean(marks, axis=0)
    print(f"{name}: {len(marks)} guesses are {sure:.0%} sure, and {right:.0%} are right.")
    assert right == pytest.approx(sure, abs=0.06 if full else 0.15)


def test_a_type_that_the_player_picked_is_not_guessed_at():
    *_, table = every_tenth_hand(TableConfig(seats=2, chosen={0: "nit/novice/1"}), seed=0, hands=40)
    assert lines_of(table, "Type")[0].startswith("Nit. ")


def test_a_pools_player_is_not_taken_for_a_type():
    *_, table = every_tenth_hand(TableConfig(seats=2), seed=0, hands=40, preset="online")
    assert lines_of(table, "Type")[0].startswith("Online Player. ")


def test_fixed_limit_has_no_sizes_to_remark_on():
    *_, table = every_tenth_hand(LIMIT, seed=0, hands=60)
    assert lines_of(table, "Patterns") and not lines_of(table, "Bets")
    assert "bets small" not in " ".join(lines_of(table, "Patterns"))


def test_a_tournament_is_no_limit_whatever_the_cash_table_is():
    assert LiveTable.open(1, LIMIT, PRESETS["mix"], 0, tournament=True).format == TableFormat(6, Limit.NO_LIMIT)


@pytest.mark.parametrize(
    ("stack_bb", "limit", "tournament", "push_or_fold"),
    [
        (12, Limit.NO_LIMIT, False, True),
        (13, Limit.NO_LIMIT, False, False),
        (10, Limit.FIXED_LIMIT, False, False),
        (10, Limit.NO_LIMIT, True, False),
    ],
)
def test_only_a_short_no_limit_cash_table_is_push_or_fold(stack_bb, limit, tournament, push_or_fold):
    table = LiveTable.open(1, TableConfig(stack_bb=stack_bb, limit=limit), PRESETS["mix"], 0, tournament=tournament)
    assert table.format.push_or_fold is push_or_fold


def test_calling_down_is_a_pattern_only_where_it_is_unusual():
    stats = HudStats(hands=200, counts={"fold_to_bet": (20, 100)})
    assert (patterns(stats, TableFormat(6)), patterns(stats, TableFormat(6, Limit.FIXED_LIMIT))) == (
        ["hates to fold"],
        [],
    )
