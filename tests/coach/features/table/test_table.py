from dataclasses import replace
from datetime import UTC, datetime

import pytest

from coach.features.course.lesson import CourseOverlay
from coach.features.course.store import CourseProgress
from coach.features.dealing.deal import LiveHand
from coach.features.dealing.live_table import LiveTable
from coach.features.dealing.presets import PRESETS, suited_to
from coach.features.dealing.table_config import TableConfig
from coach.features.preferences import Preferences
from coach.features.table.screens import Viewer, table_screen
from engine.bots.types import TYPES
from engine.rules.betting import Kind
from engine.rules.notation import write_hand
from tests.hands import play
from tests.players import text_of

NOW = datetime(2026, 3, 14, tzinfo=UTC)

NEWCOMER = Viewer(Preferences(), CourseOverlay(CourseProgress(), None))


def opened(seed=1, preset="mix", **config):
    return LiveTable.open(1, TableConfig(**config), PRESETS[preset], seed)


def called_down(table, seed=1):
    while not table.deal.hand.over:
        betting = table.deal.hand.betting
        table = table.thought_out(seed) if table.deal.thinking else table.after(betting.check_or_call(), NOW, seed)
    return table


def test_the_button_moves_one_seat_a_hand_and_the_opponents_keep_their_chairs():
    table, seats = opened(), []
    for _ in range(7):
        deal = table.deal
        seats.append(deal.hand.setup.positions[deal.hero])
        assert str(deal.bots.characters[(deal.hero + 1) % 6]) == table.opponents[0].character
        table = table.next_hand(seed=1)
    assert seats == ["BTN", "CO", "HJ", "UTG", "BB", "SB", "BTN"]


def test_only_a_seed_repeats_a_deal():
    assert opened().deal.line == opened().deal.line
    assert opened(seed=None).deal.line != opened(seed=None).deal.line


@pytest.mark.parametrize("seats", range(2, 10))
def test_any_size_of_table_plays_and_is_stored_whole(seats):
    table = opened(seats=seats, blinds=(1, 3, 0.5), stack_bb=10 * seats, preset="fish")
    for _ in range(6):
        table = called_down(table)
        assert len(table.deal.seconds) == len(table.deal.hand.moves)
        assert LiveTable.model_validate_json(table.model_dump_json()).model_dump() == table.model_dump()
        assert "Next hand" in table_screen(table, NEWCOMER, None, None).choices[0].label
        table = table.next_hand(seed=1)
    assert {each.stats.hands for each in table.opponents} == {6 + table.deal.hand.over}


def test_a_stored_table_opens():
    line = "no-limit bb=100 stacks=900,900 blinds=100,50 last=0 | AsKd 7h7d | 2c3c4c5d9h | r250"
    table = LiveTable.model_validate_json(
        f"""{{"id": "ab", "number": 2, "version": 3, "folded": null, "changed": "2026-03-14T00:00:00Z",
        "arrangement": {{"preset": "fish", "chosen": {{"0": "nit/hard/0.5"}}, "seats": 2, "blinds": [1, 2, 0],
            "stack_bb": 9, "clock": 30, "information": "stats", "feedback": "post-hand"}},
        "opponents": [{{"name": "Heron", "character": "nit/hard/0.5", "named": true,
            "tally": {{"hands": 1, "counts": {{"vpip": [1, 1]}}}}}}],
        "deal": {{"id": "cd", "number": 2, "hero": 0, "line": "{line}", "seconds": [4.2], "timeouts": [],
            "opponents": "bots sound,nit/hard/0.5 clock=30"}}}}"""
    )
    expert = replace(NEWCOMER, preferences=Preferences(chosen_level="expert", action=True))
    text = text_of(table_screen(table, expert, None, None))
    assert "Table 2 · Hand 2" in text and "SB raises to 2.5 (4 s)" in text and "Heron VPIP 1 of 1" in text
    assert (table.deadline - NOW).seconds == 30


def test_a_walk_after_a_routine_fold_still_tells_of_the_fold():
    folded, walk = (
        LiveHand(
            id="ab",
            number=number,
            hero=hero,
            line=write_hand(play("f f f f f", cards={seat: "7c2d"})),
            opponents="bots sound,sound,sound,sound,sound,sound",
            seconds=(1,) * 5,
        )
        for number, hero, seat in ((1, 2, "UTG"), (2, 1, "BB"))
    )
    text = text_of(table_screen(opened().model_copy(update={"folded": folded, "deal": walk}), NEWCOMER, None, None))
    assert "Last hand: you folded 7♣ 2♦" in text and "You won 0.5 big blinds" in text


@pytest.mark.parametrize("key", TYPES)
def test_a_bot_that_thinks_past_the_clock_takes_its_default(key):
    table, defaults = opened(seats=2, chosen={0: f"{key}/novice/0.5"}, clock=1, stack_bb=20), []
    for _ in range(1 if TYPES[key].solves else 6):
        table = called_down(table)
        defaults += [table.deal.hand.moves[index] for index in table.deal.timeouts]
        assert all(seconds <= 1 for seconds in table.deal.seconds)
        table = table.next_hand(seed=1)
    assert defaults
    for move in defaults:
        passive = Kind.CALL if move.before.to_call else Kind.CHECK
        allowed = {
            "fold": [Kind.FOLD],
            "check or fold": [Kind.FOLD if move.before.to_call else Kind.CHECK],
            "call": [passive],
            "raise": [Kind.BET, Kind.RAISE] if move.before.raise_bounds else [passive],
        }
        assert move.action.kind in allowed[TYPES[key].timeout]


def test_a_better_player_gets_a_harder_table():
    assert [suited_to(level).name for level in (0, 50, 60, 100)] == [each.name for each in PRESETS.values()][:4]
