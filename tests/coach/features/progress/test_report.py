import random
import re

import pytest

from coach.api.wire import Screen
from coach.features.progress.session_report import session_report
from coach.record.hands import save_hands
from coach.record.ratings.rating import skill_rating
from tests.coach.features.progress.records import HANDS, PLAYER, ask, hand_of, record
from tests.players import choice, text_of, without_a_rate_limit


@pytest.fixture
def coach(coach):
    return without_a_rate_limit(coach)


def figures(text, pattern):
    return [
        float(each.replace("−", "-").replace(",", ""))
        for each in re.search(pattern.replace("#", r"([−+\d.,]+)"), text).groups()
    ]


async def checked_report(coach, table):
    """Its figures against each other, and against the stored decisions."""
    text = text_of(Screen(title="", sections=await session_report(coach, PLAYER, table)))
    async with coach.database.transaction() as connection:
        hands = await connection.fetch("SELECT id, net_bb FROM hands WHERE about ->> 'table' = $1", table)
        made = await connection.fetch("SELECT * FROM decisions WHERE hand_id = ANY($1)", [row["id"] for row in hands])
    cost, net = sum(row["cost_bb"] for row in made if row["grade"] != "best"), sum(row["net_bb"] for row in hands)
    mistakes = sum(row["grade"] in ("mistake", "blunder") for row in made)
    assert figures(text, "This sitting · # hands") == [len(hands)]
    assert figures(text, "Mistakes and blunders # in # decisions") == [mistakes, len(made)]
    assert sum(map(int, re.findall(r"\d+", re.search("Decisions (.*)", text)[1]))) == len(made)
    assert figures(text, r"Cost # big blinds \(bb\), or # per") == [round(cost, 1), round(100 * cost / len(hands), 1)]
    assert figures(text, "was better by (?:up to )?# bb") == [
        pytest.approx(max(row["cost_bb"] for row in made), abs=0.1)
    ]
    parts = [figures(text, f"{name} # bb")[0] for name in ("Your decisions", "All-in luck", "The rest")]
    assert parts[0] == -round(cost, 1) and sum(parts) == pytest.approx(round(net, 1))
    assert figures(text, f"You {'won' if net > 0 else 'lost'} # bb") == [round(abs(net), 1)]
    assert figures(text, "Rating # of 100") == [(await ask(coach, skill_rating)).shown]
    return text, made


async def test_a_session_of_600_hands_adds_up(coach):
    await record(coach, ["folds aces"] * 5, table="cd")
    before = await ask(coach, skill_rating)
    names = random.Random(1).choices(list(HANDS), [60, 15, 3, 8, 1, 1, 5, 0, 0], k=596) + ["loses an all-in"] * 3
    await record(coach, names)
    await ask(coach, save_hands, [hand_of("rags")[0]])
    text, _ = await checked_report(coach, "ab")
    surrendered, defended = names.count("surrenders"), names.count("defends") + 3
    assert "600 hands" in text and f"from {before.shown}." in text
    assert f"Confirmed leaks\nGiving up the big blind: {surrendered} of {surrendered + defended} chances" in text
    assert f"Folding too much before the flop {names.count('folds aces')} of" in text.split("Watched leaks")[1]
    # Aces win about 82% of a 200.5 bb pot against kings.
    assert figures(text, "All-in luck # bb") == [pytest.approx(-3 * 0.82 * 200.5, abs=8)]


async def test_a_session_that_is_not_rated_says_so_and_one_without_hands_has_no_report(coach):
    await record(coach, ["rags"], ante=10)
    text = text_of(Screen(title="", sections=await session_report(coach, PLAYER, "ab")))
    assert "Cost nothing" in text and "This sitting didn't count" in text and "leaks" not in text
    assert await session_report(coach, PLAYER, "cd") == await session_report(coach, "test:stranger", "ab") == []


@pytest.mark.slow
async def test_so_does_one_played_at_a_table(player, coach):
    await player.arrange(feedback="off")
    screen = await player.command("play")
    while (table := await player.table()).deal.number <= 600:
        low, high = sorted(card // 4 for card in table.deal.hand.holes[table.deal.hero])
        shoves = ["All-in", "Call"] * (low == high > 6)
        screen = await player.tap(screen, "Next hand", *shoves, "Fold", "Check")
        assert choice(screen, "Next hand", "Fold", "Check")
    print((await checked_report(coach, table.id))[0])
