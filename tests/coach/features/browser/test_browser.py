import pytest

from coach.api.choices import parse_choice
from coach.api.wire import Refusal
from coach.features.browser.choices import TakeAction
from coach.features.shared_choices import BrowseFormation, DrillTopic
from tests.pastes import STARS
from tests.players import choice, text_of


def labels(screen):
    return [each.label for each in screen.choices]


def rule(screen):
    return {line.label: line.text for line in screen.sections[1].lines if line.label}


@pytest.fixture
async def review(player):
    """Of a river call with six-high."""
    return await player.settle(await player.review(STARS, against="solver"))


async def test_a_verdict_against_a_pool_opens_against_it_and_switches_to_another(player):
    shown = await player.taps(await player.settle(await player.review(STARS)), "My whole range")
    assert "BB against online players" in text_of(shown) and "6♥ 5♥ 100% fold (0)" in text_of(shown)
    assert "BB against live players" in text_of(await player.taps(shown, "Opponent", "Live players"))


async def test_my_whole_range_opens_from_a_verdict_and_leads_back_to_it(player, stranger, review):
    shown = await player.taps(review, "My whole range")
    assert shown == await player.taps(review, "Why?", "My whole range")
    assert "BB (you) to act · pot 10\nYou check, SB bets 5\n6♥ 5♥ 100% fold (0)" in text_of(shown)
    assert parse_choice(choice(shown, "Train this").id) == DrillTopic("bb-vs-sb-2max")
    assert any(f"call 5 (−{cost})" in text_of(shown) for cost in (5, 4.99)) and "It gives up " in text_of(shown)
    assert set(rule(shown)) == {"Raise to 13.2", "Call 5", "Fold"}
    classes = (await player.taps(shown, "By class")).sections[0].picture
    assert "Two pair: " in classes.description and classes.png != shown.sections[0].picture.png
    assert await player.taps(shown, "Back") == review
    with pytest.raises(Refusal, match="expired"):
        await stranger.tap(shown, "By class")


async def test_the_buttons_step_through_actions_and_cards_and_switch_seats(player, review):
    shown = await player.taps(review, "My whole range")
    bettor = await player.taps(shown, "Step back")
    assert "SB to act · pot 5" in text_of(bettor) and await player.taps(bettor, "Bet 5") == shown
    waiting = await player.taps(shown, "Switch seats")
    assert "SB, waiting for BB" in text_of(waiting) and "% equity against BB's range" in text_of(waiting)
    assert (await player.taps(waiting, "Switch seats")).sections == shown.sections
    cards = await player.taps(bettor, "Step back", "Step back")
    assert "Pick the river" in text_of(cards) and labels(cards)[0] == "Q♠ as dealt"
    assert (await player.taps(cards, "A♣ overcard")).title.endswith("K♠ 9♥ 4♦ 2♣ A♣")
    with pytest.raises(Refusal, match="6h appears twice"):
        await player.tap(cards, "Another card", answer="6h")
    assert "\nK9s " in text_of(await player.taps(shown, "Go to=K9s"))
    assert "K♠ K♥ not in this range" in text_of(await player.taps(shown, "Go to=KsKh"))


async def test_the_opponent_model_can_be_switched_and_switched_back(player, review):
    shown = await player.taps(review, "My whole range")
    old_man = await player.taps(shown, "Opponent", "Old Man")
    assert "BB against an Old Man" in text_of(old_man) and rule(old_man) != rule(shown)
    assert "Roughly how they play" in text_of(await player.taps(old_man, "Step back"))
    assert await player.taps(old_man, "Opponent", "The solver") == shown


async def test_solve_opens_a_line_and_offers_its_trainer(player):
    shown = await player.taps(await player.command("solve"), "Type a line=SB vs BTN 3bp, 40bb, Ks9h4d, b33")
    assert shown.title == "SB vs BTN 3-bet pot · K♠ 9♥ 4♦" and "BTN to act" in text_of(shown)
    assert len(shown.sections[0].picture.transcript) == 15 and len(text_of(shown)) < 450
    assert parse_choice(choice(shown, "Train this").id) == DrillTopic("sb-vs-btn-3-bet-pot-40bb")
    before = await player.taps(shown, "Step back", "Step back", "Step back")
    assert before.title == "Before the flop" and rule(before)["Fold"] == "the rest"
    with pytest.raises(Refusal, match='read "banana"'):
        await player.command("solve", about="BTN vs BB, banana")


async def test_a_formations_report_comes_texture_by_texture_and_is_then_kept(player):
    opening = BrowseFormation("CO", "BTN", 3).id
    first = await player.client.choose(player.name, opening, None)
    assert "1 of 8" in text_of(first) and first.follow
    report = await player.settle(first)
    assert report == await player.client.choose(player.name, opening, None)
    assert "CO on the flop, first to act\nBets " in text_of(report)
    assert len(report.sections[0].picture.transcript) == 9 and sum(bool(each.menu) for each in report.choices) == 8
    assert parse_choice(choice(report, "Train this").id) == DrillTopic("co-vs-btn-4-bet-pot")
    caller = await player.taps(report, "Switch seats")
    assert "BTN on the flop, checked to" in text_of(caller)
    assert parse_choice(choice(caller, "Train this").id) == DrillTopic("btn-vs-co-4-bet-pot")
    assert "BTN to act" in text_of(await player.taps(caller, "K♠"))


async def test_a_hand_in_play_shows_its_range_but_not_the_next_decision(player):
    table = await player.call_until(lambda hand: hand.betting.street and not hand.over)
    shown = await player.taps(table, "Why?", "My whole range")
    assert labels(shown) == ["By class", "Back"] and shown.table == table.table
    with pytest.raises(Refusal, match="still being played"):
        token = parse_choice(shown.choices[0].id).token
        await player.client.choose(player.name, TakeAction(token, "c").id, None)


async def test_a_replays_verdict_has_its_whole_range(player, review):
    replay = await player.taps(review, "More", "Try it again", "Fold")
    shown = await player.taps(replay, "Why?", "My whole range")
    assert "6♥ 5♥ 100% fold (0)" in text_of(shown) and await player.taps(shown, "Back") == replay


async def test_a_players_places_are_forgotten_with_them(player):
    await player.command("solve", about="BTN vs BB")
    assert await player.coach.redis.keys("place:*")
    await player.tap(await player.command("forget"), "Erase")
    assert not await player.coach.redis.keys("*test:player*")
