import random
from contextlib import suppress
from datetime import date

import pytest

from coach.api.wire import Refusal
from coach.features.progress.filters import described, read_filters
from coach.judge.verdict import Grade
from coach.record.search import Search, find
from coach.record.time_zones import read_zone, save_zone
from engine.rules.betting import FOLD, Street
from engine.rules.ranges import Range, combo
from tests.coach.features.analyser.hands import random_record, store
from tests.coach.features.progress.records import ask, record
from tests.players import choice, text_of

SATURDAY = date(2026, 3, 14)
READINGS = {
    "Btn": "BTN",
    "big blind against the button, 3bet pots": "BB vs BTN, 3-bet pots",
    "UTG+1 vs. cut-off SRP": "UTG+1 vs CO, single-raised pots",
    "my RIVER blunders in the blinds": "SB or BB, river, blunders",
    "pre-flop mistakes": "preflop, mistakes and blunders",
    "multiway limped": "multiway, limped pots",
    "aks, qq+ A5s-a2s": "AKs, QQ+, A5s-A2s",
    "A♥ 10♥": "A♥T♥",
    "ah kd": "AhKd",
    "pocket aces or AK suited": "AA, AKs",
    "at": "AT",
    "errors at the turn as SB": "SB, turn, errors",
    "AT on the button": "BTN, AT",
    "99-22 today": "99-22, 14 Mar 2026",
    "Yesterday": "13 Mar 2026",
    "last Saturday": "7 Mar 2026",
    "this week": "9 Mar 2026 to 15 Mar 2026",
    "last week": "2 Mar 2026 to 8 Mar 2026",
    "in the last 7 days": "8 Mar 2026 to 14 Mar 2026",
    "last month": "1 Feb 2026 to 28 Feb 2026",
    "August": "1 Aug 2025 to 31 Aug 2025",
    "2025-08": "1 Aug 2025 to 31 Aug 2025",
    "2026/3/1": "1 Mar 2026",
    "March 3rd, 2025": "3 Mar 2025",
    "on the 3rd of mar": "3 Mar 2026",
    "25/12/25": "25 Dec 2025",
    "12/25": "25 Dec 2025",
    "1.3.2026": "1 Mar 2026",
    "1-7 March": "1 Mar 2026 to 7 Mar 2026",
    "March 1-7 2025": "1 Mar 2025 to 7 Mar 2025",
    "between 28 Dec and 3 Jan 2025": "28 Dec 2024 to 3 Jan 2025",
    "2026-03-01..2026-03-07": "1 Mar 2026 to 7 Mar 2026",
    "since Monday": "since 9 Mar 2026",
    "after 1 March before 10 March": "2 Mar 2026 to 9 Mar 2026",
}


@pytest.mark.parametrize("typed", READINGS)
def test_filters_are_read_as_people_type_them(typed):
    assert described(Search(**read_filters(typed, SATURDAY))) == READINGS[typed]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("river coolers", 'can\'t filter by "coolers"'),
        ("AsAs", 'can\'t filter by "asas"'),
        ("3/4/2026", "could be 3 Apr or 4 Mar"),
        ("30 Feb", 'no such date as "30 feb"'),
        ("2026-13-01", "no such date"),
        ("7 March to 1 March", "end on 1 Mar 2026, before they begin"),
        ("today yesterday", "more than one date"),
        ("'; DROP TABLE hands", "can't filter by"),
    ],
)
def test_a_filter_that_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_filters(typed, SATURDAY)


def test_any_jumble_of_words_is_read_or_refused():
    chance, words, read = random.Random(0), [*" ".join(READINGS).split(), "0", "00/00", "999 months", "-", "\0"], 0
    for _ in range(1_500):
        with suppress(Refusal):
            search = Search(**read_filters(" ".join(chance.choices(words, k=chance.randint(1, 3))), SATURDAY))
            read += bool(not search.cards or Range.parse(search.cards).combos)
    assert read > 300


def passes(stored, search):
    hand, seat = stored.hand, stored.seat
    preflop = [move for move in hand.moves if not move.before.street]
    saw_flop = hand.betting.street and not any(move.seat == seat and move.action == FOLD for move in preflop)
    raises = min(3, sum(move.action.aggressive for move in preflop))
    day = date.fromisoformat(stored.details.played_at[:10])
    decisions = zip(stored.decisions, stored.verdicts, strict=True)
    return (
        (not search.seats or hand.setup.positions[seat] in search.seats)
        and (not search.pots or (saw_flop and raises in search.pots))
        and (not search.cards or Range.parse(search.cards).weights[combo(hand.holes[seat])])
        and (search.since or day) <= day <= (search.until or day)
        and any(
            spot.betting.street in (search.streets or Street)
            and (not search.grades or (verdict and verdict.grade in search.grades))
            for (spot, _), verdict in decisions
        )
    )


async def test_a_search_finds_just_the_hands_that_pass_every_filter(coach):
    hands, chance, matched = await store(coach, random_record(80, seed=2)), random.Random(3), 0
    filters = [
        [{"seats": seats} for seats in (("BB",), ("SB", "BTN"))],
        [{"pots": (raises,)} for raises in range(4)],
        [{"streets": (street,)} for street in Street],
        [{"grades": (grade,)} for grade in Grade],
        [{"cards": cards} for cards in ("22+, A2+, K2+", "Q2+, J2+, T2+")],
        [{"since": date(2026, 3, 5)}, {"since": date(2026, 3, 2), "until": date(2026, 3, 9)}],
    ]
    for _ in range(60):
        search = Search(**{k: v for each in chance.sample(filters, 2) for k, v in chance.choice(each).items()})
        found = [each.hand_id for each in await ask(coach, find, search, 100)]
        assert found == [each.id for each in reversed(hands) if passes(each, search)], search
        matched += bool(found)
    assert matched > 40


async def test_history_takes_filters_from_menus_and_from_words_and_keeps_them_from_page_to_page(
    player, stranger, coach
):
    await record(coach, ["surrenders"] * 9 + ["folds aces", "steals", "defends"])
    blind = await player.taps(await player.command("history"), "Filter", "BB")
    assert "BB\n1 A♠ K♠" in text_of(blind) and "10 hands, latest first" in text_of(blind)
    older = await player.taps(blind, "Filter", "Cards or dates=k9S TODAY", "Older")
    assert "BB, K9s, 14 Mar 2026\n9 K♠ 9♠" in text_of(older) and not choice(older, "Older")
    assert await player.taps(older, "9 · ", "Back") == older
    assert "1 A♠ A♥" in text_of(await player.command("history", about="UTG blunders"))
    assert "No hands match" in text_of(await player.command("history", about="yesterday"))
    with pytest.raises(Refusal, match="isn't in your record"):
        await stranger.tap(blind, "Older")


async def test_a_hand_played_here_is_dated_in_the_players_time_zone(player, coach):
    await record(coach, ["steals"])  # At noon in UTC, which is the next day in Kiribati.
    await ask(coach, save_zone, read_zone("UTC+14"))
    assert "1 hand" in text_of(await player.command("history", about="2026-03-15"))
    assert "No hands match" in text_of(await player.command("history", about="2026-03-14"))
