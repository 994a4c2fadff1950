import io
import re
from collections import Counter, deque
from dataclasses import replace

import pytest
from PIL import Image

from coach.api.choices import parse_choice
from coach.features.browser.drill_topics import formation_topic, preflop_topic
from coach.features.browser.tables import TableKind
from coach.features.drills.topics import read_topic
from coach.features.progress import catching_up
from coach.features.shared_choices import BrowseFormation
from coach.record.matchup import Matchup
from coach.service.routing import kind_of
from engine.rules.betting import Street
from engine.rules.games import Game
from engine.rules.setup import Limit
from tests.coach.features.analyser.hands import random_record, store, stored_hand, verdict_on
from tests.hands import play
from tests.players import choice, text_of

BOARD = "Ks9h4d2cQs"


def held(number, seat, cards, actions, costs, terms=None, **details):
    hand = play(actions, cards={seat: cards}, board=BOARD, terms=terms)
    return stored_hand(number, hand, hand.setup.positions.index(seat), costs, **details)


def a_week():
    """Folds to c-bets again and again, defends the blind too little, opens rags, and calls one river for a lot."""
    lines = [("BB", "8c7c", "f f f r250 f c / x b180 f", (0, 0, 1))] * 12
    lines += [("BB", "Qc9c", "f f f r250 f f", (0.3,))] * 5
    lines += [("BB", "7c2d", "f f r250 f f c / x x / x x / x x", (1, 0, 0, 0))]
    lines += [("SB", "AcJc", "f f f r250 r1000 f c / x x / x x / x b2000 c", (0, 0, 0, 0, 9))]
    return [held(number, *line) for number, line in enumerate(lines, 1)]


def transcript(screen):
    return {line.label: line.text for line in screen.sections[0].picture.transcript}


async def test_the_summary_leads_with_three_fixes_and_puts_a_habit_before_one_disaster(player, coach):
    await store(coach, a_week())
    summary = await player.command("analyse")
    assert [f"{line.label} {line.text}" for line in summary.sections[0].lines] == [
        "1 · Giving up to flop bets 12 bb, 12 times · sure",
        "2 · Giving up the big blind 1.5 bb, 5 times · likely",
        "3 · Paying off the river 9 bb, once · too few to tell",
    ]
    fix = await player.tap(summary, "Fix 1")
    assert "Where BB vs BTN 12 bb" in text_of(fix) and choice(fix, "Train it").id.startswith("d.topic.")
    assert "12 hands, costliest first" in text_of(await player.tap(fix, "Hands"))
    assert await player.tap(fix, "Back") == summary


async def test_a_fix_is_not_sure_while_its_costs_are_within_the_stated_error(player, coach):
    rough = [
        replace(each, verdicts=(*each.verdicts[:2], verdict_on(*each.decisions[2], 1, error=2)))
        for each in a_week()[:12]
    ]
    await store(coach, rough)
    assert "12 bb, 12 times · likely" in text_of(await player.command("analyse"))


async def test_the_costliest_formation_is_one_tap_away_and_leads_to_its_hands_and_its_trainer(player, coach):
    await store(coach, a_week())
    summary = await player.command("analyse")
    assert "Costliest formation BB vs BTN, 12 bb" in text_of(summary)
    formation = await player.tap(summary, "BB vs BTN")
    assert "12 bb · 12 errors in 24 decisions\nPlays Flop folds 12 bb" in text_of(formation)
    assert choice(formation, "Train it").id == "d.topic.bb-vs-btn"
    assert parse_choice(choice(formation, "Browse").id) == BrowseFormation("BTN", "BB", 1, "BB", Game.CASH, 6, 100)
    assert choice(await player.tap(formation, "Flop"), "Train it").id == "d.topic.bb-vs-btn-flop"
    hands = await player.tap(formation, "Hands")
    assert "BB vs BTN\n1 8♣ 7♣, the big blind · reviewed · flop mistake, cost 1\n" in text_of(hands)
    assert await player.tap(hands, "Back") == formation


async def test_no_formation_is_called_the_costliest_where_multiway_pots_cost_more(player, coach):
    await store(coach, [*a_week(), held(99, "BB", "8c7c", "f f r250 c f c / x b400 f f", (0, 0, 20))])
    assert "Costliest heads-up BB vs BTN, 12 bb" in text_of(await player.command("analyse"))


async def test_costs_by_formation_street_and_action_each_open_their_hands_and_their_trainer(player, coach):
    await store(coach, a_week())
    formations = await player.taps(await player.command("analyse"), "Costs")
    assert list(transcript(formations)) == ["BB vs BTN", "SB vs BTN 3-bet pot", "BB vs CO"]
    streets, actions = await player.tap(formations, "By street"), await player.tap(formations, "By action")
    assert transcript(streets)["Preflop"] == "2.5 bb · 6 errors in 19 decisions"
    assert choice(await player.tap(streets, "Preflop"), "Train").id == "d.topic.bb-preflop"
    calls = await player.tap(actions, "River calls")
    assert choice(calls, "Train").id == "d.topic.sb-vs-btn-3-bet-pot-river"
    assert "1 hand, costliest first" in text_of(await player.tap(calls, "Hands"))


@pytest.mark.parametrize(
    ("key", "name", "topic"),
    [
        ("btn-bb-1r", "BTN vs BB", "btn-vs-bb-turn"),
        ("bb-sb-1r", "BB vs SB, as raiser", "bb-vs-sb-turn"),
        ("bb-sb-0c", "BB vs SB limped pot", "bb-vs-sb-limped-pot-turn"),
        ("co-btn-2c", "CO vs BTN 3-bet pot", "co-vs-btn-3-bet-pot-turn"),
        ("utg1-utg-1c", "UTG+1 vs UTG", "hj-vs-utg-turn"),
        ("utg2-lj-3r", "UTG+2 vs LJ 4-bet pot", "utg-vs-hj-4-bet-pot-turn"),
    ],
)
def test_a_formation_is_named_and_trained_with_the_players_seat_first(key, name, topic):
    assert (Matchup.from_key(key).key, Matchup.from_key(key).name) == (key, name)
    assert formation_topic(key, TableKind(), Street.TURN).topic == topic


@pytest.mark.parametrize(
    ("topic", "name"),
    [
        (formation_topic("bb-sb-1c", TableKind(seats=2)), "BB vs SB, 2 players"),
        (formation_topic("utg1-utg-1c", TableKind(seats=10, depth_bb=200)), "UTG+1 vs UTG, 200 bb, 9 players"),
        (formation_topic("bb-utg3-1c", TableKind(seats=10)), "BB vs UTG"),
        (formation_topic("co-btn-3r", TableKind(Game.TOURNAMENT, 6, 15)), "CO vs BTN, 4-bet pots, 40 bb, tournaments"),
        (formation_topic("multiway", TableKind(Game.LIMIT)), "Multiway, fixed-limit"),
        (preflop_topic("LJ", TableKind(Game.TOURNAMENT, 8, 20)), "LJ, preflop, 20 bb, tournaments, 8 players"),
    ],
)
def test_the_trainer_reads_the_table_that_a_topic_is_for(topic, name):
    assert read_topic(topic.topic).name == name


async def test_browsing_and_training_keep_to_the_players_seat_and_their_usual_table(player, coach):
    line, cards = "f f f f f f r200 f c / x b180 f", {"BB": "8c7c"}
    hands = [play(line, seats=9, stacks={"BTN": stack}, cards=cards, board=BOARD) for stack in (3_700, 4_100, 20_000)]
    await store(coach, [stored_hand(number, hand, 1, (0, 0, 1)) for number, hand in enumerate(hands, 1)])
    formation = await player.tap(await player.command("analyse"), "BB vs BTN")
    report = await player.taps(formation, "Browse")
    assert "40 bb deep · 9 players" in text_of(report)
    assert choice(report, "Train this").id == choice(formation, "Train it").id == "d.topic.bb-vs-btn-40bb-9max"
    assert choice(await player.taps(report, "K♠"), "Train this").id == "d.topic.bb-vs-btn-40bb-9max"


async def test_preflop_errors_are_listed_by_seat_and_marked_on_the_grid(player, coach):
    await store(coach, a_week())
    seats = await player.taps(await player.command("analyse"), "Preflop")
    assert "BB 2.5 bb · 6 errors in 18 decisions\nSB 0 bb · 0 errors" in text_of(seats) and not choice(seats, "SB")
    blind = await player.tap(seats, "BB")
    assert transcript(blind) == {"Too tight": "Q9s", "Too loose": "72o"}
    assert "Facing an open, call, don't fold Q9s · 5 times, 1.5 bb" in text_of(blind)
    assert "6 hands, costliest first" in text_of(await player.tap(blind, "Hands"))


async def test_a_stat_stands_beside_the_solvers_in_the_priced_spots_and_the_pool_that_fits(player, coach):
    steals = [held(n, "BTN", "8c3d", "f f f r250 f f", [1], site="PokerNow") for n in range(1, 41)]
    folds = [held(n, "BB", "8c7c", "f f f r250 f c / x b180 f", (0, 0, 0 if n == 41 else None)) for n in range(41, 44)]
    await store(coach, steals + [replace(each, details=steals[0].details) for each in folds])
    screen = await player.taps(await player.command("analyse"), "Stats")
    assert re.fullmatch(r"100% \(40 of 40\) · solver 0% · too high · pool \d+%", transcript(screen)["Steal"])
    assert transcript(screen)["Fold to c-bet"].startswith("100% (3 of 3) · 1 priced so far: you 100%, solver 75% · ")
    assert "Pool: one PokerNow club" in text_of(screen)
    await store(coach, [held(n, "UTG", "8c3d", "f f f f f", [0], site="GGPoker") for n in range(50, 95)])
    assert "Pool: micro-stakes" in text_of(await player.taps(await player.command("analyse"), "Stats"))


async def test_games_and_sources_are_kept_apart_and_only_no_limit_cash_has_a_pool(player, coach):
    assert "Nothing to analyse yet" in text_of(await player.command("analyse"))
    played, assisted, *uploaded = a_week()
    limit = held(99, "BTN", "8c3d", "f f f r200 f f", [1], terms={"limit": Limit.FIXED_LIMIT})
    await store(
        coach, [replace(played, source="play"), replace(assisted, source="play", rated=False), *uploaded, limit]
    )
    summary = await player.command("analyse")
    assert "1 hand of fixed-limit" in summary.title and "ool" not in text_of(await player.tap(summary, "Stats"))
    assert [each.label.split(" of ")[0] for each in summary.choices if each.menu] == [
        *("18 hands", "1 played hand", "17 uploaded hands")
    ]
    assert "1 error in 3 decisions" in text_of(await player.tap(summary, "1 played"))


async def every_page(player, most_of_a_kind):
    pages, kinds, waiting = {}, Counter(), deque([await player.settle(await player.command("analyse"))])
    while waiting:
        for each in waiting.popleft().choices:
            if each.id.startswith("a.") and each.id not in pages and kinds[kind_of(each.id)] < most_of_a_kind:
                kinds[kind_of(each.id)] += 1
                pages[each.id] = await player.client.choose(player.name, each.id)
                waiting.append(pages[each.id])
    return pages


async def test_every_page_of_a_random_record_fits_a_phone_and_its_costs_add_up(player, coach):
    record = await store(coach, random_record(120))
    pages = await every_page(player, 6)
    for screen in pages.values():
        menus = Counter(each.menu for each in screen.choices)
        assert len({each.id for each in screen.choices}) == len(screen.choices) and max(menus.values()) <= 25
        assert menus[None] <= 12 and sum(len(section.lines) for section in screen.sections) <= 13
        sizes = [Image.open(io.BytesIO(section.picture.png)).size for section in screen.sections if section.picture]
        assert all(width == 800 and height <= 1_100 for width, height in sizes)
    made = [
        (spot, verdict) for each in record for (spot, _), verdict in zip(each.decisions, each.verdicts, strict=True)
    ]
    for street in Street:
        graded = [verdict for spot, verdict in made if verdict and spot.betting.street is street]
        cost, errors, count = re.findall(r"[\d.]+", transcript(pages["a.costs.cash-all.street"])[street.name.title()])
        assert (int(errors), int(count)) == (sum(each.marked for each in graded), len(graded))
        assert float(cost) == pytest.approx(sum(each.loss_bb for each in graded), abs=0.5)
    quiet = sum(
        each.net_bb for each in record if len(each.hand.betting.live) == 1 or each.hand.betting.folded[each.seat]
    )
    without = re.search(r"and (\S+) without", text_of(pages["a.graph.cash-all"]))[1]
    assert float(without.replace("−", "-")) == pytest.approx(quiet, abs=0.06)


async def test_hands_from_an_earlier_release_show_just_as_new_ones_do(player, coach, monkeypatch):
    await store(coach, random_record(30, seed=1))
    query = "SELECT position, hands.facts, decisions.facts, habits FROM hands JOIN decisions ON hand_id = id"
    summary = await player.command("analyse")
    async with coach.database.transaction() as connection:
        new = await connection.fetch(f"{query} ORDER BY id, number")
        await connection.execute("UPDATE hands SET facts = NULL, position = NULL")
        await connection.execute("UPDATE decisions SET facts = NULL, habits = '{}'")
    monkeypatch.setattr(catching_up, "_A_BATCH", 20)
    monkeypatch.setattr(catching_up, "_SECONDS", 0)
    waiting = await player.command("analyse")
    assert "10 hands to go" in waiting.title and await player.settle(waiting) == summary
    async with coach.database.transaction() as connection:
        assert await connection.fetch(f"{query} ORDER BY id, number") == new
